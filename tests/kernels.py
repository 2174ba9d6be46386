"""Calling the kernels of csrc/probe.h on arrays, and the inputs to try them on."""

import random

import numpy as np

from nccsign._backends import find_backend
from nccsign._parameters import SETS

NTT_BOUND, INTT_BOUND, W_BOUND = 16, 3, 68  # csrc/scheme/kernels.h, as multiples of q.
JUNK = 0x55  # Outputs start as this, so that a value left unwritten shows.


class Kernels:
    """One set's kernels on one backend, on buffers that end exactly where their contents do."""

    def __init__(self, backend, parameter_set):
        library = find_backend(backend)
        self.ffi, self.set_index = library.ffi, SETS.index(parameter_set)
        self.probe = library.lib.nccsign_probe(self.set_index)
        self._skews = random.Random(0)

    def array(self, values, dtype=np.int32):
        """A copy for a kernel to use. Half of them lie one element off the heap's alignment."""
        skew = self._skews.getrandbits(1)
        copy = np.empty(skew + len(values), dtype)[skew:]
        copy[:] = values
        return copy

    def bytes(self, data):
        return self.array(np.frombuffer(data, np.uint8), np.uint8)

    def blank(self, size=None, dtype=np.int32):
        return self.array(np.full(self.probe.n if size is None else size, JUNK), dtype)

    def call(self, name, *arguments):
        """Run a kernel, passing arrays by pointer."""
        pointers = (
            self.ffi.cast("void *", self.ffi.from_buffer(each))
            if isinstance(each, np.ndarray)
            else each
            for each in arguments
        )
        return getattr(self.probe, name)(*pointers)

    def fill(self, name, *arguments, size=None, dtype=np.int32):
        """The first argument of a kernel that only writes it."""
        out = self.blank(size, dtype)
        self.call(name, out, *arguments)
        return out

    def update(self, name, f, *arguments):
        """The first argument of a kernel that reads and writes it."""
        out = self.array(f)
        self.call(name, out, *arguments)
        return out.astype(np.int64)

    def ordered(self, slots):
        return self.fill("order_slots", self.array(slots))

    def challenge_operand(self, positions, signs):
        size = self.probe.challenge_operand_size // 4
        return self.fill("prepare_challenge", self.array(positions, np.uint16), signs, size=size)

    def secret_operand(self, s):
        return self.fill("prepare_secret", self.array(s), size=self.probe.secret_operand_size // 4)

    def t_operand(self, t):
        return self.fill("prepare_t", self.array(t), size=self.probe.t_operand_size // 4)


def corners(n, low, high):
    """All maximal, all minimal, alternating both ways, and random within the bounds."""
    odd = np.arange(n) % 2
    rng = np.random.default_rng([n, high])
    extremes = [np.where(chosen, high, low) for chosen in (odd | 1, odd & 0, odd, 1 - odd)]
    return [*extremes, rng.integers(low, high, n, endpoint=True)]


def patterns(n, low, high):
    """The corners, extremes in runs as long as any butterfly's stride, and random extremes."""
    rng = np.random.default_rng([n, high, 1])
    runs = [np.arange(n) // run % 2 for run in range(2, n) if n % (2 * run) == 0]
    scattered = rng.integers(0, 2, (4, n))
    return corners(n, low, high) + [np.where(chosen, high, low) for chosen in (*runs, *scattered)]


def within(n, bound, shapes=patterns):
    """Inputs with |f| < bound."""
    return shapes(n, 1 - bound, bound - 1)


def assert_same(actual, expected):
    wrong = np.flatnonzero(actual != expected)
    assert not len(wrong), f"at {wrong[:8]}: {actual[wrong[:8]]}, not {expected[wrong[:8]]}"
