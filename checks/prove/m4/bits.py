"""The instructions that take words apart into fields, and put them together."""

from __future__ import annotations

from functools import cache
from itertools import groupby

from checks.prove.m4.core import Core
from checks.prove.m4.reductions import Turn
from checks.prove.m4.values import (
    ANY,
    Fields,
    Pair,
    Range,
    Unproved,
    Value,
    certain,
    exactly,
    fields,
    known,
    number,
)


@cache
def runs_of_ones(mask: int) -> dict[int, int]:
    """The width of each, by its start."""
    runs = (list(run) for one, run in groupby(range(32), lambda i: mask >> i & 1) if one)
    return {run[0]: len(run) for run in runs}


def apart(value: Value) -> dict[int, Range] | None:
    """Its parts, or None for any bits."""
    if (found := fields(value)) is None:
        return None
    if not found.are_apart():
        raise Unproved("its fields can be negative, or run into each other")
    return found.parts


def extracted(parts: dict[int, Range] | None, start: int, width: int) -> Range:
    """A part stays itself if it is all that those bits hold."""
    inside = [offset for offset in parts or () if start <= offset < start + width]
    if parts and inside == [start] and parts[start].most >> width == 0:
        return parts[start]
    return Range(0, 2**width - 1)


class Bits(Core):
    def shifted(self, value: Value, shift: str) -> Value:
        if not shift:
            return value
        kind, by = shift[:3], certain(self.value(shift[4:]))
        if kind not in ("lsl", "lsr"):
            self.unknown()
        if (word := known(value)) is not None:
            return exactly(word << by if kind == "lsl" else word % 2**32 >> by)
        if kind == "lsr" and isinstance(value, Turn):
            return value.top_bits(self.modulus, 32 - by)
        parts = apart(value)
        if not parts:
            return ANY if kind == "lsl" else Range(0, 2 ** (32 - by) - 1)
        ends = {at: at + part.most.bit_length() for at, part in parts.items()}
        if min(parts) < 0 if kind == "lsl" else max(ends.values()) > 32:
            return self.shifted(ANY, shift)  # Bits that are gone would come back.
        if kind == "lsl":
            return Fields({at + by: part for at, part in parts.items()})
        return Fields({at - by: part for at, part in parts.items() if ends[at] > by})

    def op_lsl(self, target: str, source: str, by: str) -> None:
        self.registers[target] = self.shifted(self.registers[source], f"lsl {by}")

    def op_lsr(self, target: str, source: str, by: str) -> None:
        self.registers[target] = self.shifted(self.registers[source], f"lsr {by}")

    def masked(self, value: Value, mask: int) -> Fields:
        runs = runs_of_ones(mask)
        if isinstance(value, Pair) and isinstance(value.top, Turn):
            turns = {16: value.bottom, 32: value.top}  # By where each ends.
            tops = {at: turns.get(at + width) for at, width in runs.items() if width <= 16}
            found = {at: turn for at, turn in tops.items() if isinstance(turn, Turn)}
            if found.keys() == runs.keys():
                return Fields({at: found[at].top_bits(self.modulus, runs[at]) for at in runs})
        parts = apart(value)
        return Fields({start: extracted(parts, start, width) for start, width in runs.items()})

    def op_and(self, target: str, a: str, b: str, shift: str = "") -> None:
        x, y = self.registers[a], self.shifted(self.value(b), shift)
        value, mask = (x, y) if known(x) is None else (y, x)
        self.registers[target] = self.masked(value, certain(mask))

    def op_bic(self, target: str, source: str, mask: str) -> None:
        self.registers[target] = self.masked(self.registers[source], ~certain(self.value(mask)))

    def op_orr(self, target: str, a: str, b: str, shift: str = "") -> None:
        x, y = apart(self.registers[a]), apart(self.shifted(self.value(b), shift))
        self.registers[target] = ANY
        if x and y and not x.keys() & y.keys() and (both := Fields(x | y)).are_apart():
            self.registers[target] = both

    def op_ubfx(self, target: str, source: str, start: str, width: str) -> None:
        parts = apart(self.registers[source])
        self.registers[target] = extracted(parts, self.evaluate(start), self.evaluate(width))

    def op_bfi(self, target: str, source: str, start: str, width: str) -> None:
        end, before = self.evaluate(start) + self.evaluate(width), number(self.registers[target])
        for each in before, self.registers[source]:
            apart(each)
        self.registers[target] = Range(0, 2 ** max(end, before.most.bit_length()) - 1)

    def op_usada8(self, target: str, a: str, b: str, start: str) -> None:
        before = number(self.registers[start])
        self.registers[target] = Range(before.least, before.most + 4 * 255)
