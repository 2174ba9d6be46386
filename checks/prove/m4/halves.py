"""Arithmetic on the halves of registers. `Machine` has every rule."""

from __future__ import annotations

from functools import partialmethod

from checks.prove.m4.reductions import Turn
from checks.prove.m4.values import (
    ANY,
    Pair,
    Range,
    Value,
    certain,
    half,
    narrow,
    number,
    product,
    total,
)
from checks.prove.m4.words import Words

B, T = False, True  # The bottom half, and the top.
ANY_HALF = Range(-(2**15), 2**15 - 1)


class Machine(Words):
    def half(self, register: str, top: bool) -> Value:
        return half(self.registers[register], top)

    # With another shift, these two only spread packed bits.

    def op_pkhbt(self, target: str, a: str, b: str, shift: str) -> None:
        pair = shift == "lsl #16"
        self.registers[target] = Pair(self.half(a, B), self.half(b, B)) if pair else ANY

    def op_pkhtb(self, target: str, a: str, b: str, shift: str) -> None:
        pair = shift == "asr #16"
        self.registers[target] = Pair(self.half(b, T), self.half(a, T)) if pair else ANY

    def sums(self, sign: int, target: str, a: str, b: str) -> None:
        x, y = self.registers[a], self.registers[b]
        sides = (total(number(half(x, side)), number(half(y, side)), sign) for side in (B, T))
        self.registers[target] = Pair(*map(narrow, sides))

    op_uadd16, op_usub16 = partialmethod(sums, 1), partialmethod(sums, -1)

    def products(self, sides: list[tuple[bool, bool]], target: str, *operands: str) -> None:
        """The sum of the products of those halves of two operands, and of any third."""
        a, b, *start = operands
        before = number(self.registers[start[0]]) if start else Range(0, 0)
        least, most = before.least, before.most
        for left, right in sides:
            x, y = self.half(a, left), self.half(b, right)
            if isinstance(x, Turn) and len(sides) == 1:
                result = Range(*(end + certain(before) for end in product(ANY_HALF, y)))
                result = Range(result.least >> 16, result.most >> 16)
                self.registers[target] = Pair(ANY, self.residue(x, y, least << 48, 1, result))
                return
            ends = product(x, y)
            least, most = least + ends[0], most + ends[1]
        self.registers[target] = Range(least, most)

    op_smulbb = op_smlabb = partialmethod(products, [(B, B)])
    op_smultt = op_smlatt = partialmethod(products, [(T, T)])
    op_smlabt = partialmethod(products, [(B, T)])
    op_smlatb = partialmethod(products, [(T, B)])
    op_smuadx = op_smladx = partialmethod(products, [(B, T), (T, B)])

    def fraction(self, top: bool, target: str, w: str, a: str, start: str = "") -> None:
        """Bits 16 to 31 of a product with a constant, added to any earlier ones."""
        turn = Turn({number(self.half(a, top)): certain(self.registers[w]) << 32}, 1 - 2**16, 0)
        if start:
            before = self.half(start, B)
            if not isinstance(before, Turn):
                return self.unknown()
            turn = turn.plus(before)
        self.registers[target] = Pair(turn, ANY)

    op_smulwb = op_smlawb = partialmethod(fraction, B)
    op_smulwt = op_smlawt = partialmethod(fraction, T)


class Windows(Machine):
    """For the products with the challenge, whose 16-bit sums are meant to wrap, and whose fields
    are unmasked modulo 2^16. Each sum is then taken to be any int16_t."""

    def half(self, register: str, top: bool) -> Value:
        value = super().half(register, top)
        return Range(ANY_HALF.least, ANY_HALF.most) if value is ANY else value

    def wrap(self, target: str, *_: str) -> None:
        self.registers[target] = ANY

    op_uadd16 = op_usub16 = op_smlatt = partialmethod(wrap)

    def op_sub(self, target: str, a: str, *b: str) -> None:
        if self.registers[a] is ANY:
            self.wrap(target)
        else:
            super().op_sub(target, a, *b)
