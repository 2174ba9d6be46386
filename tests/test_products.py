"""Products with the challenge against schoolbook multiplication."""

from functools import cache

import numpy as np
import pytest
from kernels import W_BOUND, assert_same, corners, within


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


def check_added_products(kernels, scheme, kernel, prepare, bound):
    starts = corners(scheme.n, -scheme.gamma1, scheme.gamma1)
    largest = 0
    for positions, signs, f, product in products(scheme, -bound, bound):
        operands = kernels.challenge_operand(positions, signs), prepare(f)
        for start in starts:
            assert_same(kernels.update(kernel, start, *operands), start + product)
        largest = max(largest, abs(product).max())
    assert largest == 2 * scheme.tau * bound, "the inputs reach the worst case"


@pytest.mark.parametrize("bound", [1, 2], ids=["sound", "weak"])
def test_add_secret_product(kernels, scheme, bound):
    check_added_products(kernels, scheme, "add_secret_product", kernels.secret_operand, bound)


@pytest.mark.parametrize("coefficient", [2, -2])
@pytest.mark.parametrize("signs", [0, 2**32 - 1], ids=["plus", "minus"])
def test_every_term_of_a_weak_product_is_four(kernels, scheme, coefficient, signs):
    """With tau = 32 the sum is 128, which a signed byte does not hold."""
    c = kernels.challenge_operand(1 + np.arange(scheme.tau), signs)
    s = kernels.secret_operand(np.full(scheme.n, coefficient))
    product = kernels.update("add_secret_product", np.zeros(scheme.n), c, s)
    # X^n = X^(n/2) - 1, so each term brings two coefficients of s to this one.
    assert product[scheme.n // 2] == (-2 if signs else 2) * coefficient * scheme.tau


def test_add_t0_product(kernels, scheme):
    check_added_products(kernels, scheme, "add_t0_product", kernels.t_operand, scheme.t0_max)


def test_recover_w(kernels, scheme):
    n, q = scheme.n, scheme.q
    a_hats, zs = corners(n, 0, q - 1), within(n, scheme.gamma1 + 1, corners)
    for i, (positions, signs, t1, product) in enumerate(products(scheme, 0, scheme.t1_max)):
        a_hat, z = a_hats[i // 4], zs[i % 5]
        operands = kernels.challenge_operand(positions, signs), kernels.t_operand(t1)
        w = kernels.update("recover_w", z, kernels.ordered(a_hat), *operands)
        assert abs(w).max() < W_BOUND * q
        assert_same(w % q, (scheme.times_a(a_hat, z) - (product << scheme.d)) % q)
