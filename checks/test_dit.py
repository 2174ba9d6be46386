"""Arm's DIT bit is set throughout each call that handles a secret, and is restored after it."""

from __future__ import annotations

import re

import pytest

from checks import builds
from checks.builds import Build
from tools.arm_cost.trace import Trace, traced
from tools.cbuild import QEMU_WITH_EVERY_FEATURE
from tools.schemes import FIRST_SETS, SETS
from tools.schemes.base import ONE_SHOT

NEON = builds.builds(builds.WHEELS[-1:], FIRST_SETS)
# With what wraps it.
HASHING = re.compile("keccak|sponge|shake|message_add|_block|mem|strcmp|permuted|leak|planted")
DRAWING = re.compile("scripted_random|mem|wipe|strcmp|planted")  # It only copies and zeroes.
OUTSIDE = 200  # Instructions: enough to check sizes, and to clear the registers.


def is_covered(trace: Trace, hashes_message: bool, is_batch: bool) -> bool:
    """The bit is written twice, or twice for each answer of a source, and little runs outside."""
    writes = [i for i, block in enumerate(trace) if "msr dit" in block.assembly.lower()]
    draws = any(block.function == "scripted_random" for block in trace)
    if len(writes) % 2 if draws else len(writes) != 2:
        return False
    edges = [0, *writes, len(trace)]
    first, *later = (trace[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
    outside = [x for x in first if not (hashes_message and HASHING.search(x.function))]
    outside += [x for part in later for x in part]
    size = sum(x.size for x in outside if not (draws and DRAWING.search(x.function)))
    return size < OUTSIDE * (max(len(later), 1) + hashes_message + is_batch + draws)


def uncovered(build: Build, plant: str) -> set[str]:
    with traced(builds.program(build, True)) as (driver, traces):
        builds.set_plant(driver, plant)
        driver.variable("has_dit", 1).write(b"\1")
        ends = list(SETS[build.set_name](driver, build.set_name).exits(0))
    return {
        x.name
        for x in ends
        if x.handles_secret
        and not is_covered(traces[x.reply.region], x.hashes_message, x.name == "sign_many")
    }


def unrestored(build: Build, plant: str, bit: int) -> set[str]:
    with builds.start(build, plant, QEMU_WITH_EVERY_FEATURE) as scheme:
        scheme.driver.variable("has_dit", 1).write(b"\1")
        scheme.driver.ask("exchange_dit", bit)
        return {x.name for x in scheme.exits(0) if scheme.driver.ask("exchange_dit", bit) != bit}


@pytest.mark.parametrize("build", NEON)
def test_the_bit_is_set_and_restored(build: Build) -> None:
    assert not uncovered(build, "")
    assert not unrestored(build, "", 0) | unrestored(build, "", 1)


@pytest.mark.parametrize("build", NEON)
def test_planted_omissions_are_found(build: Build) -> None:
    scheme = SETS[build.set_name]
    one_shots = (ONE_SHOT + name for name in ("keypair", *scheme.hashing_one_shots))
    secret_exits = {"export", "load", "generate_from", *scheme.hashing_exits, *one_shots}
    assert uncovered(build, "no DIT") >= secret_exits
    assert unrestored(build, "DIT left on", 0) >= secret_exits
