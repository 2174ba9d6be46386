"""The verb `export`."""

import os
import stat
from pathlib import Path

import pytest
from cli_support import (
    KEY,
    cli_fixture,  # noqa: F401
    folder,
    piped_in,
    redirected,
)

RAW, RAW_PUBLIC = KEY.to_bytes(), KEY.public_key().to_bytes()


def test_both_keys_of_every_family(cli, any_key, any_set):
    for kind, key in ("public", any_key.public_key()), ("private", any_key):
        Path("pem").write_text(key.to_pem())
        flag, raw = " --private" * (kind == "private"), key.to_bytes()
        wrote = f"wrote {kind} ({any_set.name} {kind} key, {len(raw)} bytes)\n"
        assert cli(f"export -k pem -o {kind}{flag}") == (0, wrote.encode(), "")
        assert Path(kind).read_bytes() == raw
        assert cli(f"export -k {kind} -o -{flag}") == (0, raw, "")


def test_only_its_owner_may_read_a_private_key(cli):
    Path("out").touch(0o666)
    usual = os.umask(0)
    try:
        result = cli("export -k locked.key --passphrase-file pass --private -o out --force")
    finally:
        os.umask(usual)
    assert (result.status, Path("out").read_bytes()) == (0, RAW)
    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


def test_a_file_with_both_keys_gives_the_one_asked_for(cli):
    for flag, raw in ("", RAW_PUBLIC), ("--private", RAW):
        with piped_in((KEY.to_pem() + KEY.public_key().to_pem()).encode()):
            assert cli(f"export -k - -o - {flag}") == (0, raw, "")


def test_a_link_is_not_written_through(cli):
    Path("out").symlink_to("doc")
    before = folder()
    assert cli("export -k me.key --private -o out --force").status == 0
    assert folder() == before | {"out": RAW}


def test_no_key_goes_to_a_terminal(cli):
    with_master, with_slave = (os.fdopen(each, "r+b", 0) for each in os.openpty())
    with with_master, with_slave as terminal, redirected(1, terminal):
        cli.fails("export -k me.key --private -o -", "standard output: a raw key is binary")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-k me.key -o out", "me.key: this is a private key: --private exports it"),
        ("-k locked.key -o -", "locked.key: this is a private key: --private exports it"),
        ("-k raw -o -", "raw: this is a private key: --private exports it"),
        ("-k me.pub -o out --private", "me.pub: this is a public key, but a private key"),
        ("-k locked.key -o doc --private", "doc: already exists; --force"),
        ("-k me.key -o ./me.key --private --force", "./me.key: this is one of this command's"),
        ("-k locked.key --passphrase-file doc.sig -o out --private", "doc.sig: a passphrase file"),
        ("-k damaged -o out --private", "damaged: damaged private key"),
        ("-k twice -o out", "twice: found 2 keys"),
        ("-k doc -o out", "doc: not a key"),
        ("-k me.pub", "the following arguments are required: -o"),
    ],
)
def test_errors(cli, arguments, cause):
    Path("raw").write_bytes(RAW)
    Path("damaged").write_bytes(RAW[:-1] + bytes([RAW[-1] ^ 1]))
    Path("twice").write_text(KEY.public_key().to_pem() * 2)
    cli.fails(f"export {arguments}", cause)
