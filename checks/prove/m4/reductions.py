"""The steps within a reduction, which are all that may wrap. Each says when its result is right."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from checks.prove.m4.values import Range, Unproved, Value, product

UNIT = 2**64


# ---- Barrett's


@dataclass(eq=False)
class Quotient(Range):
    """(source factor + rounding) >> shift."""

    source: Range
    factor: int
    rounding: int
    shift: int

    def remainder(self, q: int) -> Range:
        """source - q self, whose product may wrap."""
        excess, lost = (1 << self.shift) - q * self.factor, (1 << self.shift) - 1
        ends = [
            x * excess - q * error
            for x in (self.source.least, self.source.most)
            for error in (self.rounding - lost, self.rounding)
        ]
        return Range(-(-min(ends) >> self.shift), max(ends) >> self.shift)


def quotient(source: Range, factor: int, rounding: int, shift: int) -> Quotient:
    least, most = sorted(x * factor + rounding >> shift for x in (source.least, source.most))
    return Quotient(least, most, source, factor, rounding, shift)


# ---- Plantard's, and others that keep a quotient's fractional part


@dataclass(eq=False)
class Turn(Value):
    """The sum of each number times its factor over 2^32, and of an offset, modulo 2^32.

    Each factor is near a multiple of UNIT / q. So, as a fraction of 2^32, this is (r + d) / q for a
    residue r and a drift d. In a half of a register, it has lost its low 16 bits.
    """

    terms: dict[Range, int]
    least: int = 0  # of the offset
    most: int = 0

    def plus(self, other: Turn) -> Turn:
        terms = self.terms | {a: self.terms.get(a, 0) + w for a, w in other.terms.items()}
        return Turn(terms, self.least + other.least, self.most + other.most)

    def drift(self, q: int) -> tuple[int, int]:
        """The least and greatest d, times UNIT. They span that of zeros, where r is surely 0."""
        least, most = self.least * q << 32, self.most * q << 32
        for a, factor in self.terms.items():
            miss = (factor * q + UNIT // 2) % UNIT - UNIT // 2
            ends = 0, a.least * miss, a.most * miss
            least, most = least + min(ends), most + max(ends)
        return least, most

    def check_rounding(self, q: int, rounding: int, sign: int = 1) -> None:
        """That the drift never changes what sign (r + d) + rounding / UNIT rounds down to."""
        least, most = ((sign * end + rounding) // UNIT for end in self.drift(q))
        if least != most:
            raise Unproved("its operand is too large for the reduction to be exact")

    def top_bits(self, q: int, bits: int) -> Range:
        """They must depend on r alone."""
        least, most = self.drift(q)
        if _edges(least, q, bits) != _edges(most, q, bits):
            raise Unproved("its operand is too large for the rounding to be exact")
        return Range(0, 2**bits - 1)


@cache
def _edges(drift: int, q: int, bits: int) -> list[int]:
    """The first r with each value of the top bits."""
    return [-((drift - (top * q * UNIT >> bits)) // UNIT) for top in range(2**bits)]


# ---- Montgomery's


@dataclass(eq=False)
class Low(Value):
    """The low word of a 64-bit integer in this range."""

    least: int
    most: int

    def __post_init__(self) -> None:
        if self.least < -(2**63) or self.most >= 2**63:
            raise Unproved("it can overflow 64 bits")

    def plus(self, a: Value, b: Value) -> Low:
        least, most = product(a, b)
        return Low(self.least + least, self.most + most)


@dataclass(eq=False)
class High(Value):
    """Its high word, which is no number until a reduction has cleared the low one."""

    low: Low


@dataclass(eq=False)
class Multiple(Value):
    """Its low word times a factor, modulo 2^32."""

    low: Low
    factor: int
