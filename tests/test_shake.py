"""SHAKE against hashlib."""

import hashlib
import random
from itertools import product

import numpy as np
import pytest

from nccsign._backends import find_backend

pytestmark = pytest.mark.keccak

SHAKES = {168: hashlib.shake_128, 136: hashlib.shake_256}


def check(backend, rate, streams, in_size, out_size):
    library = find_backend(backend)
    rng = random.Random(in_size)
    inputs = [rng.randbytes(in_size) for _ in range(streams)]
    # Copies of exact size, for the sanitizers: a bytes object has a spare zero at its end.
    data = np.frombuffer(b"".join(inputs), np.uint8).copy()
    out = np.zeros(streams * out_size, np.uint8)
    pointer = library.ffi.from_buffer
    library.lib.nccsign_probe_shake(pointer(out), out_size, pointer(data), in_size, rate, streams)
    expected = b"".join(SHAKES[rate](each).digest(out_size) for each in inputs)
    assert out.tobytes() == expected, f"rate {rate}, {streams} of {in_size} to {out_size} bytes"


def around_blocks(rate):
    return [0, 1, *(blocks * rate + offset for blocks in (1, 2, 3) for offset in (-1, 0, 1))]


def test_every_input_length_up_to_two_blocks(backend):
    for rate in SHAKES:
        for size in range(2 * rate + 1):
            check(backend, rate, 1, size, 32)


def test_single_and_grouped_streams_around_block_boundaries(backend):
    most = find_backend(backend).lib.nccsign_probe_max_streams()
    assert most >= 2
    for rate, streams in product(SHAKES, range(1, most + 1)):
        for in_size, out_size in product(around_blocks(rate), repeat=2):
            check(backend, rate, streams, in_size, out_size)
