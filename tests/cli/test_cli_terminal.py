"""The command on a pseudo-terminal."""

import fcntl
import os
import select
import struct
import termios
from pathlib import Path
from subprocess import PIPE

import pytest
from cli_support import (
    INTERRUPTED,
    KEY,
    PASSPHRASE,
    cli_fixture,  # noqa: F401
    folder,
    python,
    redirected,
)

from nccsign import PrivateKey
from nccsign._cli import inputs, passphrases


class Terminal:
    def __init__(self, keyboard, device):
        self.keyboard, self.device, self.screen = keyboard, device, b""

    def wait_for(self, text):
        while text not in self.screen:
            assert select.select([self.keyboard], [], [], 120)[0], self.screen
            self.screen += self.keyboard.read(1 << 16)

    def everything(self):
        self.device.write(b"<end>")
        self.wait_for(b"<end>")
        return self.screen.removesuffix(b"<end>")

    def adopt(self):
        """In a child: make this its controlling terminal, as a shell would."""
        fcntl.ioctl(self.device, termios.TIOCSCTTY, 0)


@pytest.fixture
def terminal():
    master, slave = os.openpty()
    with os.fdopen(master, "r+b", 0) as keyboard, os.fdopen(slave, "r+b", 0) as device:
        yield Terminal(keyboard, device)


def test_the_passphrase_is_asked_for_on_the_terminal_without_echo(cli, terminal):
    line = "-m nccsign sign -k locked.key - -o -"
    with python(*line.split(), stdin=PIPE, stdout=PIPE, preexec_fn=terminal.adopt) as process:
        terminal.wait_for(b"Passphrase for locked.key: ")
        terminal.keyboard.write(f"{PASSPHRASE}\n".encode())
        terminal.wait_for(b"\n")
        signature, _ = process.communicate(b"piped")
    assert (process.returncode, terminal.screen) == (0, b"Passphrase for locked.key: \r\n")
    KEY.public_key().verify(signature, b"piped")


def test_without_a_terminal_standard_input_is_not_taken_for_the_passphrase(cli):
    line = "-m nccsign sign -k locked.key - -o -"
    with python(*line.split(), stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        out, err = process.communicate(f"{PASSPHRASE}\n".encode())
    assert (process.returncode, out, err.count(b"\n")) == (2, b"", 1)
    assert err.startswith(b"nccsign: locked.key: there is no terminal")


def answer(monkeypatch, *typed):
    answers = list(typed)

    def getpass(prompt):
        if isinstance(answers[0], str):
            return answers.pop(0)
        raise answers.pop(0)

    monkeypatch.setattr(passphrases, "getpass", getpass)
    return answers


def test_keygen_asks_twice(cli, monkeypatch):
    unused = answer(monkeypatch, "typed", "typed")
    assert cli("keygen new --passphrase").status == 0
    key = PrivateKey.from_pem(folder()["new.key"], passphrase="typed")
    assert (key.public_key().to_pem(), unused) == (Path("new.pub").read_text(), [])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["one", "two"], "me.key: the two passphrases differ"),
        ([""], "me.key: the passphrase is empty"),
        ([EOFError], "me.key: no passphrase was typed"),
        ([UnicodeDecodeError("utf-8", b"\xff", 0, 1, "")], "me.key: the passphrase is not in"),
    ],
)
def test_a_failed_prompt_keeps_the_old_key(cli, monkeypatch, typed, cause):
    answer(monkeypatch, *typed)
    cli.fails("keygen me --force --passphrase", cause)


def test_ctrl_c_ends_the_process_by_the_signal(cli, terminal):
    # When a session's leader exits, macOS revokes its terminal. So a shell of sorts leads it.
    shell = """if True:
        import signal, subprocess, sys, termios
        signal.signal(signal.SIGINT, lambda *_: None)  # Unlike SIG_IGN, this is not inherited.
        status = subprocess.call([sys.executable, *sys.argv[1:]])
        with open("/dev/tty") as terminal:
            print(status, bool(termios.tcgetattr(terminal)[3] & termios.ECHO))"""
    before, line = folder(), "-m nccsign keygen me --force --passphrase"
    streams = {"stdout": PIPE, "stderr": PIPE}
    with python("-c", shell, *line.split(), preexec_fn=terminal.adopt, **streams) as process:
        terminal.wait_for(b"Passphrase for me.key: ")
        terminal.keyboard.write(b"\x03")
        out, err = process.communicate()
    assert (out, err) == (b"%d True\n" % INTERRUPTED, b"nccsign: interrupted\n")
    assert folder() == before


def test_changing_a_passphrase_asks_for_the_old_once_and_the_new_twice(cli, monkeypatch):
    answer(monkeypatch, PASSPHRASE, "new", "mistyped")
    cli.fails("passphrase -k locked.key", "locked.key: the two passphrases differ")
    answer(monkeypatch, "wrong")
    cli.fails("passphrase -k locked.key", "locked.key: wrong passphrase")
    unused = answer(monkeypatch, PASSPHRASE, "new", "new")
    assert cli("passphrase -k locked.key") == (0, b"locked.key: passphrase changed\n", "")
    key = PrivateKey.from_pem(folder()["locked.key"], passphrase="new")
    assert (key.to_bytes(), unused) == (KEY.to_bytes(), [])


def test_no_binary_goes_to_a_terminal(cli, terminal):
    cause = "a signature is binary, and is not written to a terminal"
    with redirected(1, terminal.device):
        cli.fails("sign -k me.key doc -o -", f"standard output: {cause}")
    name = os.ttyname(terminal.device.fileno())
    cli.fails(f"sign -k me.key doc -o {name}", f"{name}: {cause}")
    assert terminal.everything() == b""


@pytest.mark.parametrize("size", [(24, 80), (0, 0)])
@pytest.mark.parametrize("line", ["sign -k me.key", "verify -k me.pub"])
def test_progress_bar(cli, terminal, monkeypatch, line, size):
    fcntl.ioctl(terminal.device, termios.TIOCSWINSZ, struct.pack("4H", *size, 0, 0))
    monkeypatch.setattr(inputs, "_SECONDS_BEFORE_BAR", 0)
    name = "long\x1b"
    Path(name).write_bytes(bytes(200_000))
    assert cli("sign -k me.key", name).err == ""
    with (
        os.fdopen(2, "w", closefd=False) as stderr,
        monkeypatch.context() as patch,
        redirected(2, terminal.device),
    ):
        patch.setattr("sys.stderr", stderr)
        assert cli(line, name).status == 0
        stderr.flush()
    screen = terminal.everything()
    assert rb"long\x1b:   0%|" in screen
    assert b"/200k" in screen
    assert screen.endswith(b" \r")
    KEY.public_key().verify(Path(f"{name}.sig").read_bytes(), bytes(200_000))
