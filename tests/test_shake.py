"""The sponge against hashlib."""

import hashlib
import random
from itertools import product

import numpy as np
import pytest

from nccsign._backends import find_backend

pytestmark = pytest.mark.keccak

# In the order of csrc/probe.h.
FUNCTIONS = SHAKE128, SHAKE256, SHA3_256 = range(3)
ONE_BY_ONE, ALL_TOGETHER, CARRIED = range(3)
RATES = {SHAKE128: 168, SHAKE256: 136, SHA3_256: 136}
EXPECTED = {
    SHAKE128: lambda data, size: hashlib.shake_128(data).digest(size),
    SHAKE256: lambda data, size: hashlib.shake_256(data).digest(size),
    SHA3_256: lambda data, size: hashlib.sha3_256(data).digest(),
}


def check(backend, function, in_size, out_size, streams=1, growth=0, sharing=ONE_BY_ONE):
    library = find_backend(backend)
    rng = random.Random(in_size)
    inputs = [rng.randbytes(in_size + i * growth) for i in range(streams)]
    # Copies of exact size, for the sanitizers: a bytes object has a spare zero at its end.
    data = np.frombuffer(b"".join(inputs), np.uint8).copy()
    out = np.zeros(streams * out_size, np.uint8)
    out_at, data_at = map(library.ffi.from_buffer, (out, data))
    library.lib.nccsign_probe_hash(
        out_at, out_size, data_at, in_size, growth, function, streams, sharing
    )
    expected = b"".join(EXPECTED[function](each, out_size) for each in inputs)
    assert out.tobytes() == expected, (function, in_size, out_size, streams, growth)


def around_blocks(rate):
    return [0, 1, *(blocks * rate + offset for blocks in (1, 2, 3) for offset in (-1, 0, 1))]


def test_every_input_length_up_to_two_blocks(backend):
    for function in FUNCTIONS:
        for size in range(2 * RATES[function] + 1):
            check(backend, function, size, 32)


@pytest.mark.parametrize("sharing", [ONE_BY_ONE, ALL_TOGETHER, CARRIED])
def test_streams_around_block_boundaries(backend, sharing):
    for function, streams in product((SHAKE128, SHAKE256), (1, 2, 3, 4)):
        for in_size, out_size in product(around_blocks(RATES[function]), repeat=2):
            check(backend, function, in_size, out_size, streams, sharing=sharing)


@pytest.mark.parametrize("sharing", [ALL_TOGETHER, CARRIED])
def test_more_streams_than_lanes_that_end_at_different_times(backend, sharing):
    for streams, growth, out_size in product(range(2, 13), (1, 68, 136, 300), (32, 137, 2000)):
        check(backend, SHAKE256, 130, out_size, streams, growth, sharing)
