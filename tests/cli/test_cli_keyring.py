"""`verify --keyring`."""

from pathlib import Path

import pytest
from cli_support import (
    KEY,
    MESSAGE,
    cli_fixture,  # noqa: F401
    piped_in,
)

from nccsign import PrivateKey

KEYS = [PrivateKey.from_seed(bytes([n]) * 32, f"NCC-Sign-{n}") for n in (1, 3, 5)] + [KEY]
PEMS = [key.public_key().to_pem() for key in KEYS]
RING = "Our keys\n" + "\n----- retired, voil\xe0 -----\n".join(PEMS) + PEMS[0]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
def test_the_key_that_matched_is_named(cli, key):
    Path("ring").write_bytes(RING.encode("latin-1"))
    Path("doc.sig").write_bytes(key.sign(MESSAGE))
    line = f": OK, key {key.public_key().fingerprint}\n".encode()
    assert cli("verify --keyring ring doc") == (0, b"doc" + line, "")
    assert cli("verify --keyring ring doc -q") == (0, b"", "")
    with piped_in(MESSAGE):
        assert cli("verify --keyring ring - -s doc.sig") == (0, b"standard input" + line, "")
    with piped_in(RING.encode()):
        assert cli("verify --keyring - doc doc") == (0, (b"doc" + line) * 2, "")


@pytest.mark.parametrize(
    ("ring", "cause"),
    [
        ("".join(PEMS[:3]), "the signature matches this message under none of 3 keys"),
        (PEMS[0] + KEY.to_pem(), "the signature does not match"),
        (PEMS[1] + PEMS[2], "wrong length: an NCC-Sign-3 signature has 3872 bytes or an"),
    ],
    ids=["other keys", "only its private key", "other sets"],
)
def test_no_key_matches(cli, ring, cause):
    Path("ring").write_text(ring)
    cli.fails("verify --keyring ring doc", f"doc: bad signature in doc.sig: {cause}", status=1)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (PEMS[1][:500].encode(), "truncated key: the line -----END"),
        (PEMS[1][:500].encode() + PEMS[2].encode(), "damaged key: '-' on line"),
        (PEMS[1][500:].encode(), "truncated key: a -----BEGIN line is missing"),
        ((PEMS[1][:101] + PEMS[1][166:]).encode(), "key 2: wrong length"),
        (PEMS[1].encode("utf-16"), "some of its keys are saved as UTF-16"),
    ],
    ids=["end cut", "end cut before another", "start cut", "a line lost", "UTF-16"],
)
def test_a_damaged_key_is_not_passed_over(cli, second, cause):
    Path("ring").write_bytes(PEMS[-1].encode() + second)
    cli.fails("verify --keyring ring doc", f"ring: {cause}")


def test_a_keyring_without_public_keys(cli):
    cli.fails("verify --keyring me.key doc", "me.key: this is a private key, but a public key")
    cli.fails("verify --keyring doc doc", "doc: not a PEM key")
