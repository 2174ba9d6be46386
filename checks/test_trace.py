"""Keccak runs the same instructions at the same addresses for any input, on every NEON path.

Valgrind cannot run the SHA3 instructions, so QEMU logs the registers before each instruction.
"""

from __future__ import annotations

import re
from pathlib import Path

import pytest

from checks import builds
from checks.driver import KECCAK_PATHS, start
from checks.samples import seed
from tools.cbuild import Target

NEON = [target for target in builds.ALL if target.backend == "neon"]
SECRETS = [bytes(64), b"\xff" * 64, seed(0) + seed(1), seed(2) + seed(3)]
# The option that makes a block of each instruction was renamed in QEMU 8.1.
QEMU = ["env", "QEMU_SINGLESTEP=1", "QEMU_ONE_INSN_PER_TB=1", "qemu-aarch64", "-seed", "1"]

Step = tuple[int, list[str]]


def address_registers(code: str) -> dict[int, list[str]]:
    """For each load and store, the registers in its address, as QEMU's log names them."""
    operands = re.findall(r"^ *([0-9a-f]+):\t.*?\[((?:x\d|sp).*)$", code, re.MULTILINE)
    return {
        int(address, 16): [
            f"X{number:0>2}=" if number else "SP="
            for number in re.findall(r"\b(?:[xw](\d+)|sp)\b", operand)
        ]
        for address, operand in operands
    }


def trace(target: Target, plant: str | None, secret: bytes, log: Path) -> list[str]:
    """The registers at each instruction of a process that hashes `secret` in every way."""
    runner = [*QEMU, "-cpu", builds.WITH_SHA3, "-d", "cpu,nochain", "-D", str(log)]
    with start(target, plant, runner) as driver:
        for path in KECCAK_PATHS["neon"]:
            assert driver.use_keccak_path(path)
            for streams in (1, 2):
                driver.call("shake256", bytes(len(secret)), secret, streams)
    dumps = log.read_text().split(" PC=")[1:]
    log.unlink()
    return dumps


def observations(target: Target, plant: str | None, folder: Path) -> list[list[Step]]:
    """For each secret, each instruction's address with the values that form its data address."""
    code = builds.disassembly("aarch64", builds.program(target, with_plants=plant is not None))
    registers = address_registers(code)
    sha3 = {int(at, 16) for at in re.findall(r"([0-9a-f]+):\t(?:eor3|rax1|xar|bcax)\t", code)}

    def observe(dump: str) -> Step:
        address = int(dump[:16], 16)
        return address, [dump.partition(name)[2][:16] for name in registers.get(address, [])]

    runs = [list(map(observe, trace(target, plant, each, folder / "log"))) for each in SECRETS]
    assert sha3 and sha3 <= {address for address, _ in runs[0]}, "all the SHA3 code ran"
    return runs


@pytest.mark.parametrize("target", NEON)
def test_every_secret_leaves_the_same_trace(target: Target, tmp_path: Path) -> None:
    first, *others = observations(target, None, tmp_path)
    for other in others:
        for expected, actual in zip(first, other, strict=True):
            assert actual == expected


@pytest.mark.parametrize(("plant", "same_instructions"), [("branch", False), ("index", True)])
def test_a_planted_leak_changes_the_trace(
    plant: str, same_instructions: bool, tmp_path: Path
) -> None:
    runs = observations(builds.WHEELS[-1], plant, tmp_path)
    assert any(run != runs[0] for run in runs)
    instructions = {tuple(address for address, _ in run) for run in runs}
    assert (len(instructions) == 1) == same_instructions
