"""What a register can hold. Two values are the same number only if they are one object."""

from __future__ import annotations

from dataclasses import dataclass


class Unproved(Exception):
    """A value could overflow or leave its contract, or the code is beyond the rules."""


class Value:
    """Any 32 bits. They are no number, so arithmetic on them fails."""

    def __str__(self) -> str:
        return "what is not a number"


ANY = Value()


@dataclass(eq=False)
class Range(Value):
    """A signed integer that has not wrapped."""

    least: int
    most: int

    def __post_init__(self) -> None:
        if self.least < -(2**31) or self.most >= 2**31:
            raise Unproved(f"it can overflow: {self}")

    def __str__(self) -> str:
        return f"{self.least} to {self.most}"

    def fits(self, least: int, most: int) -> bool:
        return least <= self.least and self.most <= most


@dataclass(eq=False)
class Pair(Value):
    """Two halves of 16 bits."""

    bottom: Value
    top: Value


@dataclass(eq=False)
class Fields(Value):
    """The sum of each part times 2 to its offset, rounded down, modulo 2^32."""

    parts: dict[int, Range]

    def are_apart(self) -> bool:
        """Whether each part has its bits to itself."""
        end = None
        for offset, part in sorted(self.parts.items()):
            if part.least < 0 or (end is not None and offset < end):
                return False
            end = offset + part.most.bit_length()
        return True


def exactly(word: int, bits: int = 32) -> Range:
    """Pointers, counters and tables are exact, and may wrap."""
    signed = (word + (1 << bits - 1) & (1 << bits) - 1) - (1 << bits - 1)
    return Range(signed, signed)


def number(value: Value) -> Range:
    if not isinstance(value, Range):
        raise Unproved("an operand is not a number, or has wrapped")
    return value


def known(value: Value) -> int | None:
    return value.least if isinstance(value, Range) and value.least == value.most else None


def certain(value: Value) -> int:
    if (word := known(value)) is None:
        raise Unproved("an address or a constant depends on data")
    return word


def product(a: Value, b: Value) -> tuple[int, int]:
    x, y = number(a), number(b)
    ends = x.least * y.least, x.least * y.most, x.most * y.least, x.most * y.most
    return min(ends), max(ends)


def total(a: Range, b: Range, sign: int = 1) -> Range:
    if a.least == a.most and b.least == b.most:
        return exactly(a.least + sign * b.least)
    if sign > 0:
        return Range(a.least + b.least, a.most + b.most)
    return Range(a.least - b.most, a.most - b.least)


def narrow(value: Range) -> Range:
    if not value.fits(-(2**15), 2**15 - 1):
        raise Unproved(f"it can overflow 16 bits: {value}")
    return value


def half(value: Value, top: bool) -> Value:
    """A number stands for its own bottom half, which must therefore hold it."""
    if isinstance(value, Pair):
        return value.top if top else value.bottom
    if (word := known(value)) is not None:
        return exactly(word >> 16 * top, 16)
    if isinstance(value, Range) and not top:
        return narrow(value)
    if isinstance(value, Fields) and value.parts.keys() == {0, 16}:
        if narrow(value.parts[0]).least < 0:
            raise Unproved("its bottom half can borrow from the top")
        return narrow(value.parts[16 * top])
    if value is ANY or isinstance(value, Fields | Range):
        return ANY
    raise Unproved("it takes half of what has wrapped")


def fields(value: Value) -> Fields | None:
    """For work on bits. None stands for any bits."""
    if isinstance(value, Fields):
        return value
    if isinstance(value, Range):
        return Fields({0: value})
    if isinstance(value, Pair) and isinstance(value.bottom, Range) and value.bottom.least >= 0:
        return Fields({0: value.bottom, 16: number(value.top)})
    if value is ANY or (isinstance(value, Pair) and value.bottom is value.top is ANY):
        return None
    raise Unproved("it takes the bits of what has wrapped")
