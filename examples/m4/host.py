"""A vendor updates a Cortex-M4 in QEMU, and agrees a secret with it: `make demo-m4`."""

from __future__ import annotations

import argparse
import hmac
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import nccsign
from nccsign import kem

UPDATE, AGREE = b"U", b"A"
KEY_ADDRESS = 0x3E000  # In flash: see mps2-an386.ld.
QEMU = "qemu-system-arm -M mps2-an386 -semihosting -display none -nic user,restrict=on"
NTRU_PLUS = kem.PARAMETER_SETS["NTRU+768"]


class Device:
    """device.c, at the other end of two pipes."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin, process.stdout

    def send(self, data: bytes) -> None:
        self._to.write(data)
        self._to.flush()

    def receive(self, size: int) -> bytes:
        if len(data := self._from.read(size)) < size:
            sys.exit("The device stopped.")
        return data

    def succeeds(self, request: bytes) -> bool:
        self.send(request)
        return self.receive(1) == b"\0"

    def accepts(self, image: bytes, signature: bytes) -> bool:
        return self.succeeds(UPDATE + len(image).to_bytes(4, "little") + image + signature)


def confirm(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"This should hold, and does not: {claim}")
    print(claim)


def update(device: Device, vendor: nccsign.PrivateKey) -> None:
    image = os.urandom(300_000)
    signature = vendor.sign(UPDATE + image)
    print(f"The host signs an update of {len(image):,} bytes with NCC-Sign-1.")
    confirm(device.accepts(image, signature), "The device accepts it.")
    changed = image[:-1] + bytes([image[-1] ^ 1])
    confirm(not device.accepts(changed, signature), "The device refuses it with one bit changed.")


def agree_secret(device: Device, vendor: nccsign.PrivateKey) -> None:
    confirm(device.succeeds(AGREE), f"The device makes an {NTRU_PLUS.name} key.")
    public_key = device.receive(NTRU_PLUS.public_key_size)
    secret, ciphertext = kem.PublicKey.from_bytes(public_key, NTRU_PLUS).encapsulate()
    signed = ciphertext + vendor.sign(AGREE + public_key + ciphertext)
    confirm(device.succeeds(signed), "The device opens the host's signed ciphertext.")
    confirm(hmac.compare_digest(device.receive(16), secret[:16]), "The two hold the same secret.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("firmware", type=Path)
    firmware = parser.parse_args().firmware.resolve()
    vendor = nccsign.PrivateKey.generate("NCC-Sign-1")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "key").write_bytes(vendor.public_key().to_bytes())
        flashed = f"loader,file=key,addr={KEY_ADDRESS},force-raw=on"
        command = [*QEMU.split(), "-kernel", str(firmware), "-device", flashed]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe) as process:
            device = Device(process)
            update(device, vendor)
            agree_secret(device, vendor)


if __name__ == "__main__":
    main()
