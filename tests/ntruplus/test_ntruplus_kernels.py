"""Each kernel of NTRU+ against exact arithmetic, at the extremes of its bounds."""

from itertools import product

import numpy as np
import pytest
from kernels import assert_same, corners, patterns, within
from ntruplus_kernels import FIELD_BOUND, NTT_BOUND, PRODUCT_BOUND
from ntruplus_model import Q, bytes_of, cbd, centred, pack, pack_fields


def assert_congruent(actual, expected, bound):
    assert_same(actual % Q, expected % Q)
    assert np.abs(actual).max() < bound


def every_value(n, low, high):
    """Polynomials that between them hold each value from low to high."""
    values = np.arange(low, high + 1)
    return np.resize(values, (-(-len(values) // n), n))


def worst_signs(model, slot):
    """Trits whose terms all push one slot's first value the same way."""
    powers = [centred(pow(int(model.roots[slot]), i, Q)) for i in range(model.n // model.d)]
    return np.repeat(np.sign(powers), model.d)


def test_the_model_has_the_documented_order(model):
    expected = {768: (2057, 2681, 2459), 864: (220, 1858, 2976), 1152: (2598, 779, 1537)}
    assert tuple(model.ntt(np.arange(model.n))[[0, 1, -1]]) == expected[model.n]


def test_pack_takes_every_value(kernels, model):
    for values in every_value(model.n, -(2**15), 2**15 - 1):
        assert kernels.fill("pack", kernels.slots(values), dtype=np.uint8).tobytes() == pack(values)


def test_unpack_reads_every_field(kernels, model):
    for values in (*every_value(model.n, 0, FIELD_BOUND - 1), *corners(model.n, 0, Q - 1)):
        poly = kernels.blank(model.n, np.int16)
        assert kernels.call("unpack", poly, kernels.bytes(pack_fields(values))) == (
            max(values) >= Q
        )
        assert_same(kernels.as_slots(poly), values)


@pytest.mark.parametrize(("name", "scale"), [("ntt", 1), ("ntt_tripled", 3)])
def test_ntt(kernels, model, name, scale):
    extremes = [*patterns(model.n, -1, 1), *(worst_signs(model, slot) for slot in (0, 77, -1))]
    inputs = [bytes_of(a == 1) + bytes_of(a == -1) for a in extremes]
    for data in (*inputs, b"\xff" * (model.n // 4), np.random.default_rng(0).bytes(model.n // 4)):
        actual = kernels.as_slots(kernels.output(name, kernels.trits(data)))
        assert_congruent(actual, model.ntt(scale * cbd(data)), NTT_BOUND - 1)


def test_intt(kernels, model):
    for values in (*within(model.n, FIELD_BOUND), *patterns(model.n, 0, Q - 1)):
        actual = kernels.as_coefficients(kernels.result("intt", kernels.slots(values)))
        assert_same(model.ntt(actual), values % Q)
        assert np.abs(actual).max() < PRODUCT_BOUND


@pytest.mark.parametrize("value", [3413, -3413, 3868, -3868])
def test_intt_reduces_the_sums_of_whole_rows(kernels, model, value):
    """A rough reduction leaves eight of these near q, so 12 such results would overflow a lane."""
    values = np.full(model.n, value)
    actual = kernels.as_coefficients(kernels.result("intt", kernels.slots(values)))
    assert_same(model.ntt(actual), values % Q)


def test_reduce_mod3_takes_every_value(kernels, model):
    values = every_value(model.n, 1 - PRODUCT_BOUND, PRODUCT_BOUND - 1)
    for a in (*values, *within(model.n, PRODUCT_BOUND, corners)):
        assert_same(cbd(kernels.reduce_mod3(kernels.coefficients(a))), centred(centred(a), 3))


def test_is_not_tripled_sees_each_position_and_value(kernels, model):
    allowed = [a for a in range(1 - PRODUCT_BOUND, PRODUCT_BOUND) if centred(a) in (-3, 0, 3)]
    sound = kernels.array(np.resize(allowed, model.n), np.int16)
    near = [k * Q + step for k in (-1, 0, 1) for step in (*range(-9, 10), Q // 2, Q // 2 + 1)]
    wrong = [1 - PRODUCT_BOUND, PRODUCT_BOUND - 1, *(a for a in near if a not in allowed)]
    assert kernels.call("is_not_tripled", sound) == 0
    for position, value in enumerate(np.resize(wrong, model.n)):
        changed = sound.copy()
        changed[position] = value
        assert kernels.call("is_not_tripled", changed) == 1, (position, value)


@pytest.mark.parametrize("constant", [-1, 1])
def test_add_constant(kernels, model, constant):
    for a in within(model.n, NTT_BOUND - 1, corners):
        actual = kernels.as_slots(kernels.result("add_constant", kernels.slots(a), constant))
        assert_same(actual, a + constant * model.one)


def test_differ_mod_q_sees_each_position(kernels, model):
    rng = np.random.default_rng(1)
    for a in within(model.n, PRODUCT_BOUND, corners):
        for b in (a % Q + 5 * Q, -(-a % Q) - 5 * Q, a + Q * rng.integers(-3, 4, model.n)):
            assert kernels.call("differ_mod_q", kernels.slots(a), kernels.slots(b)) == 0
    a, b = kernels.slots(a), kernels.slots(b)
    # The smallest changes, and those that come nearest to a multiple of q modulo 2^16.
    steps = [-1, 1, 2**16 % Q, -(2**16 % Q), 256, Q - 1, 1 - Q]
    for position, step in enumerate(np.resize(steps, model.n)):
        changed = b.copy()
        changed[position] += step
        assert kernels.call("differ_mod_q", a, changed) == 1, (position, step)


def factors(n):
    """Extreme inputs of prepare, and those that it turns into extreme terms."""
    half = Q // 2 * pow(2**16, -1, Q) % Q + 5 * Q
    return [*within(n, NTT_BOUND, corners), *corners(n, -half, half)[:3]]


def test_products(kernels, model):
    small, large = (within(model.n, bound, corners) for bound in (FIELD_BOUND, NTT_BOUND))
    for factor in factors(model.n):
        m = kernels.multiplier(factor)
        for a, b in zip(small, [large[i] for i in (1, 0, 3, 2, 4)], strict=True):
            at, bt = kernels.slots(a), kernels.slots(b)
            actual = kernels.as_slots(kernels.output("multiply", at, m))
            assert_congruent(actual, model.times(a, factor), Q)
            actual = kernels.as_slots(kernels.result("subtract_multiply", at, bt, m))
            assert_congruent(actual, model.times(a - b, factor), PRODUCT_BOUND)
            actual = kernels.as_slots(kernels.result("multiply_add", bt, m, bt))
            assert_congruent(actual, model.times(b, factor) + b, PRODUCT_BOUND + NTT_BOUND)


def invertible(model, a):
    """`a`, but for 1 in place of each slot that has no inverse."""
    return np.where(np.repeat(model.norms(a), model.d) == 0, model.one, a)


def extreme_divisors(model):
    """Every choice of signs within a slot, and random values."""
    signs = np.array(list(product((-1, 1), repeat=model.d)))
    shapes = [np.resize(np.roll(signs, turn, axis=0), model.n) for turn in (0, 1, 5)]
    inputs = [*((NTT_BOUND - 1) * each for each in shapes), *within(model.n, NTT_BOUND, corners)]
    return [invertible(model, a) for a in inputs]


def test_invert(kernels, model):
    for a in extreme_divisors(model):
        divisor, has_inverse = kernels.divisor(a)
        inverse = kernels.as_slots(kernels.result("invert", divisor))
        assert has_inverse == 1
        assert_same(model.times(a, inverse), model.one)
        assert np.abs(inverse).max() < PRODUCT_BOUND


def test_divide_both_ways(kernels, model):
    for f, g in product(extreme_divisors(model), repeat=2):
        over_f, over_g = kernels.divisor(f)[0], kernels.divisor(g)[0]
        kernels.call("divide_both_ways", over_f, over_g)
        for quotient, divisor, numerator in ((over_f, f, g), (over_g, g, f)):
            assert_same(model.times(kernels.as_slots(quotient), divisor), numerator % Q)
            assert np.abs(quotient[: model.n]).max() < PRODUCT_BOUND


def test_find_norms_sees_each_slot(kernels, model):
    sound = extreme_divisors(model)[-1]
    for slot, w in enumerate(model.roots):
        singular = [5 * Q, -Q, 0, Q][: model.d]
        # Where w is a square s^2, X^2 - s divides X^4 - w: not zero, and yet with no inverse.
        if model.d == 4 and len(s := np.flatnonzero(np.arange(Q) ** 2 % Q == w)):
            singular = [-s[0], 0, 1, 0]
        a = sound.copy()
        a[model.d * slot : model.d * (slot + 1)] = singular
        assert kernels.divisor(a)[1] == 0, slot
