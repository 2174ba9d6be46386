"""Products with a and with the challenge against schoolbook multiplication."""

from functools import cache

import numpy as np
import pytest
from kernels import A_BOUND, INTT_BOUND, assert_same, corners, within


def challenges(scheme):
    """(positions, signs): crowded at each end and at the ring's fold, and scattered."""
    n, tau = scheme.n, scheme.tau
    rng, run = np.random.default_rng(n), np.arange(tau)
    return [
        (run, 0),
        (n - 1 - run, 2**32 - 1),
        (n // 2 - tau // 2 + run, 0x55555555),
        (rng.choice(n, tau, replace=False), int(rng.integers(2**32))),
    ]


@cache
def products(scheme, low, high):
    """(positions, signs, f, c f) for every challenge and corner. Backends share the work."""
    cases = []
    for positions, signs in challenges(scheme):
        c = np.zeros(scheme.n, np.int64)
        c[positions] = 1 - 2 * (signs >> np.arange(scheme.tau) & 1)
        cases += [
            (positions, signs, f, scheme.multiply(c, f)) for f in corners(scheme.n, low, high)
        ]
    return cases


def check_added_products(kernels, scheme, kernel, prepare, bound, most, *more):
    starts = corners(scheme.n, -most, most)
    largest = 0
    for positions, signs, f, product in products(scheme, -bound, bound):
        operands = kernels.challenge_operand(positions, signs), prepare(f)
        for start in starts:
            assert_same(kernels.update(kernel, start, *operands, *more), start + product)
        largest = max(largest, abs(product).max())
    assert largest == 2 * scheme.tau * bound, "the inputs reach the worst case"


@pytest.mark.parametrize("bound", [1, 2], ids=["sound", "weak"])
def test_add_secret_product(kernels, scheme, bound):
    prepare = kernels.secret_operand
    check_added_products(kernels, scheme, "add_secret_product", prepare, bound, scheme.gamma1, 1)


@pytest.mark.parametrize("coefficient", [2, -2])
@pytest.mark.parametrize("signs", [0, 2**32 - 1], ids=["plus", "minus"])
def test_every_term_of_a_weak_product_is_four(kernels, scheme, coefficient, signs):
    """With tau = 32 the sum is 128, which a signed byte does not hold."""
    c = kernels.challenge_operand(1 + np.arange(scheme.tau), signs)
    s = kernels.secret_operand(np.full(scheme.n, coefficient))
    product = kernels.update("add_secret_product", np.zeros(scheme.n), c, s, 1)
    # X^n = X^(n/2) - 1, so each term brings two coefficients of s to this one.
    assert product[scheme.n // 2] == (-2 if signs else 2) * coefficient * scheme.tau


def test_add_secret_product_checks_each_coefficient_of_the_sum(kernels, scheme):
    n, bound = scheme.n, scheme.gamma2 - scheme.beta
    positions, signs, s, product = products(scheme, -1, 1)[-1]
    operands = kernels.challenge_operand(positions, signs), kernels.secret_operand(s)
    inside = kernels.array(np.where(np.arange(n) % 3, bound - 1, 1 - bound) - product)
    assert kernels.call("add_secret_product", inside.copy(), *operands, bound) == 0
    for i in range(n):
        f = inside.copy()
        f[i] += np.sign(f[i])
        assert kernels.call("add_secret_product", f, *operands, bound) == 1, i


def test_add_t0_product(kernels, scheme):
    check_added_products(
        kernels, scheme, "add_t0_product", kernels.t_operand, scheme.t0_max, scheme.gamma2 - 1
    )


def every_z(scheme):
    """The corners of what a field can hold, and of what a signature may."""
    n, gamma1, allowed = scheme.n, scheme.gamma1, scheme.gamma1 - scheme.beta - 1
    return [*corners(n, 1 - gamma1, gamma1), *corners(n, -allowed, allowed)]


def test_prepare_a_keeps_its_bound(kernels, scheme):
    for slots in within(scheme.n, scheme.q, corners):
        assert abs(kernels.a_operand(slots)).max() < A_BOUND * scheme.q


def test_times_a(kernels, scheme):
    n, q = scheme.n, scheme.q
    for a_hat, z in zip(corners(n, 0, q - 1) * 2, every_z(scheme), strict=True):
        w = kernels.fill("times_a", kernels.packed_z(scheme, z), kernels.a_operand(a_hat))
        assert abs(w).max() < INTT_BOUND * q
        assert_same(w % q, scheme.times_a(a_hat, z) % q)


def test_each_coefficient_of_z_is_checked(kernels, scheme):
    n, bits, bound = scheme.n, scheme.z_bits, scheme.gamma1 - scheme.beta
    zero, halves = np.zeros(n, np.int32), kernels.blank(n, np.uint8)
    a_hat = kernels.a_operand(zero)
    operands = kernels.challenge_operand(*challenges(scheme)[0]), kernels.t_operand(zero)
    packed = kernels.packed_z(scheme, zero).tobytes()
    for i in range(n):
        fields = int.from_bytes(packed, "little") + ((-1) ** (i + i // 8) * bound << i * bits)
        z = kernels.bytes(fields.to_bytes(len(packed), "little"))
        assert kernels.call("recover_w1", halves, z, a_hat, *operands) == 1, i


def halves_of(scheme, w):
    r1, r0 = scheme.decompose(w % scheme.q)
    return 2 * r1 + (r0 > 0)


def test_recover_w1(kernels, scheme):
    a_hats, zs = corners(scheme.n, 0, scheme.q - 1), every_z(scheme)
    for i, (positions, signs, t1, product) in enumerate(products(scheme, 0, scheme.t1_max)):
        a_hat, z, halves = a_hats[i // 4], zs[i % 10], kernels.blank(scheme.n, np.uint8)
        operands = kernels.challenge_operand(positions, signs), kernels.t_operand(t1)
        inputs = kernels.packed_z(scheme, z), kernels.a_operand(a_hat), *operands
        too_large = kernels.call("recover_w1", halves, *inputs)
        assert too_large == (abs(z).max() >= scheme.gamma1 - scheme.beta)
        assert_same(halves, halves_of(scheme, scheme.times_a(a_hat, z) - (product << scheme.d)))


def test_recover_w1_on_both_sides_of_every_edge(kernels, scheme):
    """With z = 1 and t1 = 0 it decomposes a. Between two edges the quotient cannot fall."""
    n, zero = scheme.n, np.zeros(scheme.n, np.int64)
    edges = np.add.outer(scheme.gamma2 * np.arange(2 * scheme.m + 1), np.arange(-2, 3))
    a = np.resize(edges.ravel() % scheme.q, n)
    z = kernels.packed_z(scheme, (np.arange(n) == 0).astype(np.int64))
    operands = kernels.challenge_operand(*challenges(scheme)[0]), kernels.t_operand(zero)
    halves = kernels.fill(
        "recover_w1", z, kernels.a_operand(scheme.ntt(a)), *operands, dtype=np.uint8
    )
    assert_same(halves, halves_of(scheme, a))
