"""Every call runs in a thread with 128 KiB of stack. All but the one-shot calls need at most 64."""

from __future__ import annotations

import os
import signal
import subprocess
import sys

import pytest

from checks import builds
from checks.builds import Build
from checks.footprint import stack_use
from tools.arm_cost.peers import peer_cost
from tools.cbuild import ROOT
from tools.driver.process import Died
from tools.schemes.base import ONE_SHOT
from tools.schemes.ntruplus import NtruPlus

LIMIT = 64 * 1024
ONE_SHOT_LIMIT = 116 * 1024  # The rest is for the caller, and what the C library keeps there.

EVERY_OPERATION_IN_A_THREAD = """
import sys, threading, nccsign
from concurrent.futures import ThreadPoolExecutor
from nccsign import kem

def run():
    for backend in nccsign.backends():
        for name in nccsign.PARAMETER_SETS:
            key = nccsign.PrivateKey.generate(name, backend=backend)
            key = nccsign.PrivateKey.from_bytes(key.to_bytes(), backend=backend)
            raw = key.public_key().to_bytes()
            nccsign.PublicKey.from_bytes(raw, backend=backend).verify(key.sign(b"m"), b"m")
            items = [(raw, signature, b"m") for signature in key.sign_many([b"m"] * 5)]
            nccsign.verify_many(items, backend=backend)
        for name in kem.PARAMETER_SETS:
            key = kem.PrivateKey.generate(name, backend=backend)
            key = kem.PrivateKey.from_bytes(key.to_bytes(), name, backend=backend)
            public = kem.PublicKey.from_bytes(key.public_key().to_bytes(), name, backend=backend)
            key.decapsulate(public.encapsulate()[1])

threading.stack_size(int(sys.argv[1]))
ThreadPoolExecutor(1).submit(run).result()
"""


def run_python_thread(stack_size: int) -> int:
    command = [sys.executable, "-c", EVERY_OPERATION_IN_A_THREAD, str(stack_size)]
    return subprocess.run(command, cwd=ROOT, check=False).returncode


@pytest.mark.parametrize("build", builds.ALL)
def test_every_call_fits(build: Build) -> None:
    for name, size in stack_use(build).items():
        assert size <= (ONE_SHOT_LIMIT if name.startswith(ONE_SHOT) else LIMIT), name


@pytest.mark.parametrize("build", builds.builds(builds.WHEELS[-1:], NtruPlus.sets))
def test_ntruplus_needs_no_more_memory_than_its_authors_code(build: Build) -> None:
    used = stack_use(build)
    with builds.start(build) as scheme:
        scratch = scheme.scratch.size
    ours = {
        "keygen": scratch + max(used[name] for name in used if name.startswith("generate ")),
        "encapsulate": max(used["load_public"], used["encapsulate"]),
        "decapsulate": max(scratch + used["load"], used["decapsulate"]),
    }
    for operation, size in ours.items():
        theirs = peer_cost("authors-neon", build.set_name, operation)
        assert theirs and size <= theirs["stack"], operation


@pytest.mark.parametrize("build", builds.FOR_PLANTS)
def test_planted_frames_are_measured_or_overflow_the_thread(build: Build) -> None:
    assert max(stack_use(build, "large frame", one_shots=False).values()) > LIMIT
    with pytest.raises(Died, match=f"exit status -{signal.SIGSEGV:d}"):
        stack_use(build, "huge frame", one_shots=False)


def test_python_runs_everything_in_a_128_kib_thread() -> None:
    assert run_python_thread(128 * 1024) == 0


@pytest.mark.skipif(os.sysconf("SC_THREAD_STACK_MIN") > 32 * 1024, reason="no such small threads")
def test_python_overflows_a_32_kib_thread() -> None:
    assert run_python_thread(32 * 1024) == -signal.SIGSEGV
