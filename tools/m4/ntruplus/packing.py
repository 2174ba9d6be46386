"""Twelve bits to a value. The bytes may lie at any address, so only LDR and STR touch them."""

from __future__ import annotations

from collections.abc import Iterable

from tools.m4.ntruplus.modular import INT16_MAX, RECIPROCAL, Field, Pair, Word
from tools.m4.registers import Routine, Value

BITS = 12
FIELD_MAX = 2**BITS - 1
AT_ONCE = 8  # They fill three words.


def load_words(body: Routine, pointer: Value, first: int, count: int) -> list[Word]:
    """Three or four values, by two loads that stay within their bytes."""
    starts = -(-BITS * (first + count) // 8) - 4, BITS * first // 8
    loaded = {8 * start: body.load("ldr", pointer, start) for start in starts}
    values = []
    for bit in range(BITS * first, BITS * (first + count), BITS):
        start = next(start for start in loaded if 0 <= bit - start <= 32 - BITS)
        values.append(Word(body("ubfx", loaded[start], f"#{bit - start}", f"#{BITS}"), FIELD_MAX))
    return values


def load_pairs(body: Routine, pointer: Value, first: int) -> list[Pair]:
    """Four values."""
    high, low = (body.load("ldr", pointer, BITS * first // 8 + offset) for offset in (2, 0))
    spread = (body("pkhbt", each, each, "lsl #4") for each in (low, body("lsr", high, "#8")))
    return [Pair(body("bic", each, "#0xf000f000"), FIELD_MAX) for each in spread]


class Packer:
    """Takes values in [0, 2^12), and stores each word once it is full."""

    def __init__(self, body: Routine, pointer: Value) -> None:
        self.body, self.pointer = body, pointer
        self.bit, self.word = 0, Value()

    def add(self, values: Iterable[Word]) -> None:
        for a in values:
            assert a.bound <= FIELD_MAX
            at, used = divmod(self.bit, 32)
            self.word = self.body("orr", self.word, a.value, f"lsl #{used}") if used else a.value
            if used + BITS >= 32:
                self.body.store("str", self.word, self.pointer, 4 * at)
            if used + BITS > 32:
                self.word = self.body("lsr", a.value, f"#{32 - used}")
            self.bit += BITS

    def finish(self) -> None:
        assert self.bit % 32 in (0, 8)
        if self.bit % 32:
            self.body.store("strb", self.word, self.pointer, self.bit // 8 - 1)


def pack_values(body: Routine, n: int) -> None:
    out, values = body.arguments
    field, packer = Field(body), Packer(body, out)
    constants = [body.constant(each, fixed=True) for each in (RECIPROCAL, RECIPROCAL // 2)]
    with body.loop(n // AT_ONCE, {values: 2 * AT_ONCE, out: BITS * AT_ONCE // 8}):
        loaded = [body.load("ldrsh", values, 2 * i) for i in reversed(range(AT_ONCE))]
        packer.add(
            field.canonical_of_small(Word(a, INT16_MAX + 1), *constants) for a in loaded[::-1]
        )


def unpack_in_place(body: Routine, n: int) -> None:
    """From the end, where the values are clear of the bytes that are still to be read."""
    [values] = body.arguments
    packed = body.plus(values, BITS * (n - AT_ONCE) // 8, into=body.fixed())
    body.plus(values, 2 * (n - AT_ONCE), into=values)
    with body.loop(n // AT_ONCE, {values: -2 * AT_ONCE, packed: -BITS * AT_ONCE // 8}):
        pairs = [pair for first in (4, 0) for pair in reversed(load_pairs(body, packed, first))]
        for at, pair in zip((12, 8, 4, 0), pairs, strict=True):
            body.store("str", pair.value, values, at)
