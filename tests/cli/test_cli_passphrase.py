"""The verb `passphrase`."""

import json
import os
import stat
from pathlib import Path

import pytest
from cli_support import (
    KEY,
    PASSPHRASE,
    cli_fixture,  # noqa: F401
    intercept,
)

from nccsign import PrivateKey, _encryption

ADD = "passphrase -k me.key --new-passphrase-file pass"
REMOVE = "passphrase -k me.key --passphrase-file pass --remove"


def opened(passphrase):
    return PrivateKey.from_pem(Path("me.key").read_bytes(), passphrase=passphrase).to_bytes()


def test_add_change_and_remove(cli):
    Path("other").write_text("other\n")
    change = "passphrase -k me.key --passphrase-file other --new-passphrase-file pass"
    for line, verb, passphrase in [
        (ADD.replace("file pass", "file other"), "added", "other"),
        (change, "changed", PASSPHRASE),
        (REMOVE, "removed", None),
    ]:
        Path("me.key").chmod(0o644)
        old = Path("me.key").stat()
        assert cli(line) == (0, f"me.key: passphrase {verb}\n".encode(), "")
        new = Path("me.key").stat()
        assert (opened(passphrase), stat.S_IMODE(new.st_mode)) == (KEY.to_bytes(), 0o600)
        assert new.st_ino != old.st_ino


@pytest.mark.parametrize(
    "saved",
    [
        f"Andr\xe9's key\n{KEY.to_pem()}{KEY.public_key().to_pem()}".encode("latin-1"),
        KEY.to_pem().replace("\n", "\r\n  ").encode("utf-8-sig"),
        json.dumps({"key": KEY.to_pem(), "more": 1}).encode(),
    ],
    ids=["with more", "indented CRLF", "JSON"],
)
def test_the_rest_of_the_file_is_kept(cli, saved):
    Path("me.key").write_bytes(saved)
    assert (cli(ADD).status, opened(PASSPHRASE)) == (0, KEY.to_bytes())
    assert (cli(REMOVE).status, Path("me.key").read_bytes()) == (0, saved)


def test_a_raw_key_becomes_pem(cli):
    Path("me.key").write_bytes(KEY.to_bytes())
    assert (cli(ADD).status, cli(REMOVE).status) == (0, 0)
    assert Path("me.key").read_text() == KEY.to_pem()


def test_the_key_behind_a_link_is_the_one_that_changes(cli):
    Path("link").symlink_to("me.key")
    Path("hard").hardlink_to("me.key")
    result = cli(ADD.replace("me.key", "link"))
    assert (result.status, opened(PASSPHRASE), Path("link").is_symlink()) == (
        0,
        KEY.to_bytes(),
        True,
    )
    assert "other hard links still hold the key as it was" in result.err


def test_the_owner_is_kept(cli, monkeypatch):
    owners, status = [], Path("me.key").stat()
    monkeypatch.setattr(os, "fchown", lambda _, *owner: owners.append(owner))
    assert (cli(ADD).status, owners) == (0, [(status.st_uid, status.st_gid)])


def test_a_key_that_is_replaced_meanwhile_is_kept(cli, monkeypatch):
    intercept(monkeypatch, _encryption, "encrypt", lambda *_: Path("me.key").write_text("") or None)
    assert cli(ADD).err.startswith("nccsign: me.key: the file has changed meanwhile")
    assert Path("me.key").read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-k me.key --remove", "me.key: this key has no passphrase to remove"),
        ("-k me.key --passphrase-file pass", "me.key: this key has no passphrase yet"),
        ("-k me.key --remove --new-passphrase-file pass", "argument --new-passphrase-file: not"),
        ("-k me.key --new-passphrase-file /dev/null", "/dev/null: the passphrase is empty"),
        ("-k locked.key --passphrase-file me.pub --remove", "locked.key: wrong passphrase"),
        ("-k me.pub --new-passphrase-file pass", "me.pub: this is a public key"),
        ("-k public --new-passphrase-file pass", "public: this is a public key"),
        ("-k damaged --new-passphrase-file pass", "damaged: damaged private key"),
        ("-k - --new-passphrase-file pass", "standard input: the key is rewritten"),
        ("-k gone --remove", "gone: No such file"),
    ],
)
def test_errors(cli, arguments, cause):
    Path("public").write_bytes(KEY.public_key().to_bytes())
    Path("damaged").write_bytes(KEY.to_bytes()[:-1] + bytes([KEY.to_bytes()[-1] ^ 1]))
    cli.fails(f"passphrase {arguments}", cause)
