"""Which layers of the NTT run between a load and a store, and their twiddles.

The inverse of a twiddle is, but for a root of unity, that of the block as far from the other end.
Reversing a butterfly's inputs makes up for that root. So both directions can read one table.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

from tools.m4.ntruplus.modular import twiddle
from tools.tables.ntruplus.splits import Splits, centred

# The layers of each pass, by the number of slots. Layer 0 is the split in two halves.
FORWARD = {192: [range(1, 4), range(4, 7)], 288: [range(1, 3), range(3, 7)]}
INVERSE = {192: [range(4, 7), range(2, 4)], 288: [range(4, 7), range(2, 4)]}
SHARED = range(4, 7)  # These layers have most of the twiddles, and always a table of their own.


@dataclass(frozen=True)
class Pass:
    """A column is the values of a block that its layers mix, a `stride` apart."""

    splits: Splits
    layers: range

    @cached_property
    def radices(self) -> list[int]:
        return [self.splits.radices[layer] for layer in self.layers]

    @property
    def blocks(self) -> int:
        return prod(self.splits.radices[: self.layers[0]])

    @property
    def height(self) -> int:
        return prod(self.radices)

    @property
    def stride(self) -> int:
        return self.splits.ring.n // self.blocks // self.height

    @property
    def table(self) -> str:
        return f"ntruplus{self.splits.ring.n}_layers_{self.layers[0]}_to_{self.layers[-1]}"

    @property
    def tables(self) -> list[Pass]:
        """Those whose rows, one after the other, make up a block's."""
        if self.layers == range(SHARED.start - 1, SHARED.stop):
            return [Pass(self.splits, self.layers[:1]), Pass(self.splits, SHARED)]
        return [self]

    @property
    def words(self) -> int:
        return self.blocks * (self.height - 1)

    def rows(self) -> Iterator[int]:
        """For each block, the twiddles of its first layer and then those of each part in turn."""

        def tree(layer: int, block: int) -> Iterator[int]:
            if layer in self.layers:
                yield from layers[layer][block]
                radix = self.splits.radices[layer]
                for part in range(radix):
                    yield from tree(layer + 1, radix * block + part)

        layers = {layer: self.splits.twiddles(layer) for layer in self.layers}
        for block in range(self.blocks):
            yield from map(twiddle, tree(self.layers[0], block))


def passes(splits: Splits, plans: dict[int, list[range]]) -> list[Pass]:
    return [Pass(splits, layers) for layers in plans[len(splits.slot_roots)]]


def last_twiddles(splits: Splits) -> list[int]:
    """For each third, what takes the two halves to a low coefficient and to a high one."""
    first, second = ([1, *row] for row in reversed(splits.twiddles(1)))
    total, difference = splits.scale, splits.scale * splits.unmix
    weights = (total - difference, total + difference), (2 * difference, -2 * difference)
    return [
        twiddle(centred(w))
        for x, y in zip(first, second, strict=True)
        for of_x, of_y in weights
        for w in (x * of_x, y * of_y)
    ]
