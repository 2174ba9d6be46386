"""NTRU+'s assembly against the tests' exact model, at the extremes of each contract."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from itertools import product
from math import prod
from pathlib import Path

import numpy as np
import pytest

from checks.m4.kernels import Aligned, Array, Kernels, checks_in, without_first
from checks.prove.m4.sets import SETS, Set
from tools.m4.ntruplus import assembly, modular, ntt
from tools.tables.ntruplus.splits import RINGS, Q

exact = import_module("ntruplus.ntruplus_model")
KEMS = [each for each in SETS.values() if each.scheme == "ntruplus"]
LIFT, FIELD_MAX = Q // 2, 4095


def poly(values: Array) -> Aligned:
    return Aligned(values.astype("<i2").tobytes())


def values_of(data: bytes) -> Array:
    return np.frombuffer(data, "<i2").astype(np.int64)


class NtruPlus(Kernels):
    def __init__(self, chosen: Set, source: Path | None = None) -> None:
        super().__init__(chosen, source)
        self.model = exact.MODELS[f"NTRU+{self.n}"]
        self.blank = Aligned(2 * self.n)

    def operands(self, kernel: str = "multiply_add_packed") -> Iterator[tuple[Array, Array, Array]]:
        """Two packed ones and a polynomial."""
        ranges = (0, FIELD_MAX), (0, FIELD_MAX), self.takes(kernel, "c")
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


def check_pack_values(run: NtruPlus) -> None:
    for a in np.resize(np.arange(-(2**15), 2**15), (2**16 // run.n + 1, run.n)):
        assert run("pack_values", bytes(3 * run.n // 2), poly(a)) == exact.pack(a)
    assert run("pack_values", poly(a), None).startswith(exact.pack(a))


def check_unpack_in_place(run: NtruPlus) -> None:
    for a in run.extremes(0, FIELD_MAX):
        packed = Aligned(exact.pack_fields(a).ljust(2 * run.n, b"\xff"))
        assert run("unpack_in_place", packed) == poly(a)


def check_ntt_of_trits(run: NtruPlus) -> None:
    for bits, (scale, constant) in product(run.trits(), [(1, 0), (3, 0), (3, 1)]):
        got = values_of(run("ntt_of_trits", run.blank, bits, scale, constant))
        run.assert_gives("ntt_of_trits", "out", got)
        wanted = run.model.ntt(scale * exact.cbd(bits)) + constant * run.model.one
        assert not ((got - wanted) % Q).any()


def check_intt_lifted(run: NtruPlus) -> None:
    """A monomial has the same remainder in many blocks, so a layer's sums add up in full."""
    monomials = (run.random.integers(Q) * (np.arange(run.n) == i) for i in range(0, 100, 3))
    coefficients = *run.extremes(-LIFT, LIFT), *monomials
    for a in *run.extremes(*run.takes("intt_lifted", "a")), *map(run.model.ntt, coefficients):
        got = values_of(run("intt_lifted", poly(a)))
        assert got.min() >= 0 and got.max() < Q
        assert not ((run.model.ntt(got - LIFT) - a) % Q).any()


def check_lifted_mod3(run: NtruPlus) -> None:
    """Every value, in both halves of a word, and beside the least and the greatest."""
    every = np.arange(Q)
    pairs = [pair for other in (0 * every, 0 * every + Q - 1) for pair in (other, every)]
    values = np.transpose([*pairs, *pairs[::-1]]).ravel()
    for a in np.resize(values, (len(values) // run.n + 1, run.n)):
        wanted = exact.centred(a - LIFT, 3)
        got = run("lifted_mod3", bytes(run.n // 4), poly(a))
        assert got == exact.bytes_of([*(wanted > 0), *(wanted < 0)])


def check_distance_from_trits(run: NtruPlus) -> None:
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


def check_multiply_packed(run: NtruPlus) -> None:
    for a, b, _ in run.operands():
        got = values_of(run("multiply_packed", run.blank, *map(exact.pack_fields, (a, b))))
        assert abs(got).max() < Q
        assert (got % Q == run.model.times(a, b)).all()


def check_multiply_add_packed(run: NtruPlus) -> None:
    for a, b, c in run.operands():
        got = run("multiply_add_packed", *map(exact.pack_fields, (a, b)), poly(c))
        assert got == exact.pack(run.model.times(a, b) + c)


def check_subtract_multiply_packed(run: NtruPlus) -> None:
    for a, b, c in run.operands("subtract_multiply_packed"):
        got = run("subtract_multiply_packed", poly(c), *map(exact.pack_fields, (a, b)))
        assert got.startswith(exact.pack(run.model.times(a - c, b)))


def check_note_norms(run: NtruPlus) -> None:
    for a in run.extremes(*run.takes("note_norms", "a")):
        _, got = run.norms(a)
        assert abs(got) < Q and got % Q == prod(map(int, run.model.norms(a))) % Q
    slots = np.arange(run.n) // run.model.d
    for slot in 0, 1, slots[-1] - 1, slots[-1]:
        assert run.norms(np.where(slots == slot, -5 * Q, run.model.one))[1] == 0


def check_divide_packed(run: NtruPlus) -> None:
    """The notes come from the least and the greatest values that are congruent to the divisor."""
    least, most = run.takes("note_norms", "a")
    for a, b, _ in run.operands():
        b = np.where(run.model.norms(b).repeat(run.model.d), b, run.model.one)
        for far, less in (most - (most - b) % Q, 0), (least + (b - least) % Q, Q):
            notes, norm = run.norms(far)
            inverse = pow(norm, Q - 2, Q) - less
            got = exact.unpack(
                run("divide_packed", notes, *map(exact.pack_fields, (a, b)), inverse)
            )
            assert got.max() < Q
            assert (run.model.times(got, b) == a % Q).all()


CHECKS = checks_in(globals())
committed = cache(NtruPlus)


@pytest.mark.parametrize(
    ("chosen", "name"), [(each, name) for each in KEMS for name in each.kernels], ids=str
)
def test_a_kernel_keeps_its_contract(chosen: Set, name: str) -> None:
    CHECKS[name](committed(chosen))


@pytest.mark.parametrize("name", CHECKS)
def test_a_lost_instruction_is_found(name: str, tmp_path: Path) -> None:
    chosen = SETS["ntruplus768"]
    faulty = without_first("mla|bic|usub16|mul|usada8|smlad", chosen, name, tmp_path)
    with pytest.raises(AssertionError):
        CHECKS[name](NtruPlus(chosen, faulty))


def test_too_few_reductions_fail_both_the_generator_and_the_check(
    monkeypatch: pytest.MonkeyPatch, tmp_path: Path
) -> None:
    monkeypatch.setattr(ntt, "ROOM", 4 * ntt.ROOM)
    with pytest.raises(AssertionError, match="can overflow"):
        assembly(RINGS[0])
    monkeypatch.setattr(modular, "fits_half", lambda bound: True)
    (tmp_path / "faulty.S").write_text(str(assembly(RINGS[0])), "utf-8")
    with pytest.raises(AssertionError):
        check_intt_lifted(NtruPlus(SETS["ntruplus768"], tmp_path / "faulty.S"))
