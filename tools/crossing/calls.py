"""The calls that are counted. This runs under callgrind, and uses only the public API."""

from __future__ import annotations

import os
from collections.abc import Callable

import nccsign
from nccsign import kem

SIGNING, KEM = "NCC-Sign-1", "NTRU+768"
MESSAGE = bytes(32)
WARM_UP = 128  # The interpreter specializes a function again when it meets another class.
CALLS = 50
BATCH = 256


def with_loaded_keys() -> dict[str, Callable[[], object]]:
    key, kem_key = nccsign.PrivateKey.generate(SIGNING), kem.PrivateKey.generate(KEM)
    public, kem_public = key.public_key(), kem_key.public_key()
    signature, (_, ciphertext) = key.sign(MESSAGE), kem_public.encapsulate()
    return {
        "sign": lambda: key.sign(MESSAGE),
        "verify": lambda: public.verify(signature, MESSAGE),
        "encapsulate": lambda: kem_public.encapsulate(),
        "decapsulate": lambda: kem_key.decapsulate(ciphertext),
    }


def with_new_keys() -> dict[str, Callable[[], object]]:
    def keygen() -> tuple[bytes, bytes]:
        key = nccsign.PrivateKey.generate(SIGNING)
        return key.to_bytes(), key.public_key().to_bytes()

    def kem_keygen() -> tuple[bytes, bytes]:
        key = kem.PrivateKey.generate(KEM)
        return key.to_bytes(), key.public_key().to_bytes()

    (private, public), (kem_private, kem_public) = keygen(), kem_keygen()
    signature = nccsign.PrivateKey.from_bytes(private).sign(MESSAGE)
    load, load_kem = nccsign.PublicKey.from_bytes, kem.PublicKey.from_bytes
    load_kem_private = kem.PrivateKey.from_bytes
    _, sent = load_kem(kem_public, KEM).encapsulate()
    return {
        "keygen": keygen,
        "load+verify": lambda: load(public).verify(signature, MESSAGE),
        "KEM keygen": kem_keygen,
        "load+encapsulate": lambda: load_kem(kem_public, KEM).encapsulate(),
        "load+decapsulate": lambda: load_kem_private(kem_private, KEM).decapsulate(sent),
    }


def batches() -> dict[str, Callable[[], object]]:
    key, messages = nccsign.PrivateKey.generate(SIGNING), [MESSAGE] * BATCH
    items = [(key.public_key(), key.sign(MESSAGE), MESSAGE)] * BATCH
    return {
        "sign_many": lambda: key.sign_many(messages),
        "verify_many": lambda: nccsign.verify_many(items),
    }


def count(name: str, call: Callable[[], object], items: int = 1) -> None:
    calls = range(CALLS // items or 1)
    for _ in range(WARM_UP // items or 1):
        call()
    os.getppid()  # Callgrind writes its counts at each of these.
    for _ in calls:
        call()
    os.getppid()
    print(len(calls) * items, name)


if __name__ == "__main__":
    for name, call in (with_loaded_keys() | with_new_keys()).items():
        count(name, call)
    for name, call in batches().items():
        count(name, call, BATCH)
