"""What the command writes, and what it keeps when something goes wrong."""

import base64
import errno
import fcntl
import os
import resource
import signal
import stat
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from subprocess import PIPE

import pytest
from cli_support import (
    INTERRUPTED,
    KEY,
    SIGNATURE,
    cli_fixture,  # noqa: F401
    folder,
    intercept,
    pipe,
    python,
    redirected,
)

from nccsign import PrivateKey
from nccsign._cli import signing, storage, syncing

SIGN = "sign -k me.key --deterministic doc"
LOCK = "passphrase -k me.key --new-passphrase-file pass"
WRITERS = ["keygen new", "keygen me --force", "keygen x --force", SIGN, "sign -k me.key pass", LOCK]


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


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


@pytest.mark.parametrize("first", ["keygen me --force", LOCK])
@pytest.mark.parametrize("second", ["keygen me --force", LOCK])
def test_two_runs_never_write_one_key_at_once(cli, first, second, monkeypatch):
    def intrude(*_):
        monkeypatch.setattr(os, "replace", replace)
        results.append(cli(second))

    results, replace, names = [], os.replace, folder().keys()
    intercept(monkeypatch, os, "replace", intrude)
    assert cli(first).status == 0
    assert results == [(2, b"", "nccsign: me.key: another nccsign is writing this key\n")]
    assert folder().keys() == names
    assert (
        cli("pubkey -k me.key" + " --passphrase-file pass" * (first == LOCK)).out
        == folder()["me.pub"]
    )


def test_a_lock_on_a_file_that_is_gone_is_no_lock(cli, monkeypatch):
    intercept(monkeypatch, fcntl, "flock", lambda *_: next(Path().glob(".*.lock")).unlink())
    cli.fails("keygen me --force", "me.key: another nccsign is writing this key")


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
        (LOCK, 1000, "me.key"),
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


STEPS = [(os, "fsync"), (storage, "_create"), (os, "pwrite"), (os, "replace")]


@pytest.mark.parametrize("line", WRITERS)
def test_a_failure_at_any_step_changes_nothing(cli, line, monkeypatch):
    def step(*_):
        if next(steps) == 0:
            raise OSError(errno.ENOSPC, "No space left on device")

    for owner, name in STEPS:
        intercept(monkeypatch, owner, name, step)
    monkeypatch.setattr(syncing, "sync_name", lambda _: None)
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
        cli.fails(line, "interrupted", INTERRUPTED)
    assert seen[0] == before


CHANGES = {
    "keygen me --force": "the new key: me.pub, me.key",
    LOCK: "the new passphrase: me.key",
    "passphrase -k locked.key --passphrase-file pass --remove": "no passphrase: locked.key",
    "sign -k me.key doc": "new signatures: doc.sig",
}


@pytest.mark.parametrize("line", CHANGES)
def test_a_failure_to_print_names_what_has_changed(cli, line):
    before = folder()
    with pipe() as (source, sink), redirected(1, sink):
        source.close()
        result = cli(line)
    told = f"nccsign: standard output: Broken pipe; already written, with {CHANGES[line]}\n"
    assert result == (2, b"", told)
    changed = {name for name, content in folder().items() if content != before[name]}
    assert changed == set(CHANGES[line].partition(": ")[2].split(", "))


@pytest.mark.parametrize(
    ("line", "written"),
    [*CHANGES.items(), ("sign -k me.key doc -o out", "the new signature: out")],
)
def test_ctrl_c_after_a_change_names_it(cli, line, written, monkeypatch):
    intercept(monkeypatch, syncing, "sync_name", lambda _: signal.raise_signal(signal.SIGINT))
    with handled(signal.SIGINT, signal.default_int_handler):
        result = cli(line)
    assert result == (INTERRUPTED, b"", f"nccsign: interrupted; already written, with {written}\n")


