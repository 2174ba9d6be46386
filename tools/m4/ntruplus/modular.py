"""Arithmetic modulo q. Each operation emits its instructions, asserts what they need of their
operands' bounds, and gives its result's bound. A bound is the greatest possible magnitude."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tools.m4.registers import Routine, Value
from tools.tables.ntruplus.splits import Q, centred

HALF_Q = Q // 2
INT16_MAX = 2**15 - 1
ROUNDING = 2**15
RECIPROCAL = round(Fraction(2**32, Q))
FINE_SHIFT = 11
FINE_RECIPROCAL = round(Fraction(2 ** (32 + FINE_SHIFT), Q))


def fits_half(bound: int) -> bool:
    return bound <= INT16_MAX


@dataclass(frozen=True)
class Word:
    """A signed integer that has a register to itself."""

    value: Value
    bound: int

    def __post_init__(self) -> None:
        assert self.bound < 2**31, "a word can overflow"


@dataclass(frozen=True)
class Half:
    """A signed integer in the bottom or the top of a register."""

    value: Value
    bound: int
    side: str

    def __post_init__(self) -> None:
        assert fits_half(self.bound), "a half can overflow"


@dataclass(frozen=True)
class Pair:
    """Two signed halves."""

    value: Value
    bound: int

    def __post_init__(self) -> None:
        assert fits_half(self.bound), "a half can overflow"

    @property
    def halves(self) -> list[Half]:
        return [Half(self.value, self.bound, side) for side in "bt"]


Number = Word | Half


class Term(NamedTuple):
    left: Number
    right: Number


def as_half(a: Number) -> Half:
    return a if isinstance(a, Half) else Half(a.value, a.bound, "b")


def twiddle(w: int) -> int:
    """Plantard's form of w: b / q modulo 2^32, where b is the least residue of -2^32 w.

    Let p be a times this, signed and modulo 2^32. Then p q - a b is 2^32 r, and r is a w modulo q.
    So while a b is small, r is p q / 2^32 rounded, and that is at most (q - 1) / 2 in magnitude.
    """
    return centred(-w << 32) * pow(Q, -1, 2**32) % 2**32


class Field:
    """The operations, for one routine. With `busy`, q and the rounding constant keep registers."""

    def __init__(self, body: Routine, busy: bool = False) -> None:
        self.body = body
        self.q = body.constant(Q, fixed=True)
        self.rounding = body.constant(ROUNDING, fixed=busy)

    # ---- Products with twiddles

    def word_times(self, a: Word, w: Value) -> Word:
        return Word(self.body("smmulr", self._fraction(a, w), self.q), HALF_Q)

    def word_butterfly(self, a: Word, b: Word, w: Value) -> list[Word]:
        """a + b w and a - b w."""
        fraction = self._fraction(b, w)
        return [
            Word(self.body(name, fraction, self.q, a.value), a.bound + HALF_Q)
            for name in ("smmlar", "smmlsr")
        ]

    def _fraction(self, a: Word, w: Value) -> Value:
        assert a.bound * HALF_Q < 2**31
        return self.body("mul", a.value, w)

    def halves_times(self, terms: Sequence[tuple[Half, Value]], lift: Value | None = None) -> Half:
        """The sum of each half times its twiddle. A `lift` stands in for the rounding constant.

        Only the top half of each p is kept, which costs up to q in the 16 bits below the result.
        """
        assert sum(a.bound * HALF_Q // 2**16 + 1 + Q for a, _ in terms) < ROUNDING
        assert (INT16_MAX * Q + ROUNDING) >> 16 == HALF_Q == -((-(2**15) * Q + ROUNDING) >> 16)
        total: list[Value] = []
        for a, w in terms:
            total = [self.body(f"{'smlaw' if total else 'smulw'}{a.side}", w, a.value, *total)]
        result = self.body("smlabb", *total, self.q, lift or self.rounding)
        return Half(result, Q - 1 if lift else HALF_Q, "t")

    def pairs_times(self, terms: Sequence[tuple[Pair, Value]], lift: Value | None = None) -> Pair:
        sides = ([(a.halves[i], w) for a, w in terms] for i in range(2))
        return self.pair(*(self.halves_times(side, lift) for side in sides))

    def times(self, a: Number, w: Value) -> Number:
        return self.word_times(a, w) if isinstance(a, Word) else self.halves_times([(a, w)])

    # ---- Sums, and sums of products

    def pair(self, bottom: Number, top: Number) -> Pair:
        low, high = as_half(bottom), as_half(top)
        assert low.side == high.side
        if low.side == "b":
            both = self.body("pkhbt", low.value, high.value, "lsl #16")
        else:
            both = self.body("pkhtb", high.value, low.value, "asr #16")
        return Pair(both, max(low.bound, high.bound))

    def combine(self, name: str, a: Word, b: Word, shift: int = 0) -> Word:
        """add, sub or rsb, of a and 2^shift b."""
        shifted = [f"lsl #{shift}"] if shift else []
        return Word(self.body(name, a.value, b.value, *shifted), a.bound + (b.bound << shift))

    def dot(self, *terms: tuple[Number, Number], start: Word | None = None) -> Word:
        """Two terms take one instruction if their factors are the halves of two registers."""
        waiting, total = [Term(*term) for term in terms], start
        while waiting:
            a, b = waiting.pop(0)
            bound, earlier = a.bound * b.bound, [total.value] if total else []
            if isinstance(a, Word) and isinstance(b, Word):
                name = "mla" if total else "mul"
            elif other := next(
                (t for t in waiting if opposite(a, t[0]) and opposite(b, t[1])), None
            ):
                waiting.remove(other)
                bound += other.left.bound * other.right.bound
                name = ("smlad" if total else "smuad") + "x" * (as_half(a).side != as_half(b).side)
            else:
                name = ("smla" if total else "smul") + as_half(a).side + as_half(b).side
            bound += total.bound if total else 0
            total = Word(self.body(name, a.value, b.value, *earlier), bound)
        assert total
        return total

    def cross(self, a: Word, b: Word, c: Word, d: Word) -> Word:
        """a b - c d."""
        first = self.dot((a, b))
        bound = first.bound + c.bound * d.bound
        return Word(self.body("mls", c.value, d.value, first.value), bound)

    # ---- Reductions, each with its constant

    def reduce(self, a: Word, reciprocal: Value, into: Value | None = None) -> Word:
        """Barrett's. The result is below q in magnitude, so it is 0 for every multiple of q."""
        bound = int(Fraction(Q, 2) + Fraction(a.bound * abs(2**32 - RECIPROCAL * Q), 2**32))
        assert bound < Q
        quotient = self.body("smmulr", a.value, reciprocal)
        return Word(self.body("mls", quotient, self.q, a.value, into=into), bound)

    def canonical(self, a: Word, fine_reciprocal: Value) -> Word:
        """In [0, q). Rounding adds 2^-12 to the quotient, which is less than 1 / q."""
        unit = 2 ** (32 + FINE_SHIFT)
        error, rounding = a.bound * abs(Fraction(FINE_RECIPROCAL, unit) - Fraction(1, Q)), 2**-12
        assert error <= rounding and error + rounding < Fraction(1, Q)
        # The constant is read as signed, which takes 2^32 from it. Adding a gives that back.
        assert 2**31 <= FINE_RECIPROCAL < 2**32
        scaled = self.body("smmlar", a.value, fine_reciprocal, a.value)
        quotient = self.body("asr", scaled, f"#{FINE_SHIFT}")
        return Word(self.body("mls", quotient, self.q, a.value), Q - 1)

    def canonical_of_small(self, a: Word, reciprocal: Value, half_reciprocal: Value) -> Word:
        """In [0, q): q times the fractional part of (a + 1 / 2) / q, rounded down."""
        assert (a.bound + 1) * abs(2**32 - RECIPROCAL * Q) + Q < 2**31
        fraction, result = self.body("mla", a.value, reciprocal, half_reciprocal), Value()
        self.body.emit("umull", [Value(), result], [fraction, self.q])
        return Word(result, Q - 1)


def opposite(a: Number, b: Number) -> bool:
    return isinstance(a, Half) and isinstance(b, Half) and a.value is b.value and a.side != b.side
