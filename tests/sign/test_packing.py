"""Bit packing against the model, over the whole range of each field."""

import numpy as np
import pytest
from kernels import assert_same, corners
from model import pack


def cases(scheme, name):
    """Polynomials, each with its encoding."""
    bits, top = {
        "z": (scheme.z_bits, scheme.gamma1),
        "w1": (scheme.w1_bits, None),
        "t1": (scheme.t1_bits, None),
        "t0": (scheme.d, scheme.t0_max),
        "s": (3, 1),
    }[name]
    for fields in corners(scheme.n, 0, 2**bits - 1):
        yield fields if top is None else top - fields, pack(fields, bits)


@pytest.mark.parametrize("name", ["z", "w1", "t1", "t0", "s"])
def test_pack(kernels, scheme, name):
    for f, encoded in cases(scheme, name):
        values = kernels.array(f, np.uint8 if name == "w1" else np.int32)
        out = kernels.fill(f"pack_{name}", values, dtype=np.uint8)
        assert out.tobytes() == encoded


@pytest.mark.parametrize("name", ["z", "t1", "s"])
def test_unpack(kernels, scheme, name):
    for f, encoded in cases(scheme, name):
        assert_same(kernels.fill(f"unpack_{name}", kernels.bytes(encoded)), f)
