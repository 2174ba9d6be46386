"""NCC-Sign's assembly against the tests' exact model, at the extremes of each contract."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, cached_property
from importlib import import_module
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from checks.m4.kernels import Aligned, Array, Kernels, checks_in, without_first
from checks.prove.m4.sets import SETS, Set
from tools.m4_cost.firmware import link
from tools.m4_cost.machine import Machine

exact = import_module("model")
SIGNATURES = [each for each in SETS.values() if each.scheme == "sign"]
INT16_MAX, JUNK = 2**15 - 1, 0x55555555
Terms = list[tuple[int, int]]  # Each has its position and its sign.


def words(values: Array) -> Aligned:
    return Aligned(np.asarray(values).astype("<i4").tobytes())


def values_of(data: bytes) -> Array:
    return np.frombuffer(data, "<i4").astype(np.int64)


class Signing(Kernels):
    def __init__(self, chosen: Set, source: Path | None = None) -> None:
        super().__init__(chosen, source)
        self.model = exact.SCHEMES[f"NCC-Sign-{chosen.suffix}"]
        self.q, self.degree = self.model.q, self.n // len(self.model.exponents[-1])
        self.candidates, self.window = map(
            chosen.constants.__getitem__, ("UNIFORM_CANDIDATES", "WINDOW")
        )

    @cached_property
    def scales(self) -> Array:
        """What to_slots multiplies each slot by, as it shows on the polynomial 1."""
        ones = values_of(self("to_slots", words(np.arange(self.n) == 0)))[:: self.degree] % self.q
        assert ones.all()
        return ones.repeat(self.degree)

    def blocks(self) -> Iterator[tuple[Aligned, Array]]:
        """With the candidates to keep. Each edge comes alone, and then beside the others."""
        edges = np.array([0, 1, self.q - 1, self.q, 2**23, 2**23 + 1, 2**24 - 1])
        alone = (np.full(self.candidates, each) for each in edges)
        mixed = (self.random.choice(edges, self.candidates) for _ in range(30))
        plain = (self.random.integers(2**24, size=self.candidates) for _ in range(10))
        for fields in *alone, *mixed, *plain:
            below_q = self.model.uniform_candidates(block := exact.pack(fields, 24))
            yield Aligned(block), below_q[below_q != 0]

    def terms(self, signs: list[int]) -> Iterator[Terms]:
        """Near each place where the ring wraps, and at every bit of a byte."""
        n = self.n
        for start in 0, n // 2 - 7, n - len(signs):
            yield list(enumerate(signs, start))
        positions = self.random.choice(n // 2, len(signs), replace=False) + n // 4
        yield list(zip(map(int, positions), signs, strict=True))

    def assert_windows(self, kind: str, fields: Array, bits: int, scale: int, terms: Terms) -> None:
        """On all the chunks for which each term has fields."""
        n, positions = self.n, [position for position, _ in terms]
        first, end = -(-max(positions) // self.window), (min(positions) + n) // self.window
        sums = np.zeros(2 * n, np.int64)
        table = values_of(
            self.machine.get(self.machine.symbols[f"{self.prefix}{kind}_readers"], 64)
        )
        rows = []
        for position, sign in terms:
            sums[position : position + n] += sign * fields
            offset, phase = divmod(-position * bits, 8)
            rows += [table[2 * phase + (sign < 0)], offset]
        sums[: first * self.window] = sums[end * self.window :] = 0
        assert (sums == sums.astype(np.int16)).all()
        low, high, top = np.split(sums * scale, [n, n + n // 2])
        f = self.random.choice(self.takes(f"{kind}_windows", "f"), n)
        inputs = exact.pack(fields % 2**bits, bits), words([*rows, JUNK, JUNK]), len(terms)
        got = values_of(self(f"{kind}_windows", words(f), *inputs, first, end))
        assert (got == f + low + np.concatenate([-high - top, high])).all()


def check_to_slots(run: Signing) -> None:
    for f in run.extremes(*run.takes("to_slots", "f")):
        got = values_of(run("to_slots", words(f)))
        run.assert_gives("to_slots", "f", got)
        assert not ((got - run.scales * run.model.ntt(f)) % run.q).any()


def check_from_slots(run: Signing) -> None:
    for f in run.extremes(*run.takes("from_slots", "f")):
        got = values_of(run("from_slots", words(f)))
        run.assert_gives("from_slots", "f", got)
        assert not ((run.scales * run.model.ntt(got) - (f << 32)) % run.q).any()


def check_multiply_slots(run: Signing) -> None:
    n, step = run.n, 3 if run.degree == 3 else 4
    least, most = run.takes("multiply_slots", "a_hat")
    operands = [
        np.full(n, most),
        run.random.choice([least, most], n),
        run.random.integers(most, size=n),
    ]
    spans = [(0, n), (0, step), (n - step, step), (5 * step, 14 * step)]
    for i, f in enumerate(run.extremes(*run.takes("multiply_slots", "f_hat"))):
        for a, (first, count) in zip(operands, [(0, n), spans[i % 4], (0, n)], strict=True):
            part = np.arange(first, first + count)
            got = values_of(run("multiply_slots", words(f), words(a[part]), first, count))
            run.assert_gives("multiply_slots", "f_hat", got[part])
            assert not (((got[part] << 32) - run.model.pointwise(a, f)[part]) % run.q).any()
            assert (np.delete(got - f, part) == 0).all()


def check_keep_uniform(run: Signing) -> None:
    for block, kept in run.blocks():
        got = values_of(run("keep_uniform", words([JUNK] * run.candidates), block))
        assert list(got[: run.result]) == list(kept)
        run.assert_gives("keep_uniform", "out", kept)


def check_multiply_by_block(run: Signing) -> None:
    for block, kept in run.blocks():
        f = run.random.choice(run.takes("multiply_by_block", "f_hat"), run.candidates + 1)
        got, rest = np.split(values_of(run("multiply_by_block", words(f), block)), [len(kept)])
        assert run.result == len(kept) and (rest == f[len(kept) :]).all()
        run.assert_gives("multiply_by_block", "f_hat", got)
        assert not (((got << 32) - kept * f[: len(kept)]) % run.q).any()


def check_t1_windows(run: Signing) -> None:
    """As many of the greatest t1 as fit, of either sign and of both; and fields of all ones."""
    bits, scale = run.model.t1_bits, -(1 << run.model.d)
    for most in run.model.t1_max, 2**bits - 1:
        limit = INT16_MAX // most
        patterns = np.full(run.n, most), run.random.choice([0, most], run.n)
        for signs in [1], [-1], [1] * limit, [-1] * limit, [1] * limit + [-1] * limit:
            for terms in run.terms(signs):
                for fields in *patterns, run.random.integers(most + 1, size=run.n):
                    run.assert_windows("t1", fields, bits, scale, terms)


def check_secret_windows(run: Signing) -> None:
    for count, sign in product((1, 7, 31), (1, -1)):
        most = INT16_MAX // count
        for terms in run.terms([sign] * count):
            for fields in np.full(run.n, most), run.random.choice([-most, most], run.n):
                run.assert_windows("secret", fields, 16, 1, terms)
    run.assert_windows("secret", np.full(run.n, -(2**15)), 16, 1, [(0, 1)])


def check_unpack_short_z(run: Signing) -> None:
    gamma1, most = run.model.gamma1, run.model.gamma1 - run.model.beta - 1

    def unpacked(z: Array) -> Array:
        packed = exact.pack(gamma1 - z, run.model.z_bits)
        return values_of(run("unpack_short_z", words([JUNK] * run.n), packed))

    for z in run.extremes(-most, most):
        assert (unpacked(z) == z).all() and run.result == 1
        run.assert_gives("unpack_short_z", "z", z)
    for i in *range(8), *range(run.n - 8, run.n):
        for wrong, others in product((most + 1, -most - 1, gamma1, 1 - gamma1), (-most, most)):
            unpacked(np.where(np.arange(run.n) == i, wrong, others))
            assert run.result == 0


def check_pack_high_bits(run: Signing) -> None:
    """Both sides of every edge of w1, at every multiple of q that a word holds."""
    (least, most), model = run.takes("pack_high_bits", "w"), run.model
    edges = model.gamma2 * np.arange(1, 2 * model.m, 2)
    residues = np.concatenate([edges - 1, edges, edges + 1, [0, run.q - 1, 1]])
    multiples = run.q * np.arange(least // run.q, most // run.q + 1)
    values = np.add.outer(multiples, residues).ravel().clip(least, most)
    for w in np.resize(values, (len(values) // run.n + 1, run.n)):
        wanted = exact.pack(model.decompose(w % run.q)[0], model.w1_bits)
        assert run("pack_high_bits", words(w)).startswith(wanted)


CHECKS = checks_in(globals())
committed = cache(Signing)


@pytest.mark.parametrize(
    ("chosen", "name"), [(each, name) for each in SIGNATURES for name in each.kernels], ids=str
)
def test_a_kernel_keeps_its_contract(chosen: Set, name: str) -> None:
    CHECKS[name](committed(chosen))


def assert_t1_products(chosen: Set, most: int) -> None:
    """The C that calls t1_windows must keep each sum within 16 bits, whatever the signs."""
    flags = f"-DSET_{str(chosen).upper()}=", f"-DSCHEME=nccsign_{chosen}", "-Wno-unused-function"
    machine = Machine(link(["checks/m4/t1_product.c", chosen.path], ["t1_product"], flags))
    run = committed(chosen)
    model, tau = run.model, run.model.tau
    runs = (np.arange(tau) // length % 2 * 2 - 1 for length in (1, 8, 9, 16, tau))
    for signs, t1 in product(runs, (np.full(run.n, most), run.random.choice([0, most], run.n))):
        for terms in *run.terms(list(signs)), *run.terms(list(-signs)):
            c = np.zeros(run.n, np.int64)
            c[[position for position, _ in terms]] = [sign for _, sign in terms]
            listed = np.array([2 * at + (sign < 0) for at, sign in sorted(terms)], "<u2").tobytes()
            machine.free_buffers()
            w, *inputs = map(machine.put, (bytes(4 * run.n), listed, exact.pack(t1, model.t1_bits)))
            machine.call("t1_product", w, *inputs)
            got = values_of(machine.get(w, 4 * run.n))
            assert (got == -model.multiply(c, t1) << model.d).all()


@pytest.mark.parametrize("chosen", SIGNATURES, ids=str)
def test_any_challenge_multiplies_the_greatest_t1(chosen: Set) -> None:
    assert_t1_products(chosen, chosen.constants["T1_MAX"])


def test_a_t1_out_of_range_overflows_those_sums() -> None:
    with pytest.raises(AssertionError):
        assert_t1_products(SETS["sign1"], 4095)


# The mls is from_slots' one reduction, which only extreme inputs need.
LOSSES = {
    "to_slots": "smlal",
    "from_slots": "mls",
    "multiply_slots": "smlal",
    "keep_uniform": "bfi",
    "multiply_by_block": "cbz",
    "t1_windows": "vstr",
    "secret_windows": "usub16",
    "unpack_short_z": "bhs.n",
    "pack_high_bits": "smmla",
}


@pytest.mark.parametrize("name", CHECKS)
def test_a_lost_instruction_is_found(name: str, tmp_path: Path) -> None:
    chosen = SETS["sign1"]
    with pytest.raises(AssertionError):
        CHECKS[name](Signing(chosen, without_first(LOSSES[name], chosen, name, tmp_path)))
