"""Dividing slot by slot, by Montgomery's trick: "Inversion" in docs/ntruplus.md.

note_norms goes from the last slot to the first, and keeps the product P of the norms so far. A
slot's notes lie where its quotient will: its norm N, and then u P and v P, or just P if it has
three values. divide_packed goes the other way, with the inverse of the product of the norms left.
"""

from __future__ import annotations

from collections.abc import Sequence

from tools.m4.ntruplus.modular import FINE_RECIPROCAL, HALF_Q, RECIPROCAL, Number, Word
from tools.m4.ntruplus.packing import Packer, load_words
from tools.m4.ntruplus.products import Slots
from tools.m4.registers import Routine, Value
from tools.tables.ring import Ring

NOTE_BOUND = HALF_Q + 2**9  # Barrett's, for any word.


class Inversion(Slots):
    def __init__(self, body: Routine, ring: Ring, crowded: bool = False) -> None:
        super().__init__(body, ring)
        self.reciprocal = body.constant(RECIPROCAL, fixed=not crowded)

    def reduced(self, a: Word, into: Value | None = None) -> Word:
        result = self.reduce(a, self.reciprocal, into)
        assert result.bound <= NOTE_BOUND
        return result

    def multiply(self, a: Word, b: Word, into: Value | None = None) -> Word:
        return self.reduced(self.dot((a, b)), into)

    def places(self, first: int) -> range:
        """The offsets of a slot's notes."""
        size = 2 * (self.d - 1)
        return range(size * (first // self.d), size * (first // self.d + 1), 2)

    def cofactors(self, a: Sequence[Word], wa2: Word) -> list[Word]:
        """b, for three values."""
        rows = (a[0], a[0], wa2, a[1]), (wa2, a[2], a[0], a[1]), (a[1], a[1], a[0], a[2])
        return [self.reduced(self.cross(*row)) for row in rows]

    def norm_of_three(self, a: Sequence[Word], root: Value) -> Word:
        """a0^3 + w (a1^3 + w a2^3 - 3 a0 a1 a2)."""
        wa1, wa2 = (self.word_times(each, root) for each in a[1:])
        b = self.cofactors(a, wa2)
        return self.reduced(self.dot((a[0], b[0]), (wa1, b[2]), (wa2, b[1])))

    def norm_of_four(self, a: Sequence[Number], root: Value) -> list[Word]:
        """N, u and v."""
        wa2, wa3 = (self.times(each, root) for each in a[2:])
        u = self.dot((a[0], a[0]), (a[2], wa2))
        u = self.reduced(self.combine("sub", u, self.dot((a[1], wa3)), shift=1))
        v = self.dot((a[1], a[1]), (a[3], wa3))
        v = self.reduced(self.combine("rsb", v, self.dot((a[0], a[2])), shift=1))
        return [self.reduced(self.cross(u, u, self.word_times(v, root), v)), u, v]


def note_norms(body: Routine, ring: Ring, bound: int) -> None:
    notes, values = body.arguments
    slots = Inversion(body, ring)
    product = Word(body("mov", "#1", into=body.fixed()), NOTE_BOUND)
    steps = {values: slots.poly_step, notes: slots.packed_step}
    for first, root in slots.each(steps, backwards=True):
        if slots.d == 3:
            norm = slots.norm_of_three(slots.load_words(values, first, bound), root)
            noted = [norm, product]
        else:
            pairs = slots.load_pairs(values, first, bound)
            norm, u, v = slots.norm_of_four([half for pair in pairs for half in pair.halves], root)
            noted = [norm, slots.multiply(u, product), slots.multiply(v, product)]
        for at, note in zip(slots.places(first), noted, strict=True):
            body.store("strh", note.value, notes, at)
        slots.multiply(product, norm, into=product.value)
    body("mov", product.value, into=notes)


def divide_packed(body: Routine, ring: Ring) -> None:
    out, numerator, denominator, left = body.arguments
    slots, packer = Inversion(body, ring, crowded=True), Packer(body, out)
    inverse, fine_reciprocal = Word(left, 2 * HALF_Q), body.constant(FINE_RECIPROCAL)
    for first, root in slots.each(dict.fromkeys((out, numerator, denominator), slots.packed_step)):
        loaded = [body.load("ldrsh", out, at) for at in slots.places(first)]
        norm, *noted = (Word(each, NOTE_BOUND) for each in loaded)
        scaled = [slots.multiply(each, inverse) for each in noted]
        slots.multiply(inverse, norm, into=left)
        a = load_words(body, denominator, first, slots.d)
        b: list[Number] = []
        if slots.d == 3:
            cofactors = slots.cofactors(a, slots.word_times(a[2], root))
            b += [slots.multiply(each, scaled[0]) for each in cofactors]
        else:
            u, v = scaled
            wv = slots.word_times(v, root)
            even = (a[0], u, a[2], wv), (a[2], u, a[0], v)
            odd = (a[3], wv, a[1], u), (a[1], v, a[3], u)
            b0, b2, b1, b3 = (slots.reduced(slots.cross(*row)) for row in (*even, *odd))
            b += slots.pair(b0, b1).halves + slots.pair(b2, b3).halves
        sums = slots.product(slots.unpack(numerator, first), b, root)
        packer.add(slots.canonical(total, fine_reciprocal) for total in sums)
        if first:
            packer.finish()
