"""The command has no KEM verbs, but it knows a KEM's keys."""

from pathlib import Path

import pytest
from cli_support import (
    KEY,
    PASSPHRASE,
    cli_fixture,  # noqa: F401
)

from nccsign import kem


# One of each family. The first has a private key as long as a public one for signing.
@pytest.fixture(params=["NTRU+768", "sntrup761", "ntruhrss701"])
def kem_set(request):
    return kem.PARAMETER_SETS[request.param]


@pytest.fixture
def files(cli, kem_set):
    """A key, and the kind of each file that holds it."""
    key = kem.PrivateKey.from_seed(bytes(32), kem_set)
    public = key.public_key()
    contents = {
        "public": (public.to_pem().encode(), "public"),
        "private": (key.to_pem().encode(), "private"),
        "encrypted": (key.to_pem(passphrase=PASSPHRASE).encode(), "encrypted private"),
        "raw-public": (public.to_bytes(), "public"),
        "raw-private": (key.to_bytes(), "private"),
    }
    for name, (content, _) in contents.items():
        Path(name).write_bytes(content)
    return key, {name: kind for name, (_, kind) in contents.items()}


def test_info(cli, files, kem_set):
    key, kinds = files
    for name, kind in kinds.items():
        result = cli(f"info {name}" + " --passphrase-file pass" * (name == "encrypted"))
        assert result.out.decode().splitlines() == [
            f"kind: {kind} key of a KEM",
            f"set: {kem_set.name}",
            f"fingerprint: {key.public_key().fingerprint}",
        ]


def test_signing_commands_say_what_it_is_and_never_overwrite_it(cli, files, kem_set):
    for name in files[1]:
        for line in f"sign -k {name} doc", f"verify -k {name} doc", f"pubkey -k {name}":
            cli.fails(line, f"{name}: this is a KEM key ({kem_set.name}), but a signing key")
        cli.fails(f"sign -k me.key doc -o {name}", f"{name}: this seems to be a key")
    cli.fails("verify --keyring public doc", "public: this is a KEM key")
    cli.fails(f"keygen new --set {kem_set.name}", "unknown parameter set")


def test_it_is_never_echoed(cli, files):
    key, _ = files
    raw = key.to_bytes().replace(b"\0", b"").decode(errors="surrogateescape")
    for text in key.to_pem(), key.to_bytes().hex(), raw:
        cli.fails("sign doc -k", "the arguments seem to hold the text of a key", more=[text])


def test_passphrase(cli, files):
    key, _ = files
    for name in "private", "raw-private":
        assert cli(f"passphrase -k {name} --new-passphrase-file pass").status == 0
        opened = kem.PrivateKey.from_pem(Path(name).read_text(), passphrase=PASSPHRASE)
        assert opened.to_bytes() == key.to_bytes()
        assert cli(f"passphrase -k {name} --passphrase-file pass --remove").status == 0
        assert Path(name).read_text() == key.to_pem()


def test_a_signing_key_beside_it_is_found(cli, files):
    Path("both").write_text(files[0].public_key().to_pem() + KEY.public_key().to_pem())
    assert cli("verify -k both doc").status == cli("verify --keyring both doc").status == 0
