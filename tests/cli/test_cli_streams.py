"""Inputs that can be read only once, under any of their names."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from cli_support import (
    KEY,
    MESSAGE,
    SIGNATURE,
    cli_fixture,  # noqa: F401
    piped_in,
    redirected,
)

from nccsign._cli import main

STANDARD_INPUT = ["/dev/stdin", "/dev/fd/0", "/dev/../dev/fd/0", "link"]
TWO_INPUTS = [
    "sign -k {} {} -o out",
    "sign -k locked.key --passphrase-file {} {} -o out",
    "verify -k {} {} -s doc.sig",
    "verify -k me.pub {} -s {}",
    "verify --keyring {} doc -s {}",
    "pubkey -k {} --passphrase-file {}",
    "info {} --passphrase-file {}",
    "passphrase -k locked.key --passphrase-file {} --new-passphrase-file {}",
]


@pytest.fixture(autouse=True)
def link(cli):
    Path("link").symlink_to("/dev/stdin")


def refused(cli, line, cause):
    """`cli.fails` would read standard input through the link."""
    result = cli(line)
    assert (result.status, result.out, Path("out").exists()) == (2, b"", False)
    assert cause in result.err


@contextmanager
def closed(descriptor):
    saved = os.dup(descriptor)
    os.close(descriptor)
    try:
        yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


@pytest.mark.parametrize("line", TWO_INPUTS)
def test_two_names_of_one_stream(cli, line):
    for name in STANDARD_INPUT:
        with piped_in(KEY.to_bytes()):
            refused(cli, line.format("-", name), "it can be read only once")
        with Path("me.key").open() as file, redirected(0, file):
            refused(cli, line.format(name, "-"), "it can be read only once")
    with piped_in(b""), os.fdopen(os.dup(0)) as copy:
        refused(cli, line.format("-", f"/dev/fd/{copy.fileno()}"), "it can be read only once")
    os.mkfifo("fifo")
    refused(cli, line.format("fifo", "./fifo"), "fifo: it can be read only once")


def test_a_signature_that_is_not_named_counts_too(cli):
    Path("pass.sig").symlink_to("/dev/stdin")
    with piped_in(KEY.public_key().to_bytes()):
        refused(cli, "verify -k - pass", "it can be read only once, but is also given as pass.sig")


def test_a_regular_file_may_be_read_twice(cli):
    assert cli("sign -k me.key me.key -o out").status == 0
    with Path("me.key").open() as file, redirected(0, file):
        assert cli("sign -k - me.key -o out").status == 0
    assert cli("verify -k me.pub me.key -s out").status == 0


@pytest.mark.parametrize(
    "line",
    [
        "verify -k me.pub doc -s {}",
        "sign -k me.key {} -o out",
        "sign -k {} doc -o out",
        "keygen out --passphrase-file {}",
    ],
)
def test_a_closed_input(cli, line):
    for name in "-", *STANDARD_INPUT:
        with closed(0):
            refused(cli, line.format(name), ": it is closed")


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_a_closed_output(cli, name):
    with closed(1):
        status = main(["sign", "-k", "me.key", "doc", "-o", name])
    assert (status, Path("doc").read_bytes()) == (2, MESSAGE)
    assert cli.capture.readouterr().err.endswith(b": it is closed\n")


@pytest.mark.parametrize("name", STANDARD_INPUT)
def test_a_stream_needs_a_named_signature(cli, name):
    with piped_in(MESSAGE):
        refused(cli, f"sign -k me.key {name}", f"{name}: name its signature file with -o")
        refused(cli, f"verify -k me.pub {name}", f"{name}: name its signature file with -s")
        assert cli(f"sign -k me.key {name} --deterministic -o -") == (0, SIGNATURE, "")


def test_so_does_a_device(cli):
    refused(cli, "verify -k me.pub /dev/null", "/dev/null: name its signature file with -s")
