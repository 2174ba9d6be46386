"""The NTT kernels against the model, up to the bounds in csrc/schemes/sign/kernels.h."""

from itertools import product

import numpy as np
from kernels import INTT_BOUND, NTT_BOUND, assert_same, corners, within


def test_order_slots_is_a_permutation(kernels, scheme):
    slots = np.arange(scheme.n)
    assert_same(np.sort(kernels.ordered(slots)), slots)


def test_ntt(kernels, scheme):
    for f in within(scheme.n, scheme.q):
        f_hat = kernels.fill("ntt", kernels.array(f))
        assert abs(f_hat.astype(np.int64)).max() < NTT_BOUND * scheme.q
        assert_same(f_hat % scheme.q, kernels.ordered(scheme.ntt(f)))


def test_ntt_in_place(kernels, scheme):
    for f in map(kernels.array, within(scheme.n, scheme.q, corners)):
        apart = kernels.fill("ntt", f)
        kernels.call("ntt", f, f)
        assert_same(f, apart)


def test_intt(kernels, scheme):
    q, sources = scheme.q, kernels.ordered(np.arange(scheme.n))
    for f_hat in within(scheme.n, q):
        # A pattern strains different sums in the scheme's order of slots and in the backend's.
        for slots in (f_hat, f_hat[np.argsort(sources)]):
            f = kernels.update("intt", slots[sources])
            assert abs(f).max() < INTT_BOUND * q
            assert_same(f % q, scheme.intt(slots) * (2**32 % q) % q)


def test_the_stages_make_up_the_transforms(kernels, scheme):
    f = within(scheme.n, scheme.q, corners)[-1]
    forward, inverse = kernels.fill("ntt_stage", kernels.array(f), 0), kernels.array(f)
    stages = range(kernels.call("name_stage", kernels.blank(64, np.uint8), 0))
    for stage in stages[1:]:
        kernels.call("ntt_stage", forward, forward, stage)
    for stage in reversed(stages):
        kernels.call("intt_stage", inverse, stage)
    assert_same(forward, kernels.fill("ntt", kernels.array(f)))
    assert_same(inverse, kernels.update("intt", f))


def test_pointwise(kernels, scheme):
    n, q = scheme.n, scheme.q
    for f_hat, a_hat in product(within(n, NTT_BOUND * q, corners), within(n, q, corners)):
        result = kernels.update("pointwise", kernels.ordered(f_hat), kernels.ordered(a_hat))
        assert abs(result).max() < q
        expected = scheme.pointwise(f_hat, a_hat) * pow(2, -32, q) % q
        assert_same(result % q, kernels.ordered(expected))


def test_the_ring_product_equals_schoolbook(kernels, scheme):
    q, inputs = scheme.q, within(scheme.n, scheme.q, corners)
    for f, g in [*zip(inputs, inputs, strict=True), (inputs[0], inputs[-1])]:
        f_hat, g_hat = (kernels.fill("ntt", kernels.array(each)) for each in (f, g))
        result = kernels.update("intt", kernels.update("pointwise", f_hat, g_hat % q))
        assert_same(result % q, scheme.multiply(f, g) % q)
