"""Rejection sampling against the model."""

import numpy as np
import pytest
from kernels import JUNK, assert_same
from model import hashed, pack, secret_coefficients

STATE_SIZE, SHAKE128_RATE, SHAKE256_RATE = 200, 168, 136
UNIFORM_CANDIDATES, SECRET_SLACK = SHAKE128_RATE // 3, 8


def blocks(kept, skipped, bits, size):
    """Random blocks, and blocks in which eight neighbours are kept or skipped in every way."""
    rng = np.random.default_rng(size)
    fields = 8 * size // bits
    ways = np.unpackbits(np.arange(256, dtype=np.uint8))
    masks = [np.zeros(fields), np.ones(fields), *np.resize(ways, (len(ways) // fields + 1, fields))]
    for mask in masks:
        yield pack(np.where(mask, rng.choice(kept, fields), rng.choice(skipped, fields)), bits)
    for _ in range(8):
        yield rng.bytes(size)


def state_of(kernels, block):
    """The rest of the state is made of candidates that would be kept."""
    return kernels.bytes(block.ljust(STATE_SIZE, b"\1"))


def test_sample_uniform(kernels, scheme):
    q = scheme.q
    kept, skipped = [0, 1, 2, q // 2, q - 2, q - 1, 2**23], [q, q + 1, 2**24 - 1]
    for block in blocks(kept, skipped, 24, SHAKE128_RATE):
        out, expected = kernels.blank(UNIFORM_CANDIDATES), scheme.uniform_candidates(block)
        assert kernels.call("sample_uniform", out, state_of(kernels, block)) == len(expected)
        assert_same(out[: len(expected)], expected)


def test_sample_secret(kernels, scheme):
    for block in blocks([0, 1, 2], [3], 2, SHAKE256_RATE):
        available = secret_coefficients(block)
        last = len(available)
        for wanted in {*range(10), max(last - 1, 0), last, last + 1, scheme.n}:
            out, expected = kernels.blank(scheme.n + SECRET_SLACK), available[:wanted]
            count = kernels.call("sample_secret", out, wanted, state_of(kernels, block))
            assert count == len(expected)
            assert_same(out[:count], expected)
            assert (out[wanted + SECRET_SLACK :] == JUNK).all()


@pytest.mark.keccak
def test_sample_challenge(kernels, scheme):
    """About one challenge in five draws a position twice, and so has to move a term."""
    for seed in range(100):
        c_tilde, positions = hashed(bytes([seed]), 32), kernels.blank(scheme.tau, np.uint16)
        signs = kernels.call("sample_challenge", positions, kernels.bytes(c_tilde))
        c = np.zeros(scheme.n, np.int64)
        c[positions] = 1 - 2 * (signs >> np.arange(scheme.tau) & 1)
        assert_same(c, scheme.challenge(c_tilde))
