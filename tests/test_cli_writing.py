"""What the command writes, and what it keeps when something goes wrong."""

import errno
import os
import resource
import signal
import stat
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest
from cli_support import (
    SIGNATURE,
    cli_fixture,  # noqa: F401
    folder,
    pipe,
    redirected,
)

from nccsign import PrivateKey

SIGN = "sign -k me.key --deterministic doc"
WRITERS = ["keygen new", "keygen me --force", "keygen new --force", SIGN, "sign -k me.key pass"]


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def intercept(monkeypatch, owner, name, before):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args, **more: before(*args) or real(*args, **more))


@contextmanager
def handled(number, handler):
    usual = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, usual)


@pytest.mark.parametrize("umask", [0, 0o022, 0o077, 0o277])
@pytest.mark.parametrize("line", ["keygen new", "keygen me --force"])
def test_modes(cli, line, umask, monkeypatch):
    at_birth = []
    intercept(monkeypatch, os, "fchmod", lambda file, _: at_birth.append(os.fstat(file).st_mode))
    usual = os.umask(umask)
    try:
        assert cli(line).status == 0
    finally:
        os.umask(usual)
    name = line.split()[1]
    assert (mode(f"{name}.key"), mode(f"{name}.pub")) == (0o600, 0o666 & ~umask)
    assert [each & 0o077 for each in at_birth] == [0]


@pytest.mark.parametrize("name", ["new.key", "new.pub"])
def test_an_existing_key_is_kept(cli, name):
    Path(name).write_text("old")
    cli.fails("keygen new", f"{name}: already exists; --force")


@pytest.mark.parametrize("name", ["new.key", "new.pub"])
def test_a_key_that_appears_meanwhile_is_kept(cli, name, monkeypatch):
    expected = folder() | {name: b"theirs"}
    monkeypatch.setattr(os, "fsync", lambda _: Path(name).write_text("theirs"))
    assert cli("keygen new") == (2, b"", f"nccsign: {name}: File exists\n")
    assert folder() == expected


def test_force_replaces_both_files(cli):
    before = folder()
    assert cli("keygen me --force").status == 0
    after = folder()
    assert after.keys() == before.keys()
    assert after["me.key"] != before["me.key"]
    assert cli("pubkey -k me.key").out == after["me.pub"]


def test_force_spares_a_directory(cli):
    Path("new.pub").mkdir()
    cli.fails("keygen new --force", "new.pub: exists, and is not a regular file")


def test_keygen_never_writes_through_a_link(cli):
    Path("new.key").symlink_to("elsewhere")
    cli.fails("keygen new", "new.key: already exists")
    assert cli("keygen new --force").status == 0
    assert not Path("new.key").is_symlink()
    assert not Path("elsewhere").exists()


def test_a_file_system_without_links_or_modes(cli, monkeypatch):
    def refuse(*_):
        raise PermissionError

    for name in "link", "fchmod":
        monkeypatch.setattr(os, name, refuse)
    assert [cli(line).status for line in WRITERS] == [0] * len(WRITERS)


@pytest.mark.parametrize(
    ("line", "room", "name"),
    [
        ("keygen new", 1000, "new.pub"),
        ("keygen new", 4000, "new.key"),
        ("keygen me --force", 4000, "me.key"),
        (SIGN, 1000, "doc.sig"),
    ],
)
def test_a_write_that_runs_out_of_room(cli, line, room, name):
    cli("keygen early")  # Finishes importing: under the limit, Python could cache half a module.
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        cli.fails(line, f"{name}: File too large")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


STEPS = [(os, "fsync"), (Path, "touch"), (Path, "rename"), (Path, "replace")]


@pytest.mark.parametrize("line", WRITERS)
def test_a_failure_at_any_step_changes_nothing(cli, line, monkeypatch):
    def step(*_):
        if next(steps) == 0:
            raise OSError(errno.ENOSPC, "No space left on device")

    for owner, name in STEPS:
        intercept(monkeypatch, owner, name, step)
    before = folder()
    for failing in count():
        steps = count(-failing)
        result = cli(line)
        if next(steps) <= 0:
            break
        assert result.status == 2
        assert result.err.endswith(": No space left on device\n")
        assert folder() == before
    assert failing >= 2
    assert result.status == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(
    ("line", "moment"),
    [("keygen new", STEPS[0]), ("keygen me --force", STEPS[3]), (SIGN, STEPS[0])],
)
def test_an_interrupt_waits_until_all_is_as_before(cli, line, moment, number, monkeypatch):
    before, seen = folder(), []
    intercept(monkeypatch, *moment, lambda *_: signal.raise_signal(number))
    with handled(number, lambda *_: seen.append(folder())):
        cli.fails(line, "interrupted")
    assert seen[0] == before