@pytest.mark.parametrize(
    ("accident", "status", "cause"),
    [
        ("syncing.sync_name = lambda _: signal.raise_signal(15)", -15, "interrupted"),
        ("os.close(1)", 2, f"standard output: {os.strerror(errno.EBADF)}"),
    ],
    ids=["SIGTERM", "closed"],
)
def test_a_process_names_its_change_before_it_ends(cli, accident, status, cause):
    script = f"""if True:
        import os, signal
        from nccsign._cli import main, syncing
        {accident}
        raise SystemExit(main(["keygen", "me", "--force"]))"""
    with python("-c", script, stderr=PIPE, text=True) as process:
        _, err = process.communicate()
    told = f"nccsign: {cause}; already written, with the new key: me.pub, me.key\n"
    assert (process.returncode, err) == (status, told)


def test_an_ignored_signal_stays_ignored(cli, monkeypatch):
    intercept(monkeypatch, os, "fsync", lambda _: signal.raise_signal(signal.SIGHUP))
    with handled(signal.SIGHUP, signal.SIG_IGN):
        assert cli("keygen new").status == 0


def test_an_interrupt_while_reading(cli, monkeypatch):
    intercept(monkeypatch, PrivateKey, "sign_file", lambda *_: signal.raise_signal(signal.SIGINT))
    with handled(signal.SIGINT, signal.default_int_handler):
        cli.fails(f"{SIGN} pass", "interrupted", INTERRUPTED)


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
    Path("alias").hardlink_to("doc.sig")
    assert cli(f"{SIGN} alias").err.startswith("nccsign: doc.sig: the signature would overwrite")


KEY_FILES = {
    "public": KEY.public_key().to_pem().encode(),
    "raw": KEY.to_bytes(),
    "raw and damaged": b"\xff" * 1760,
    **{code: KEY.to_pem().encode(code) for code in ["utf-16", "utf-16-be", "utf-32", "utf-8-sig"]},
    "escaped": KEY.to_pem().encode("unicode_escape"),
    "end cut": KEY.to_pem().encode()[:2912],
    "start cut": KEY.to_pem().encode()[-2912:],
    "base64": base64.encodebytes(KEY.to_bytes()),
    "base64 of PEM": base64.b64encode(KEY.to_pem().encode()),
    "hexadecimal": KEY.to_bytes().hex().encode(),
    "OpenSSH": b"-----BEGIN OPENSSH PRIVATE KEY-----\n",
    "PGP": b"-----BEGIN PGP PRIVATE KEY BLOCK-----\n",
}


@pytest.mark.parametrize("content", KEY_FILES.values(), ids=KEY_FILES)
def test_a_signature_never_overwrites_a_key(cli, content):
    Path("doc.sig").write_bytes(content)
    for line in SIGN, f"{SIGN} -o doc.sig":
        cli.fails(line, "doc.sig: this seems to be a key")


@pytest.mark.parametrize(
    "content",
    [b"", b"old", b"-----BEGIN PGP SIGNATURE-----\n", base64.b64encode(SIGNATURE)],
    ids=len,
)
def test_it_overwrites_anything_else(cli, content):
    Path("doc.sig").write_bytes(content)
    assert (cli(SIGN).status, Path("doc.sig").read_bytes()) == (0, SIGNATURE)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone/out", "No such file"),
        (".", "Is a directory"),
        ("x" * 300 + ".sig", os.strerror(errno.ENAMETOOLONG)),
    ],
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


def record_steps(monkeypatch):
    """What is synced and renamed, in order."""

    def synced(descriptor):
        steps.append("directory" if stat.S_ISDIR(os.fstat(descriptor).st_mode) else "file")

    steps = []
    intercept(monkeypatch, syncing, "sync_file", synced)
    intercept(monkeypatch, syncing, "sync_volume", lambda _: steps.append("volume"))
    intercept(monkeypatch, os, "replace", lambda *_: steps.append("rename"))
    return steps


def many_files(number=20):
    names = [f"f{index}" for index in range(number)]
    for name in names:
        Path(name).write_text(name)
    return names


@pytest.mark.parametrize(("line", "files"), [("keygen new", 2), (SIGN, 1), (LOCK, 1)])
def test_content_is_synced_before_a_rename_and_the_directory_after(cli, line, files, monkeypatch):
    steps = record_steps(monkeypatch)
    assert cli(line).status == 0
    assert steps == ["file"] * files + ["rename"] * files + ["directory"]


