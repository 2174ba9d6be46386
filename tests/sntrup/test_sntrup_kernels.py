"""Each kernel against exact arithmetic, at the extremes of csrc/schemes/sntrup/kernels.h."""

import random

import numpy as np
import pytest
from kernels import assert_same, corners
from sntrup_model import centred, h

from tools.tables.sntrup.parameters import SETS
from tools.tables.sntrup.transforms import Transform


class Polynomials:
    """Calls kernels on polynomials, which C pads with zeros."""

    def __init__(self, kernels, scheme):
        self.kernels, self.p = kernels, scheme.p
        self.padded = kernels.sizes["force_short"][0] // 2

    def operand(self, a):
        return self.kernels.array(np.pad(a, (0, self.padded - self.p)), np.int16)

    def unpadded(self, a):
        assert not a[self.p :].any()
        return a[: self.p].astype(np.int64)

    def result(self, name, *arguments):
        return self.unpadded(self.kernels.fill(name, *arguments, dtype=np.int16))

    def packed(self, name, a):
        return self.kernels.fill(name, self.operand(a), dtype=np.uint8).tobytes()

    def unpacked(self, name, data):
        return self.result(name, self.kernels.bytes(data))

    def multiply(self, a, b):
        factor = self.kernels.fill("prepare", self.operand(a), dtype=np.int16)
        return self.result("multiply", factor, self.operand(b))


@pytest.fixture
def polys(kernels, scheme):
    return Polynomials(kernels, scheme)


