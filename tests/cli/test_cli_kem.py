"""The command encrypts nothing, but it makes and keeps the keys of KEMs and hybrids."""

from pathlib import Path
from subprocess import PIPE

import pytest
from cli_support import (
    KEY,
    PASSPHRASE,
    cli_fixture,  # noqa: F401
    python,
)

from nccsign import hybrid, kem


# One of each scheme. The first and the last have a key as long as a public one for signing.
@pytest.fixture(params=["NTRU+768", "sntrup761", "ntruhrss701", "NTRU+1152-X25519"])
def kem_set(request):
    return {**kem.PARAMETER_SETS, **hybrid.PARAMETER_SETS}[request.param]


def package(kem_set):
    return kem if kem_set.name in kem.PARAMETER_SETS else hybrid


def use(kem_set):
    return "KEM" if package(kem_set) is kem else "hybrid"


@pytest.fixture
def files(cli, kem_set):
    """A key, and the kind of each file that holds it."""
    key = package(kem_set).PrivateKey.from_seed(bytes(32), kem_set)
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
            f"kind: {kind} key of a {use(kem_set)}",
            f"set: {kem_set.name}",
            f"fingerprint: {key.public_key().fingerprint}",
        ]


def test_signing_commands_say_what_it_is_and_never_overwrite_it(cli, files, kem_set):
    for name in files[1]:
        for line in f"sign -k {name} doc", f"verify -k {name} doc":
            cli.fails(
                line, f"{name}: this is a {use(kem_set)} key ({kem_set.name}), but a signing key"
            )
        cli.fails(f"sign -k me.key doc -o {name}", f"{name}: this seems to be a key")
    cli.fails("verify --keyring public doc", f"public: this is a {use(kem_set)} key")


@pytest.mark.parametrize("name", [*kem.PARAMETER_SETS, *hybrid.PARAMETER_SETS])
def test_keygen(cli, name):
    wrote = f"wrote new.key and new.pub ({name})\n".encode()
    assert cli(f"keygen new --set {name.upper()} --passphrase-file pass") == (0, wrote, "")
    module = kem if name in kem.PARAMETER_SETS else hybrid
    key = module.PrivateKey.from_pem(Path("new.key").read_text(), passphrase=PASSPHRASE)
    secret, ciphertext = module.PublicKey.from_pem(Path("new.pub").read_text()).encapsulate()
    assert (key.parameter_set.name, key.decapsulate(ciphertext)) == (name, secret)


def test_pubkey(cli, files):
    for name in "private", "raw-private", "encrypted --passphrase-file pass":
        assert cli(f"pubkey -k {name}") == (0, Path("public").read_bytes(), "")
    cli.fails("pubkey -k public", "public: this is a public key, but a private key is needed")
    assert "is needed" in cli.fails("pubkey -k raw-public", "raw-public: ")


def test_it_is_never_echoed(cli, files):
    key, _ = files
    raw = key.to_bytes().replace(b"\0", b"").decode(errors="surrogateescape")
    for text in key.to_pem(), key.to_bytes().hex(), raw:
        cli.fails("sign doc -k", "the arguments seem to hold the text of a key", more=[text])


def test_passphrase(cli, files):
    key, _ = files
    for name in "private", "raw-private":
        assert cli(f"passphrase -k {name} --new-passphrase-file pass").status == 0
        opened = type(key).from_pem(Path(name).read_text(), passphrase=PASSPHRASE)
        assert opened.to_bytes() == key.to_bytes()
        assert cli(f"passphrase -k {name} --passphrase-file pass --remove").status == 0
        assert Path(name).read_text() == key.to_pem()


def test_a_signing_key_beside_it_is_found(cli, files):
    Path("both").write_text(files[0].public_key().to_pem() + KEY.public_key().to_pem())
    assert cli("verify -k both doc").status == cli("verify --keyring both doc").status == 0
    Path("both").write_text(files[0].to_pem() + KEY.to_pem())
    assert cli("pubkey -k both").out == Path("me.pub").read_bytes()


def test_without_the_extra_a_hybrid_key_is_still_known_and_spared(cli):
    Path("raw").write_bytes(hybrid.PrivateKey.generate().to_bytes())
    script = """if True:
        import sys
        sys.modules["cryptography"] = None
        from nccsign._cli import main
        for line in "info raw", "keygen new --set NTRU+768-X25519", "sign -k me.key doc -o raw":
            assert main(line.split()) == 2"""
    with python("-c", script, stderr=PIPE, text=True) as process:
        info, keygen, sign = process.communicate()[1].splitlines()
    assert all(line.endswith("pip install 'nccsign[hybrid]'") for line in (info, keygen))
    assert sign.startswith("nccsign: raw: this seems to be a key")
