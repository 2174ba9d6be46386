"""Every operation needs at most 64 KiB of stack, and runs in a thread that has 128 KiB."""

from __future__ import annotations

import os
import signal
import subprocess
import sys

import pytest

from checks import builds
from checks.driver import Died
from checks.footprint import deepest_use
from tools.cbuild import ROOT, Target

LIMIT = 64 * 1024

EVERY_OPERATION_IN_A_THREAD = """
import sys, threading, nccsign
from concurrent.futures import ThreadPoolExecutor

def run():
    for backend in nccsign.backends():
        for name in nccsign.PARAMETER_SETS:
            key = nccsign.PrivateKey.generate(name, backend=backend)
            key = nccsign.PrivateKey.from_bytes(key.to_bytes(), backend=backend)
            public = nccsign.PublicKey.from_bytes(key.public_key().to_bytes(), backend=backend)
            public.verify(key.sign(b"message"), b"message")

threading.stack_size(int(sys.argv[1]))
ThreadPoolExecutor(1).submit(run).result()
"""


def run_python_thread(stack_size: int) -> int:
    command = [sys.executable, "-c", EVERY_OPERATION_IN_A_THREAD, str(stack_size)]
    return subprocess.run(command, cwd=ROOT, check=False).returncode


@pytest.mark.parametrize("target", builds.ALL)
def test_every_operation_fits(target: Target) -> None:
    assert {case: size for case, size in deepest_use(target).items() if size > LIMIT} == {}


@pytest.mark.parametrize("target", builds.WHEELS)
def test_a_planted_large_frame_is_measured(target: Target) -> None:
    assert deepest_use(target, "large frame")["NCC-Sign-1", "sign"] > LIMIT


@pytest.mark.parametrize("target", builds.WHEELS)
def test_a_planted_huge_frame_overflows_the_thread(target: Target) -> None:
    with pytest.raises(Died, match=f"exit status -{signal.SIGSEGV:d}"):
        deepest_use(target, "huge frame")


def test_python_runs_everything_in_a_128_kib_thread() -> None:
    assert run_python_thread(128 * 1024) == 0


@pytest.mark.skipif(os.sysconf("SC_THREAD_STACK_MIN") > 32 * 1024, reason="no such small threads")
def test_python_overflows_a_32_kib_thread() -> None:
    assert run_python_thread(32 * 1024) == -signal.SIGSEGV
