"""The Cortex-M4's sponge and permutation, against hashlib."""

from __future__ import annotations

import hashlib
import random

import pytest

from tools.m4_cost.firmware import link
from tools.m4_cost.machine import Machine

CALLS = [f"nccsign_shake_{name}" for name in ("start", "absorb", "finish", "squeeze")]
START, ABSORB, FINISH, SQUEEZE = CALLS
FUNCTIONS = {168: hashlib.shake_128, 136: hashlib.shake_256}


@pytest.fixture(scope="module")
def machine() -> Machine:
    return Machine(link(["csrc/m4/keccak.S", "csrc/m4/shake.c"], CALLS))


def check(machine: Machine, rate: int, pieces: list[bytes], sizes: list[int]) -> None:
    machine.free_buffers()
    shake = machine.put(b"\xa5" * 208)
    machine.call(START, shake, rate)
    for i, piece in enumerate(pieces):
        at = machine.put(b"\xff" * (i % 4) + piece + b"\xff" * 8) + i % 4
        machine.call(ABSORB, shake, at, len(piece))
    machine.call(FINISH, shake)
    rest = FUNCTIONS[rate](b"".join(pieces)).digest(sum(sizes))
    for i, size in enumerate(sizes):
        before, after = b"\xee" * (8 + i % 4), b"\xee" * 8
        at = machine.put(before + b"\xee" * size + after)
        machine.call(SQUEEZE, shake, at + len(before), size)
        assert machine.get(at, len(before) + size + 8) == before + rest[:size] + after
        rest = rest[size:]


@pytest.mark.parametrize("rate", FUNCTIONS)
def test_every_length_and_first_split(machine: Machine, rate: int) -> None:
    data = random.Random(rate).randbytes(3 * rate)
    for size in range(rate + 10):
        check(machine, rate, [data[:size]], [size, 2 * rate])
        check(machine, rate, [data[:size], data[size:]], [32])


@pytest.mark.parametrize("rate", FUNCTIONS)
def test_many_small_pieces(machine: Machine, rate: int) -> None:
    source = random.Random(rate)
    sizes = [source.randrange(20) for _ in range(400)]
    check(machine, rate, [source.randbytes(size) for size in sizes], sizes)
