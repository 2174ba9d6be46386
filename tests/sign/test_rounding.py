"""Rounding, hints and the norm check against the model."""

from itertools import product

import numpy as np
from kernels import INTT_BOUND, assert_same, corners, within
from model import pack


def polynomials(values, n):
    """`values` as rows of n, repeated to fill the last."""
    return np.resize(values, (-(-len(values) // n), n))


def around(points, reach=2):
    return np.add.outer(points, np.arange(-reach, reach + 1)).ravel()


def test_power2round(kernels, scheme):
    n, q, bound = scheme.n, scheme.q, INTT_BOUND * scheme.q
    steps = np.arange(scheme.t0_max, q, 2 * scheme.t0_max)
    wraps = around(q * np.arange(-INTT_BOUND, INTT_BOUND + 1), 3).clip(1 - bound, bound - 1)
    edges = polynomials(np.concatenate([wraps, around(steps, 1)]), n)
    secrets = [*corners(n, -2, 2), *(np.full(n, s) for s in (-1, 0, 1))]
    for a_s1, s2 in product([*within(n, bound, corners), *edges], secrets):
        t1, t0 = kernels.blank(n), kernels.array(a_s1)
        kernels.call("power2round", t1, t0, kernels.array(s2))
        expected_t1, expected_t0 = scheme.power2round(a_s1, s2)
        assert_same(t1, expected_t1)
        assert_same(t0, expected_t0)


def test_decompose_for_every_value_below_q(kernels, scheme):
    n = scheme.n
    batch = 64 * n  # Stays in the cache.
    for start in range(0, scheme.q, batch):
        r = np.arange(start, start + batch, dtype=np.int32).clip(max=scheme.q - 1)
        r1, r0 = scheme.decompose(r)
        w1 = np.empty(batch, np.uint8)
        for row in zip(w1.reshape(-1, n), r.reshape(-1, n), strict=True):
            kernels.call("decompose", *row)
        assert_same(w1, r1)
        assert_same(r, r0)


def test_decompose_reduces_first(kernels, scheme):
    n, q, bound = scheme.n, scheme.q, INTT_BOUND * scheme.q
    steps = around(scheme.gamma2 * np.array([0, 1, scheme.m, scheme.m + 1, 2 * scheme.m - 1]))
    edges = np.add.outer(q * np.arange(-INTT_BOUND, INTT_BOUND), steps).ravel()
    for w in [*within(n, bound, corners), *polynomials(edges.clip(1 - bound, bound - 1), n)]:
        w1, w0 = kernels.blank(n, np.uint8), kernels.array(w)
        kernels.call("decompose", w1, w0)
        r1, r0 = scheme.decompose(w % q)
        assert_same(w1, r1)
        assert_same(w0, r0)


def test_use_hints_for_every_value_with_and_without_a_hint(kernels, scheme):
    halves = np.arange(scheme.n) // 3 % (2 * scheme.m)
    for hints in corners(scheme.n, 0, 1):
        moved = kernels.array(halves, np.uint8)
        kernels.call("use_hints", moved, kernels.bytes(pack(hints, 1)))
        expected = pack(scheme.use_hints(hints, halves // 2, halves % 2), scheme.w1_bits)
        assert kernels.fill("pack_halves", moved, dtype=np.uint8).tobytes() == expected


def test_make_hints(kernels, scheme):
    n, gamma2 = scheme.n, scheme.gamma2
    edges = np.resize(around([-gamma2, 0, gamma2]), n)  # A period of 15 visits every lane.
    for v, w1 in product([*within(n, 2 * gamma2, corners), edges], corners(n, 0, scheme.m - 1)):
        hints, expected = kernels.blank(n // 8, np.uint8), scheme.make_hints(v, w1)
        weight = kernels.call("make_hints", hints, kernels.array(v), kernels.array(w1, np.uint8))
        assert (weight, hints.tobytes()) == (expected.sum(), pack(expected, 1))


def test_reaches(kernels, scheme):
    for bound in (1, 2, 3, scheme.gamma2 - scheme.beta, scheme.gamma1 - scheme.beta, 2**30 - 1):
        for limit in (bound, bound + 1, 2**30):
            for f in within(scheme.n, limit, corners):
                assert kernels.call("reaches", kernels.array(f), bound) == (abs(f).max() >= bound)


def test_reaches_sees_each_coefficient(kernels, scheme):
    bound = scheme.gamma1 - scheme.beta
    f = np.zeros(scheme.n, np.int32)
    for i, value in product(range(scheme.n), (bound, -bound)):
        f[i] = value
        assert kernels.call("reaches", f, bound) == 1, i
        f[i] = 0