def test_many_signatures_share_their_syncs(cli, monkeypatch):
    monkeypatch.setattr(signing, "_BATCH_FILES", 18)
    monkeypatch.setattr(signing, "_BATCH_SECONDS", 1000)
    names, steps = many_files(), record_steps(monkeypatch)
    wrote = "".join(f"{name}: wrote {name}.sig\n" for name in names)
    assert cli("sign -k me.key", *names) == (0, wrote.encode(), "")
    full = ["volume", *["file"] * (sys.platform != "linux"), *["rename"] * 18, "directory"]
    assert steps == [*full, "file", "file", "rename", "rename", "directory"]
    assert cli("verify -q -k me.pub", *names) == (0, b"", "")


def test_a_slow_file_does_not_keep_others_waiting(cli, monkeypatch):
    monkeypatch.setattr(signing, "_BATCH_SECONDS", -1)
    steps = record_steps(monkeypatch)
    assert cli("sign -k me.key doc pass").status == 0
    assert steps == ["file", "rename", "directory"] * 2


def raising(number):
    def call(*_):
        raise OSError(number, os.strerror(number))

    return call


def test_a_batch_that_is_not_synced_or_is_interrupted_changes_nothing(cli, monkeypatch):
    monkeypatch.setattr(signing, "_BATCH_SECONDS", 1000)
    names, before = many_files(), folder()
    monkeypatch.setattr(syncing, "sync_volume", raising(errno.ENOSPC))
    result = cli("sign -k me.key", *names)
    assert (result.status, result.out, result.err.count("No space left")) == (2, b"", len(names))
    assert folder() == before
    monkeypatch.setattr(syncing, "sync_volume", lambda _: signal.raise_signal(signal.SIGINT))
    with handled(signal.SIGINT, signal.default_int_handler):
        cli.fails("sign -k me.key", "interrupted", INTERRUPTED, names)


@pytest.mark.parametrize(("line", "name"), [("keygen new", "new.key"), (SIGN, "doc.sig")])
def test_a_directory_that_fails_to_sync_is_reported(cli, line, name, monkeypatch):
    monkeypatch.setattr(syncing, "sync_name", raising(errno.EIO))
    result = cli(line)
    assert result.status == 2
    assert result.err.startswith(f"nccsign: {name}: written, but it may not survive a power cut")


@pytest.mark.parametrize(("refusal", "status"), [(None, 0), (errno.ENOTSUP, 0), (errno.EIO, 2)])
def test_macos_is_asked_to_empty_the_drives_cache(cli, refusal, status, monkeypatch):
    def control(descriptor, request):
        requests.append(request)
        if refusal:
            raising(refusal)()

    requests = []
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    assert cli(SIGN).status == status
    assert requests == [51] * (1 if status else 2)


@pytest.mark.parametrize("old", [b"short", bytes(9000)], ids=len)
@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        (SIGN, (os, "replace", raising(errno.EBUSY))),
        (f"{SIGN} -o doc.sig", (os, "replace", raising(errno.EBUSY))),
        (f"{SIGN} -o doc.sig", (storage, "_create", raising(errno.EROFS))),
    ],
    ids=["beside", "named", "in a read-only directory"],
)
def test_a_mounted_file_is_written_in_place(cli, line, refusal, old, monkeypatch):
    def sync_file(descriptor):
        if os.path.samestat(os.fstat(descriptor), Path("doc.sig").stat()):
            raising(errno.ENOSPC)()

    Path("doc.sig").write_bytes(old)
    expected = folder() | {"doc.sig": SIGNATURE}
    monkeypatch.setattr(*refusal)
    with monkeypatch.context() as patch:
        patch.setattr(syncing, "sync_file", sync_file)
        cli.fails(line, "doc.sig: No space left")
    assert (cli(line).status, folder()) == (0, expected)


def test_a_mounted_key_is_never_written_in_place(cli, monkeypatch):
    monkeypatch.setattr(os, "replace", raising(errno.EBUSY))
    cli.fails(LOCK, f"me.key: {os.strerror(errno.EBUSY)}")