def test_an_ignored_signal_stays_ignored(cli, monkeypatch):
    intercept(monkeypatch, os, "fsync", lambda _: signal.raise_signal(signal.SIGHUP))
    with handled(signal.SIGHUP, signal.SIG_IGN):
        assert cli("keygen new").status == 0


def test_an_interrupt_while_reading(cli, monkeypatch):
    intercept(monkeypatch, PrivateKey, "sign_file", lambda *_: signal.raise_signal(signal.SIGINT))
    with handled(signal.SIGINT, signal.default_int_handler):
        cli.fails(f"{SIGN} pass", "interrupted")


@pytest.mark.parametrize("name", ["doc", "./doc", "soft", "hard", "locked.key", "pass"])
def test_a_signature_never_overwrites_an_input(cli, name):
    Path("soft").symlink_to("doc")
    Path("hard").hardlink_to("doc")
    line = f"sign -k locked.key --passphrase-file pass doc -o {name}"
    cli.fails(line, f"{name}: the signature would overwrite one of this command's inputs")


def test_nor_an_input_by_another_route(cli):
    with Path("doc").open("rb") as file, redirected(0, file):
        cli.fails("sign -k me.key - -o doc", "doc: the signature would overwrite")
    with Path("doc").open("ab") as file, redirected(1, file):
        cli.fails(f"{SIGN} -o -", "standard output: the signature would overwrite")
    assert cli(f"{SIGN} doc.sig").err.startswith("nccsign: doc.sig: the signature would overwrite")


@pytest.mark.parametrize("name", ["me.pub", "locked.key", "raw"])
def test_a_signature_never_overwrites_a_key(cli, name):
    Path("raw").write_bytes(PrivateKey.generate().to_bytes())
    cli.fails(f"{SIGN} -o {name}", f"{name}: this seems to be a key")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone/out", "No such file"), (".", "Is a directory"), ("x" * 300, "File name too long")],
    ids=["no directory", "directory", "long"],
)
def test_a_bad_destination_is_found_before_reading(cli, name, cause):
    with Path("doc").open("rb", 0) as file, redirected(0, file):
        cli.fails(f"sign -k me.key - -o {name}", f"{name}: {cause}")
        assert file.tell() == 0


def test_only_a_link_that_the_user_names_is_followed(cli):
    Path("target").write_text("old")
    Path("doc.sig").unlink()
    for name in "doc.sig", "link":
        Path(name).symlink_to("target")
    assert cli(SIGN).status == 0
    assert (Path("target").read_text(), Path("doc.sig").read_bytes()) == ("old", SIGNATURE)
    assert cli(f"{SIGN} -o link").status == 0
    assert (Path("link").is_symlink(), Path("target").read_bytes()) == (True, SIGNATURE)


def test_a_fifo_is_written_only_when_named(cli):
    os.mkfifo("pass.sig")
    with os.fdopen(os.open("pass.sig", os.O_RDONLY | os.O_NONBLOCK), "rb") as fifo:
        cli.fails("sign -k me.key pass", "pass.sig: exists, and is not a regular file")
        assert cli(f"{SIGN} -o pass.sig") == (0, b"", "")
        assert fifo.read() == SIGNATURE


def test_an_open_descriptor_as_output(cli):
    with pipe() as (source, sink):
        assert cli(f"{SIGN} -o /dev/fd/{sink.fileno()}") == (0, b"", "")
        assert source.read(10_000) == SIGNATURE
    with Path("log").open("a+b", 0) as log:
        log.write(b"earlier")
        assert cli(f"{SIGN} -o /dev/fd/{log.fileno()}") == (0, b"", "")
        assert os.pread(log.fileno(), 10_000, 0) == b"earlier" + SIGNATURE
