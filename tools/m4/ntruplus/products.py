"""Products slot by slot, straight from packed bytes.

A turn of a loop takes two slots, whose roots are opposite. Slots of four values go by pairs, so
that one instruction makes two products. Slots of three go value by value.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tools.m4.ntruplus.modular import (
    FINE_RECIPROCAL,
    RECIPROCAL,
    Field,
    Number,
    Pair,
    Word,
)
from tools.m4.ntruplus.packing import BITS, Packer, load_pairs, load_words
from tools.m4.registers import Routine, Value
from tools.m4.thumb import PREFIX
from tools.tables.ring import Ring


class Slots(Field):
    def __init__(self, body: Routine, ring: Ring) -> None:
        super().__init__(body)
        self.n, self.d = ring.n, ring.slot_degree
        self.turns = self.n // self.d // 2
        self.packed_step, self.poly_step = 2 * self.d * BITS // 8, 4 * self.d

    def each(self, steps: dict[Value, int], backwards: bool = False) -> Iterator[tuple[int, Value]]:
        """The loop. It gives the index of each slot's first value in the turn, and its root."""
        body, sign = self.body, -1 if backwards else 1
        table = f"{PREFIX}ntruplus{self.n}_slot_roots"
        roots = body.address(table, 4 * (self.turns - 1) * backwards, fixed=True)
        for pointer, step in steps.items() if backwards else ():
            body.plus(pointer, step * (self.turns - 1), into=pointer)
        with body.loop(self.turns, {p: sign * step for p, step in (steps | {roots: 4}).items()}):
            root = body.load("ldr", roots, 0)
            for first in (self.d, 0) if backwards else (0, self.d):
                yield first, body("rsb", root, "#0") if first else root

    def unpack(self, pointer: Value, first: int) -> Sequence[Number]:
        if self.d == 3:
            return load_words(self.body, pointer, first, 3)
        return [half for pair in load_pairs(self.body, pointer, first) for half in pair.halves]

    def load_words(self, pointer: Value, first: int, bound: int) -> list[Word]:
        places = reversed(range(first, first + self.d))
        return [Word(self.body.load("ldrsh", pointer, 2 * at), bound) for at in places][::-1]

    def load_pairs(self, pointer: Value, first: int, bound: int) -> list[Pair]:
        return [Pair(self.body.load("ldr", pointer, 2 * (first + i)), bound) for i in (2, 0)][::-1]

    def product(self, a: Sequence[Number], b: Sequence[Number], root: Value) -> Iterator[Word]:
        """The sums that make up a b, each when it is asked for."""
        for terms in self.terms(a, b, root):
            yield self.dot(*terms)

    def terms(
        self, a: Sequence[Number], b: Sequence[Number], root: Value
    ) -> list[list[tuple[Number, Number]]]:
        wrapped = [self.times(each, root) for each in b[1:]]
        if self.d == 4:
            wrapped[1:] = self.pair(wrapped[1], wrapped[2]).halves
        factors = [*b, *wrapped]  # From the end, an index counts the terms that wrap around.
        return [[(a[j], factors[k - j]) for j in range(self.d)] for k in range(self.d)]


def multiply_packed(body: Routine, ring: Ring) -> None:
    out, a, b = body.arguments
    slots = Slots(body, ring)
    reciprocal = body.constant(RECIPROCAL, fixed=True)
    steps = {out: slots.poly_step, a: slots.packed_step, b: slots.packed_step}
    for first, root in slots.each(steps):
        sums = slots.product(slots.unpack(a, first), slots.unpack(b, first), root)
        for at, total in enumerate(sums, first):
            body.store("strh", slots.reduce(total, reciprocal).value, out, 2 * at)


def multiply_add_packed(body: Routine, ring: Ring, bound: int) -> None:
    a, b, addend = body.arguments
    slots, packer = Slots(body, ring), Packer(body, a)
    reciprocal = body.constant(FINE_RECIPROCAL, fixed=True)
    steps = {addend: slots.poly_step, a: slots.packed_step, b: slots.packed_step}
    for first, root in slots.each(steps):
        sums = slots.terms(slots.unpack(a, first), slots.unpack(b, first), root)
        for at, terms in enumerate(sums, first):
            start = Word(body.load("ldrsh", addend, 2 * at), bound)
            packer.add([slots.canonical(slots.dot(*terms, start=start), reciprocal)])
        if first:
            packer.finish()


def subtract_multiply_packed(body: Routine, ring: Ring, bound: int) -> None:
    """The bytes that it writes trail the values that it reads."""
    values, a, b = body.arguments
    out = body("mov", values, into=body.fixed())
    slots, packer = Slots(body, ring), Packer(body, out)
    reciprocal = body.constant(FINE_RECIPROCAL)
    steps = {values: slots.poly_step} | dict.fromkeys((out, a, b), slots.packed_step)
    for first, root in slots.each(steps):
        difference: list[Number] = []
        if slots.d == 3:
            words = slots.load_words(values, first, bound)
            for x, y in zip(load_words(body, a, first, 3), words, strict=True):
                difference.append(slots.combine("sub", x, y))
        else:
            pairs = slots.load_pairs(values, first, bound)
            for u, v in zip(load_pairs(body, a, first), pairs, strict=True):
                difference += Pair(body("usub16", u.value, v.value), u.bound + v.bound).halves
        sums = slots.product(difference, slots.unpack(b, first), root)
        packer.add(slots.canonical(total, reciprocal) for total in sums)
        if first:
            packer.finish()