def extremes(p, bound):
    """The corners, extremes in runs of the transforms' strides, and with random signs."""
    runs = [np.arange(p) // run % 2 for run in (8, 16, 48, 96)]
    scattered = np.random.default_rng(bound).integers(0, 2, (3, p))
    return corners(p, -bound, bound) + [np.where(s, bound, -bound) for s in (*runs, *scattered)]


def monomial(p, degree):
    return np.eye(1, p, degree, np.int64)[0]


def byte_strings(size):
    rng = random.Random(size)
    edges = [bytes(rng.choices(b"\x00\x01\x7f\x80\xfe\xff", k=size)) for _ in range(3)]
    return [bytes(size), b"\xff" * size, *edges, *(rng.randbytes(size) for _ in range(3))]


def test_products_with_either_factor_large(polys, scheme):
    p, q = scheme.p, scheme.q
    for large in extremes(p, scheme.half):
        for small in (*corners(p, -3, 3), 3 * np.sign(large[::-1]), monomial(p, p - 1)):
            expected = scheme.multiply(large, small, q)
            assert_same(polys.multiply(large, small), expected)
            assert_same(polys.multiply(small, large), expected)


def test_products_whose_signs_follow_the_transforms_weights(polys, scheme):
    """These come nearest to the vector code's tightest bound, and a ciphertext can hold one."""
    p, k = scheme.p, np.arange(scheme.p)
    (ring,) = (each for each in SETS if each.p == p)
    weights = np.array(Transform(ring, -(-p // 48)).matrices["evaluate"])
    small = corners(p, -3, 3)[-1]
    for coset in range(weights.shape[1]):
        large = scheme.half * np.sign(weights[k // 16 % 6, coset, k // 96])
        assert_same(polys.multiply(small, large), scheme.multiply(large, small, scheme.q))


def invertible(p):
    """Runs of zeros make delta large, and leave the steps' matrices as lopsided as they can be."""
    rng = np.random.default_rng(p)
    ends = (1, 47, 48, 49, 96, 192, 384, p // 2, p - 1)
    truncated = [np.where(np.arange(p) < end, rng.choice([-3, 3], p), 0) for end in ends]
    sparse = [monomial(p, 0) - monomial(p, degree) for degree in ends]
    return [*corners(p, -3, 3), *truncated, *(a[::-1] for a in truncated), *sparse]


def test_inverse_mod_q(kernels, polys, scheme):
    for a in invertible(scheme.p):
        memory = kernels.array(np.full(kernels.sizes["invert_mod_q"][2] // 2, -32768), np.int16)
        inverse = polys.result("invert_mod_q", polys.operand(a), memory)
        assert np.abs(inverse).max() <= scheme.half
        assert_same(scheme.multiply(a, inverse, scheme.q), monomial(scheme.p, 0))


def test_reduction_mod_3_of_every_value(polys, scheme):
    for start in range(1 - scheme.q, scheme.q, scheme.p):
        a = np.minimum(np.arange(scheme.p) + start, scheme.q - 1)
        assert_same(polys.result("reduce_mod3", polys.operand(a)), centred(a, 3))


def test_samplers(kernels, polys, scheme):
    thresholds = [
        k * 2**30 // 3 + step + top * 2**30 for k in (1, 2) for step in (0, 1) for top in range(4)
    ]
    ties = [0, 1, 2, 3, 2**31 - 1, 2**31, 2**32 - 4, 2**32 - 1]
    chosen = [np.resize(words, scheme.p).astype("<u4").tobytes() for words in (thresholds, ties)]
    for data in chosen + byte_strings(4 * scheme.p):
        small = kernels.fill("sample_small", kernels.bytes(data), dtype=np.int8)
        assert_same(small, scheme.small(data))
        assert_same(polys.unpacked("sample_short", data), scheme.short(data))


def test_only_the_right_weight_is_kept(kernels, polys, scheme):
    p, w, rng = scheme.p, scheme.w, np.random.default_rng(0)
    stand_in = (np.arange(p) < w).astype(np.int64)
    for weight in (0, w - 256, w - 1, w, w + 1, w + 256, p):
        at_the_top = np.where(np.arange(p) >= p - weight, rng.choice([-1, 1], p), 0)
        for r in (at_the_top, rng.permutation(at_the_top)):
            forced = kernels.update("force_short", polys.operand(r), dtype=np.int16)
            assert_same(polys.unpadded(forced), r if weight == w else stand_in)


def test_small_encoding(kernels, polys, scheme):
    for a in extremes(scheme.p, 1):
        assert polys.packed("pack_small", a) == scheme.pack_small(a)
    for data in byte_strings(kernels.sizes["pack_small"][0]):
        assert_same(polys.unpacked("unpack_small", data), scheme.unpack_small(data))


@pytest.mark.parametrize("encoding", ["public", "rounded"])
def test_mixed_radix_encodings(kernels, polys, scheme, encoding):
    pack, unpack = f"pack_{encoding}", f"unpack_{encoding}"
    every_value = centred(np.arange(8 * scheme.p), scheme.q).reshape(8, -1)
    packed = []
    for a in (*corners(scheme.p, -scheme.half, scheme.half), *every_value):
        packed.append(polys.packed(pack, a))
        assert packed[-1] == getattr(scheme, pack)(a)
    for data in packed + byte_strings(kernels.sizes[pack][0]):
        assert_same(polys.unpacked(unpack, data), getattr(scheme, unpack)(data))


def test_every_byte_of_the_ciphertexts_is_compared(kernels, parameter_set):
    """Changing a real ciphertext may change ct' anywhere, so this makes up both."""
    rng = random.Random(0)
    t, rho_hash = rng.randbytes(32), rng.randbytes(32)
    ct = rng.randbytes(parameter_set.ciphertext_size)

    def secret(expected):
        buffers = map(kernels.bytes, (b"\xff" + t + ct, expected, rho_hash))
        return kernels.fill("conclude", *buffers, dtype=np.uint8).tobytes()

    assert secret(ct) == h(1, t + ct)
    rejection = h(0, rho_hash + ct)
    for i in range(len(ct)):
        assert secret(ct[:i] + bytes([ct[i] ^ 1 << i % 8]) + ct[i + 1 :]) == rejection, i
