"""Calling the kernels of csrc/probe.h on arrays, and the inputs to try them on."""

import random
from itertools import count, takewhile

import numpy as np
from model import pack

NTT_BOUND, INTT_BOUND, A_BOUND = 16, 7, 3  # csrc/schemes/sign/kernels.h, as multiples of q.
Z_SLACK = 32
JUNK = 0x55  # Outputs start as this, so that a value left unwritten shows.


class LocalProbe:
    """One set's kernels in a loaded library."""

    def __init__(self, library, set_index):
        self._ffi = library.ffi
        found = takewhile(bool, (library.lib.nccsign_probe_kernel(set_index, i) for i in count()))
        self._kernels = {self._ffi.string(each.name).decode(): each for each in found}
        self.sizes = {name: tuple(filter(None, k.sizes)) for name, k in self._kernels.items()}

    def call(self, name, arrays, number=0):
        return self._kernels[name].call(list(map(self._ffi.from_buffer, arrays)), number)


class Kernels:
    """Calls a probe's kernels, on buffers that end exactly where their contents do."""

    def __init__(self, probe):
        self.probe, self.sizes = probe, probe.sizes
        self._skews = random.Random(0)

    def array(self, values, dtype=np.int32):
        """A copy for a kernel to use. Half of them lie one element off the heap's alignment."""
        skew = self._skews.getrandbits(1)
        copy = np.empty(skew + len(values), dtype)[skew:]
        copy[:] = values
        return copy

    def bytes(self, data):
        return self.array(np.frombuffer(data, np.uint8), np.uint8)

    def blank(self, size, dtype=np.int32):
        return self.array(np.full(size, JUNK), dtype)

    def call(self, name, *arguments):
        """Run a kernel on arrays, which it updates in place, and at most one number."""
        arrays = [each for each in arguments if isinstance(each, np.ndarray)]
        numbers = [int(each) for each in arguments if not isinstance(each, np.ndarray)]
        assert tuple(each.nbytes for each in arrays) == self.sizes[name], name
        return self.probe.call(name, arrays, *numbers)

    def fill(self, name, *arguments, dtype=np.int32):
        """The first argument of a kernel that only writes it."""
        out = self.blank(self.sizes[name][0] // np.dtype(dtype).itemsize, dtype)
        self.call(name, out, *arguments)
        return out

    def update(self, name, f, *arguments, dtype=np.int32):
        """The first argument of a kernel that reads and writes it."""
        out = self.array(f, dtype)
        self.call(name, out, *arguments)
        return out.astype(np.int64)

    def ordered(self, slots):
        return self.fill("order_slots", self.padded(slots, "order_slots", 1))

    def padded(self, f, name, argument):
        """With junk up to the size of that argument."""
        out = self.blank(self.sizes[name][argument] // 4)
        out[: len(f)] = f
        return out

    def a_operand(self, slots):
        a_hat = self.padded(self.ordered(slots), "prepare_a", 0)
        self.call("prepare_a", a_hat)
        return a_hat

    def challenge_operand(self, positions, signs):
        return self.fill("prepare_challenge", self.array(positions, np.uint16), signs)

    def secret_operand(self, s):
        return self.fill("prepare_secret", self.array(s))

    def packed_z(self, scheme, z):
        """With the slack that the kernels may read, which must not count."""
        return self.bytes(pack(scheme.gamma1 - z, scheme.z_bits) + b"\xff" * Z_SLACK)

    def t_operand(self, t):
        return self.fill("prepare_t", self.array(t))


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
