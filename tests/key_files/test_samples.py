"""One file of each format, as it was first written. Never regenerate them."""

from pathlib import Path

import pytest

from nccsign import PrivateKey, PublicKey, hybrid, kem
from nccsign._cli import main

SAMPLES = Path(__file__).parents[1] / "samples"
KEY = PrivateKey.from_seed(bytes(range(32)), "NCC-Sign-1")
HYBRIDS = ["NTRU+768-X25519", "sntrup761-X25519", "ntruhrss701-X25519"]
# Decomposed, unlike the passphrase that encrypted the sample. NFKC would also split the ligature.
PASSPHRASE = "cafe\u0301 \u1109\u1165\u1106\u1167\u11bc \ufb01n"


def test_keys_are_read_and_written_as_ever():
    public, private = (SAMPLES / "sample.pub").read_text(), (SAMPLES / "sample.key").read_text()
    assert PublicKey.from_pem(public).to_bytes() == (SAMPLES / "raw.pub").read_bytes()
    assert PrivateKey.from_pem(private).to_bytes() == (SAMPLES / "raw.key").read_bytes()
    assert (KEY.public_key().to_pem(), KEY.to_pem()) == (public, private)


def test_encrypted_key():
    key = PrivateKey.from_pem((SAMPLES / "encrypted.key").read_text(), passphrase=PASSPHRASE)
    assert key.to_bytes() == KEY.to_bytes()


@pytest.mark.parametrize("name", HYBRIDS)
def test_a_box_opens(name):
    key = hybrid.PrivateKey.from_pem((SAMPLES / f"{name}.key").read_text())
    opened = key.decrypt((SAMPLES / f"{name}.box").read_bytes(), associated_data=b"sample")
    assert opened == (SAMPLES / "message").read_bytes()


@pytest.mark.parametrize("name", ["NTRU+768", "sntrup761", "ntruhrss701", *HYBRIDS])
def test_kem_keys_are_read_and_written_as_ever(name):
    package = hybrid if name in HYBRIDS else kem
    key = package.PrivateKey.from_seed(bytes(range(32)), name)
    public, private, encrypted = (
        (SAMPLES / f"{name}{ending}").read_text() for ending in (".pub", ".key", "-encrypted.key")
    )
    assert (key.public_key().to_pem(), key.to_pem()) == (public, private)
    assert package.PublicKey.from_pem(public) == key.public_key()
    for text, passphrase in ((private, None), (encrypted, PASSPHRASE)):
        assert package.PrivateKey.from_pem(text, passphrase=passphrase).to_bytes() == key.to_bytes()


@pytest.mark.parametrize("name", ["sample.pub", "raw.pub"])
def test_signature_verifies(name):
    assert main(["verify", "-k", str(SAMPLES / name), str(SAMPLES / "message")]) == 0


@pytest.mark.parametrize("name", ["sample.key", "raw.key"])
def test_signature_is_made_again(name, tmp_path):
    key, message, made = SAMPLES / name, SAMPLES / "message", tmp_path / "made"
    assert main(["sign", "-k", str(key), str(message), "--deterministic", "-o", str(made)]) == 0
    assert made.read_bytes() == (SAMPLES / "message.sig").read_bytes()
