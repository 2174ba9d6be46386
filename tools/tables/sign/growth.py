"""Worst-case magnitudes through `ref`'s NTT, for each coefficient, mirroring its butterflies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod

from tools.tables.ring import Ring

# As multiples of q. csrc/schemes/sign/kernels.h states the same, which the tables assert.
NTT_BOUND = 16
INTT_BOUND = 7


def lane(bound: int) -> int:
    if bound >= 2**31:
        raise OverflowError(f"a lane could reach {bound}, which overflows 32 bits")
    return bound


@dataclass(frozen=True)
class Growth:
    ring: Ring
    reducing_layer: int | None  # The inverse reduces every value after this one.

    def multiply(self, bound: int) -> int:
        return (lane(bound) * (self.ring.q // 2) >> 32) + self.ring.q // 2 + 1

    def reduce32(self, bound: int) -> int:
        return 2**22 + (lane(bound + 2**22) >> 23) * abs(self.ring.q - 2**23)

    def butterflies(self, layer: int) -> Iterator[slice]:
        block = self.ring.n // prod(self.ring.radices[:layer])
        length = block // self.ring.radices[layer]
        for start in range(0, self.ring.n, block):
            for i in range(start, start + length):
                yield slice(i, start + block, length)

    def forward_butterfly(self, first: bool, x: list[int]) -> list[int]:
        a, b = x[0], self.multiply(x[1])
        if len(x) == 2:
            return [a + b, a + b + (x[1] if first else 0)]
        c = self.multiply(x[2])
        t = self.multiply(b + c)
        return [a + b + c, a + c + t, a + b + t]

    def inverse_butterfly(self, first: bool, x: list[int]) -> list[int]:
        if len(x) == 2:
            t = self.multiply(sum(x))
            return [2 * t, 2 * t] if first else [sum(x), t]
        a, b, c = x
        t = self.multiply(b + c)
        return [a + b + c, self.multiply(a + b + t), self.multiply(a + c + t)]

    def forward(self) -> int:
        bounds = [self.ring.q - 1] * self.ring.n
        for layer in range(len(self.ring.radices)):
            for at in self.butterflies(layer):
                bounds[at] = map(lane, self.forward_butterfly(layer == 0, bounds[at]))
        return max(bounds)

    def inverse(self) -> int:
        bounds = [self.ring.q - 1] * self.ring.n
        for layer in reversed(range(len(self.ring.radices))):
            for at in self.butterflies(layer):
                bounds[at] = map(lane, self.inverse_butterfly(layer == 0, bounds[at]))
            if layer == self.reducing_layer:
                bounds = list(map(self.reduce32, bounds))
        return max(bounds)

    def prove(self) -> str:
        """C assertions that the outputs meet the kernels' bounds. Raises if anything does not."""
        forward, inverse = self.forward(), self.inverse()
        if forward >= NTT_BOUND * self.ring.q or inverse >= INTT_BOUND * self.ring.q:
            raise OverflowError(f"set {self.ring.name}: outputs could reach {forward}, {inverse}")
        return (
            f'static_assert({forward} < NTT_BOUND, "the worst case of ntt");\n'
            f'static_assert({inverse} < INTT_BOUND, "the worst case of intt");\n'
        )
