"""The verb `passphrase`."""

import base64
import json
import os
import stat
import struct
import sys
from pathlib import Path

import pytest
from cli_support import (
    KEY,
    PASSPHRASE,
    cli_fixture,  # noqa: F401
    intercept,
)

from nccsign import PrivateKey, _encryption, _pem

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
        old = Path("me.key").stat()
        assert cli(line) == (0, f"me.key: passphrase {verb}\n".encode(), "")
        new = Path("me.key").stat()
        assert opened(passphrase) == KEY.to_bytes()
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


def mode():
    return stat.S_IMODE(Path("me.key").stat().st_mode)


@pytest.mark.parametrize(
    ("old", "locked", "unlocked"),
    [(0o640, 0o640, 0o600), (0o666, 0o660, 0o600), (0o440, 0o440, 0o400), (0o600, 0o600, 0o600)],
    ids=oct,
)
def test_the_mode_is_kept_but_for_strangers(cli, old, locked, unlocked):
    Path("me.key").chmod(old)
    assert (cli(ADD).status, mode()) == (0, locked)
    assert (cli(REMOVE).status, mode()) == (0, unlocked)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root gives a file away")
def test_the_owner_and_group_are_kept(cli):
    os.chown("me.key", 1234, 5678)
    for line in ADD, REMOVE:
        assert cli(line).status == 0
        assert (Path("me.key").stat().st_uid, Path("me.key").stat().st_gid) == (1234, 5678)


@pytest.mark.parametrize(
    ("field", "old", "works"),
    [(stat.ST_UID, 0o600, False), (stat.ST_GID, 0o640, False), (stat.ST_GID, 0o600, True)],
    ids=["owner", "group", "a group without access"],
)
def test_what_cannot_be_kept_is_refused_before_any_prompt(cli, monkeypatch, field, old, works):
    def as_anothers(descriptor, fstat=os.fstat):
        status = fstat(descriptor)
        return os.stat_result([*status[:field], status[field] + 1, *status[field + 1 :]])

    Path("me.key").chmod(old)
    monkeypatch.setattr(os, "fstat", as_anothers)
    if works:
        assert cli(ADD).status == 0
    else:
        cli.fails("passphrase -k me.key", "me.key: its owner and group")


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's access control lists")
def test_an_access_control_list_is_kept_and_none_is_gained(cli):
    # The owner, user 1234, the group, the mask and others, as in linux/posix_acl_xattr.h.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    name = "system.posix_acl_access"
    try:
        os.setxattr(".", "system.posix_acl_default", acl)
    except OSError:
        pytest.skip("this file system has none")
    Path("me.key").chmod(0o640)
    assert (cli(ADD).status, name in os.listxattr("me.key")) == (0, False)
    os.setxattr("me.key", name, acl)
    assert (cli(f"{ADD} --passphrase-file pass").status, os.getxattr("me.key", name)) == (0, acl)
    assert (cli(REMOVE).status, name in os.listxattr("me.key"), mode()) == (0, False, 0o600)


@pytest.mark.parametrize(
    "content",
    [
        KEY.to_pem().encode(),
        f"My key\n{KEY.public_key().to_pem()}".encode("utf-8-sig"),
        b"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n",
        base64.encodebytes(KEY.public_key().to_bytes()),
    ],
    ids=["private", "public, with a title", "certificate", "base64"],
)
def test_a_key_is_no_new_passphrase(cli, content):
    Path("pass").write_bytes(content)
    for line in ADD, "keygen new --passphrase-file pass":
        cli.fails(line, "pass: this seems to be a key or a certificate, not a passphrase")


def test_a_key_that_was_locked_with_a_begin_line_opens(cli):
    Path("pass").write_text(KEY.to_pem())
    Path("me.key").write_text(KEY.to_pem(passphrase="-----BEGIN NCC-SIGN PRIVATE KEY-----"))
    assert (cli(REMOVE).status, opened(None)) == (0, KEY.to_bytes())


def test_a_file_never_grows_past_what_is_read(cli):
    growth = len(KEY.to_pem(passphrase=PASSPHRASE)) - len(KEY.to_pem())
    Path("me.key").write_text(KEY.to_pem().ljust(_pem.MAX_SIZE - growth + 1, "x"))
    cli.fails(ADD, "me.key: it would grow past 1 MiB")
    Path("me.key").write_text(KEY.to_pem().ljust(_pem.MAX_SIZE - growth, "x"))
    assert (cli(ADD).status, opened(PASSPHRASE)) == (0, KEY.to_bytes())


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
