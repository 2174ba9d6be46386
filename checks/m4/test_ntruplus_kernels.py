"""NTRU+'s assembly against the tests' exact model, at the extremes of each contract."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from tools.cbuild import ROOT
from tools.m4.ntruplus import SLOT_BOUND, assembly, modular, ntt
from tools.m4_cost.firmware import link
from tools.m4_cost.machine import Machine
from tools.tables.ntruplus.splits import RINGS, Q

exact = import_module("ntruplus.ntruplus_model")
Array = Any
SIZES = [ring.n for ring in RINGS]
LIFT, FIELD_MAX, SLOT_MAX = Q // 2, 4095, SLOT_BOUND - 1
FENCE = b"\xa5" * 8


def source_of(n: int) -> Path:
    return ROOT / f"csrc/m4/ntruplus/ntruplus{n}.S"


def poly(values: Array) -> bytes:
    return bytes(values.astype("<i2").tobytes())


def values_of(data: bytes) -> Array:
    return np.frombuffer(data, "<i2").astype(np.int64)


class Kernels:
    """One set's, with the inputs that strain them."""

    def __init__(self, n: int, source: Path) -> None:
        self.n, self.model = n, exact.MODELS[f"NTRU+{n}"]
        self.prefix = f"nccsign_ntruplus{n}_"
        self.machine = Machine(link([source], [self.prefix + name for name in CHECKS]))
        self.random = np.random.default_rng(n)
        self.result = self.calls = 0

    def __call__(self, name: str, *arguments: bytes | int | None) -> bytes:
        """Returns the first buffer, and nothing else may change. None is that buffer again.

        A polynomial lies on a word, and any other buffer at each offset from one in turn.
        """
        self.machine.free_buffers()
        self.calls += 1
        words: list[int] = []
        for argument in arguments:
            if isinstance(argument, bytes):
                skew = 0 if len(argument) == 2 * self.n else (self.calls + len(words)) % 4
                at = self.machine.put(bytes(skew) + FENCE + argument + FENCE)
                words.append(at + skew + len(FENCE))
            else:
                words.append(words[0] if argument is None else argument)
        self.result = self.machine.call(self.prefix + name, *words)
        buffers = [(at, b) for at, b in zip(words, arguments, strict=True) if isinstance(b, bytes)]
        after = [self.machine.get(at, len(data)) for at, data in buffers]
        assert after[1:] == [data for _, data in buffers[1:]]
        for at, data in buffers:
            assert self.machine.get(at - 8, 8) == self.machine.get(at + len(data), 8) == FENCE
        return after[0]

    def extremes(self, low: int, high: int) -> Iterator[Array]:
        """Each bound alone; both, in runs as long as each layer's blocks; and at random."""
        yield from (np.full(self.n, each) for each in (low, high))
        for run in range(1, self.n):
            if self.n % run == 0:
                yield np.where(np.arange(self.n) // run % 2, low, high)
        for _ in range(4):
            yield self.random.choice([low, high], self.n)
            yield self.random.integers(low, high + 1, self.n)

    def operands(self) -> Iterator[tuple[Array, Array, Array]]:
        """Two packed ones and a polynomial."""
        ranges = (0, FIELD_MAX), (0, FIELD_MAX), (-SLOT_MAX, SLOT_MAX)
        for x, y, z in product((0, Q - 1, FIELD_MAX), (0, 1, Q - 1, FIELD_MAX), ranges[2]):
            yield np.full(self.n, x), np.full(self.n, y), np.full(self.n, z)
        for _ in range(8):
            a, b, c = (self.random.choice(each, self.n) for each in ranges)
            yield a, b, c
            a, b, c = (self.random.integers(*each, self.n, endpoint=True) for each in ranges)
            yield a, b, c

    def trits(self) -> Iterator[bytes]:
        for a in self.extremes(-1, 1):
            zeros_as_ones = (a == 0) & (self.random.random(self.n) < 0.5)
            yield exact.bytes_of(np.concatenate([(a > 0) | zeros_as_ones, (a < 0) | zeros_as_ones]))

    def norms(self, a: Array) -> tuple[bytes, int]:
        return self("note_norms", bytes(3 * self.n // 2), poly(a)), self.result


def check_pack_values(run: Kernels) -> None:
    for a in np.resize(np.arange(-(2**15), 2**15), (2**16 // run.n + 1, run.n)):
        assert run("pack_values", bytes(3 * run.n // 2), poly(a)) == exact.pack(a)
    assert run("pack_values", poly(a), None).startswith(exact.pack(a))


def check_unpack_in_place(run: Kernels) -> None:
    for a in run.extremes(0, FIELD_MAX):
        assert run("unpack_in_place", exact.pack_fields(a).ljust(2 * run.n, b"\xff")) == poly(a)


def check_ntt_of_trits(run: Kernels) -> None:
    for bits, (scale, constant) in product(run.trits(), [(1, 0), (3, 0), (3, 1)]):
        got = values_of(run("ntt_of_trits", bytes(2 * run.n), bits, scale, constant))
        assert abs(got).max() < SLOT_BOUND
        wanted = run.model.ntt(scale * exact.cbd(bits)) + constant * run.model.one
        assert not ((got - wanted) % Q).any()


def check_intt_lifted(run: Kernels) -> None:
    """A monomial has the same remainder in many blocks, so a layer's sums add up in full."""
    monomials = (run.random.integers(Q) * (np.arange(run.n) == i) for i in range(0, 100, 3))
    coefficients = *run.extremes(-LIFT, LIFT), *monomials
    for a in *run.extremes(-FIELD_MAX, FIELD_MAX), *map(run.model.ntt, coefficients):
        got = values_of(run("intt_lifted", poly(a)))
        assert got.min() >= 0 and got.max() < Q
        assert not ((run.model.ntt(got - LIFT) - a) % Q).any()


def check_lifted_mod3(run: Kernels) -> None:
    """Every value, in both halves of a word, and beside the least and the greatest."""
    every = np.arange(Q)
    pairs = [pair for other in (0 * every, 0 * every + Q - 1) for pair in (other, every)]
    values = np.transpose([*pairs, *pairs[::-1]]).ravel()
    for a in np.resize(values, (len(values) // run.n + 1, run.n)):
        wanted = exact.centred(a - LIFT, 3)
        got = run("lifted_mod3", bytes(run.n // 4), poly(a))
        assert got == exact.bytes_of([*(wanted > 0), *(wanted < 0)])


def check_distance_from_trits(run: Kernels) -> None:
    def distance(a: Array) -> int:
        assert run("distance_from_trits", poly(a), bits) == poly(a)
        return run.result

    for bits in run.trits():
        right = exact.cbd(bits) + LIFT
        assert not distance(right)
        assert distance(0 * right) and distance(0 * right + Q - 1)
    for i in *range(32), *range(run.n - 32, run.n):
        for change in (1, -3, 256) if i % 4 < 2 else (-1, 3, -1024):
            assert distance(right + change * (np.arange(run.n) == i))


def check_multiply_packed(run: Kernels) -> None:
    for a, b, _ in run.operands():
        got = values_of(run("multiply_packed", bytes(2 * run.n), *map(exact.pack_fields, (a, b))))
        assert abs(got).max() < Q
        assert (got % Q == run.model.times(a, b)).all()


def check_multiply_add_packed(run: Kernels) -> None:
    for a, b, c in run.operands():
        got = run("multiply_add_packed", *map(exact.pack_fields, (a, b)), poly(c))
        assert got == exact.pack(run.model.times(a, b) + c)


def check_subtract_multiply_packed(run: Kernels) -> None:
    for a, b, c in run.operands():
        got = run("subtract_multiply_packed", poly(c), *map(exact.pack_fields, (a, b)))
        assert got.startswith(exact.pack(run.model.times(a - c, b)))


def check_note_norms(run: Kernels) -> None:
    for a in run.extremes(-SLOT_MAX, SLOT_MAX):
        _, got = run.norms(a)
        assert abs(got) < Q and got % Q == prod(map(int, run.model.norms(a))) % Q
    slots = np.arange(run.n) // run.model.d
    for slot in 0, 1, slots[-1] - 1, slots[-1]:
        assert run.norms(np.where(slots == slot, -5 * Q, run.model.one))[1] == 0


def check_divide_packed(run: Kernels) -> None:
    """The notes come from the least and the greatest values that are congruent to the divisor."""
    for a, b, _ in run.operands():
        b = np.where(run.model.norms(b).repeat(run.model.d), b, run.model.one)
        for far, less in (SLOT_MAX - (SLOT_MAX - b) % Q, 0), ((b + SLOT_MAX) % Q - SLOT_MAX, Q):
            notes, norm = run.norms(far)
            inverse = pow(norm, Q - 2, Q) - less
            got = exact.unpack(
                run("divide_packed", notes, *map(exact.pack_fields, (a, b)), inverse)
            )
            assert got.max() < Q
            assert (run.model.times(got, b) == a % Q).all()


CHECKS: dict[str, Callable[[Kernels], None]] = {
    name.removeprefix("check_"): check for name, check in globals().items() if "check_" in name
}


@cache
def committed(n: int) -> Kernels:
    return Kernels(n, source_of(n))


@pytest.mark.parametrize("name", CHECKS)
@pytest.mark.parametrize("n", SIZES)
def test_a_kernel_keeps_its_contract(n: int, name: str) -> None:
    CHECKS[name](committed(n))


def test_every_kernel_is_checked_to_its_stated_bound() -> None:
    contracts = (ROOT / "csrc/schemes/ntruplus/small/kernels.h").read_text("utf-8")
    assert re.findall(r"OF_SET\((\w+)\)", contracts) == list(CHECKS)
    assert f"#define SLOT_BOUND ({SLOT_BOUND // Q} * Q)" in contracts


@pytest.mark.parametrize("name", CHECKS)
def test_a_lost_instruction_is_found(name: str, tmp_path: Path) -> None:
    text = source_of(768).read_text("utf-8")
    start = text.index(f"nccsign_ntruplus768_{name}:")
    lost = re.compile(r"    (mla|bic|usub16|mul|usada8|smlad) .*\n").search(text, start)
    assert lost and lost.end() < text.index(".cfi_endproc", start)
    (tmp_path / "faulty.S").write_text(text[: lost.start()] + text[lost.end() :], "utf-8")
    with pytest.raises(AssertionError):
        CHECKS[name](Kernels(768, tmp_path / "faulty.S"))


def test_too_few_reductions_fail_both_the_proof_and_the_check(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    monkeypatch.setattr(ntt, "ROOM", 4 * ntt.ROOM)
    with pytest.raises(AssertionError, match="can overflow"):
        assembly(RINGS[0])
    monkeypatch.setattr(modular, "fits_half", lambda bound: True)
    (tmp_path / "faulty.S").write_text(str(assembly(RINGS[0])), "utf-8")
    with pytest.raises(AssertionError):
        check_intt_lifted(Kernels(768, tmp_path / "faulty.S"))
