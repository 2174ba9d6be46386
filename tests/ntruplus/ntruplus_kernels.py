"""Calling NTRU+'s kernels in the specification's order, whichever order the backend keeps."""

import numpy as np
from kernels import Kernels
from ntruplus_model import Q, bits_of, pack_fields

FIELD_BOUND, NTT_BOUND, PRODUCT_BOUND = 4096, 6 * Q, 2 * Q  # csrc/schemes/ntruplus/kernels.h


def placed(values, positions):
    out = np.empty(len(values), np.int64)
    out[positions] = values
    return out


class OrderedKernels(Kernels):
    def __init__(self, probe, model):
        super().__init__(probe)
        self.n = model.n
        # Each order is read off a polynomial that holds its own indices.
        indices = np.arange(self.n)
        self.slot_order = self.output("unpack", self.bytes(pack_fields(indices)))
        self.coefficient_order = self.result("intt", self.slots(model.ntt(indices))) % Q
        for order in (self.slot_order, self.coefficient_order):
            assert sorted(order) == list(indices)

    def slots(self, values):
        return self.array(values[self.slot_order], np.int16)

    def coefficients(self, values):
        return self.array(values[self.coefficient_order], np.int16)

    def as_slots(self, poly):
        return placed(poly[: self.n], self.slot_order)

    def as_coefficients(self, poly):
        return placed(poly, self.coefficient_order)

    def output(self, name, *arguments):
        return self.fill(name, *arguments, dtype=np.int16)

    def result(self, name, *arguments):
        return self.update(name, *arguments, dtype=np.int16)

    def trits(self, data):
        return self.bytes(data + b"\xff\xff")

    def multiplier(self, values):
        return self.output("prepare", self.slots(values))

    def divisor(self, values):
        """It, and whether it is invertible."""
        divisor = self.blank(self.sizes["find_norms"][0] // 2, np.int16)
        divisor[: self.n] = self.slots(values)
        return divisor, self.call("find_norms", divisor)

    def reduce_mod3(self, poly):
        """The bytes of the trits."""
        trits = self.fill("reduce_mod3", poly, dtype=np.uint8)[: self.n // 4].tobytes()
        assert not np.all(bits_of(trits).reshape(2, -1), axis=0).any()
        return trits

    def decapsulate(self, private_key, ciphertext):
        """The secret or None, from a key that is unpacked and not checked."""
        secret = self.blank(32, np.uint8)
        arguments = secret, self.bytes(private_key), self.bytes(ciphertext)
        if self.call("decapsulate_unchecked", *arguments) == 0:
            return secret.tobytes()
        assert not secret.any()
        return None
