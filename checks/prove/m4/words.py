"""Arithmetic on whole registers."""

from __future__ import annotations

from itertools import pairwise

from checks.prove.m4.bits import Bits
from checks.prove.m4.reductions import UNIT, High, Low, Multiple, Quotient, Turn, quotient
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
    product,
    total,
)

ANY_WORD = Range(-(2**31), 2**31 - 1)


def plus(a: Value, b: Value, sign: int = 1) -> Value:
    """Of numbers, or field by field."""
    if isinstance(a, Range) and isinstance(b, Range):
        return total(a, b, sign)
    if isinstance(b, Turn) and sign > 0:
        return b.plus(Turn({}, certain(a), certain(a)))
    x, y = fields(a), fields(b)
    if x and (word := known(b)) is not None and min(x.parts) == 0:
        spans = pairwise([*sorted(x.parts), 32])
        y = Fields({start: exactly(word % 2**end >> start) for start, end in spans})
    if not (x and y and x.parts.keys() == y.parts.keys() and min(x.parts) >= 0):
        raise Unproved("an operand is not a number, or has wrapped")
    return Fields({at: total(x.parts[at], y.parts[at], sign) for at in x.parts})


def times(a: Value, b: Value) -> Value:
    """One with a constant may wrap, but then only a reduction can use it."""
    if isinstance(a, Fields) and min(a.parts) >= 0:
        return Fields({at: Range(*product(part, b)) for at, part in a.parts.items()})
    if isinstance(a, Low):
        return Multiple(a, certain(b))
    if isinstance(a, Pair):
        bottom, top, factor = number(a.bottom), number(a.top), certain(b)
        if bottom.least < 0:
            raise Unproved("its bottom half can be negative")
        least, most = (end & -(2**16) for end in product(bottom, b))  # They carry into the top.
        return Pair(Turn({bottom: factor << 48}), Turn({top: factor << 48}, least, most))
    least, most = product(a, b)
    if known(a) is not None and known(b) is not None:
        return exactly(least)
    if known(b) is not None and (least < ANY_WORD.least or most > ANY_WORD.most):
        return Turn({number(a): certain(b) << 32})
    return Range(least, most)


class Words(Bits):
    # ---- Every reduction but Montgomery's ends in one of these two.

    def remainder(self, estimate: Quotient) -> Range:
        return estimate.remainder(self.modulus)

    def residue(self, turn: Turn, q: Value, rounding: int, sign: int, result: Range) -> Range:
        """`result` is the range of sign turn q / 2^32 + rounding / UNIT, rounded down."""
        if known(q) != self.modulus:
            raise Unproved("an operand has wrapped, and the other is not q")
        turn.check_rounding(self.modulus, rounding, sign)
        return result

    # ---- Sums

    def operand(self, text: str, shift: str = "") -> Value:
        """An instruction's last."""
        value = self.value(text)
        if not shift.startswith("lsl") or known(value) is not None:
            return self.shifted(value, shift)
        return Range(*product(value, exactly(1 << certain(self.value(shift[4:])))))

    def op_add(self, target: str, a: str, *b: str) -> None:
        other = self.operand(*b) if b else self.registers[target]
        self.registers[target] = plus(self.registers[a], other)

    def op_sub(self, target: str, a: str, *b: str) -> None:
        self.registers[target] = plus(self.registers[a], self.operand(*b), -1)

    def op_rsb(self, target: str, a: str, *b: str) -> None:
        self.registers[target] = plus(self.operand(*b), self.registers[a], -1)

    op_addw, op_subw = op_add, op_sub

    def op_asr(self, target: str, source: str, amount: str) -> None:
        a, by = number(self.registers[source]), certain(self.value(amount))
        if isinstance(a, Quotient):
            self.registers[target] = quotient(a.source, a.factor, a.rounding, a.shift + by)
        else:
            self.registers[target] = quotient(a, 1, 0, by)

    # ---- The low words of products

    def op_mul(self, target: str, a: str, b: str) -> None:
        self.registers[target] = times(self.registers[a], self.registers[b])

    def op_mla(self, target: str, a: str, b: str, start: str) -> None:
        found = times(self.registers[a], self.registers[b])
        self.registers[target] = plus(self.registers[start], found)

    def op_mls(self, target: str, a: str, b: str, start: str) -> None:
        x, y, before = self.registers[a], self.registers[b], self.registers[start]
        if isinstance(x, Quotient) and x.source is before and known(y) == self.modulus:
            self.registers[target] = self.remainder(x)
        else:
            self.registers[target] = plus(before, times(x, y), -1)

    # ---- Their high words

    def rounded(self, a: Value, b: Value, sign: int = 1) -> Range:
        """sign a b / 2^32, to the nearest integer."""
        if not isinstance(a, Turn):
            return quotient(number(a), sign * certain(b), 2**31, 32)
        least, most = sorted(sign * end + 2**31 >> 32 for end in product(ANY_WORD, b))
        return self.residue(a, b, UNIT // 2, sign, Range(least, most))

    def op_smmulr(self, target: str, a: str, b: str) -> None:
        self.registers[target] = self.rounded(self.registers[a], self.registers[b])

    def op_smmlar(self, target: str, a: str, b: str, start: str) -> None:
        x, y, before = self.registers[a], self.registers[b], number(self.registers[start])
        if x is before:
            self.registers[target] = quotient(before, certain(y) + 2**32, 2**31, 32)
        else:
            self.registers[target] = total(before, self.rounded(x, y))

    def op_smmlsr(self, target: str, a: str, b: str, start: str) -> None:
        found = self.rounded(self.registers[a], self.registers[b], -1)
        self.registers[target] = total(number(self.registers[start]), found)

    def op_smmla(self, target: str, a: str, b: str, start: str) -> None:
        if not isinstance(before := self.registers[start], Turn):
            raise Unproved("no rule knows its operands")
        found = Turn({number(self.registers[a]): certain(self.registers[b])}, -1, 0)
        self.registers[target] = before.plus(found)

    # ---- Both words

    def op_umull(self, low: str, high: str, a: str, b: str) -> None:
        x, y = self.registers[a], self.registers[b]
        if isinstance(x, Turn):
            result = self.residue(x, y, 0, 1, Range(0, self.modulus - 1))
            self.registers.update({low: ANY, high: result})
        else:
            both = certain(x) % 2**32 * (certain(y) % 2**32)
            self.registers.update({low: exactly(both), high: exactly(both >> 32)})

    def op_smull(self, low: str, high: str, a: str, b: str) -> None:
        wide = Low(*product(self.registers[a], self.registers[b]))
        self.registers.update({low: wide, high: High(wide)})

    def op_smlal(self, low: str, high: str, a: str, b: str) -> None:
        x, y, wide, top = (self.registers[each] for each in (a, b, low, high))
        if not (isinstance(wide, Low) and isinstance(top, High) and top.low is wide):
            raise Unproved("its registers are not the halves of one number")
        if not isinstance(x, Multiple):
            wide = wide.plus(x, y)
            self.registers.update({low: wide, high: High(wide)})
        elif (
            x.low is wide and known(y) == self.modulus and (x.factor * certain(y) + 1) % 2**32 == 0
        ):
            wide = wide.plus(ANY_WORD, y)
            result = Range(-(-wide.least >> 32), wide.most >> 32)
            self.registers.update({low: exactly(0), high: result})
        else:
            raise Unproved("it does not clear the low word with a multiple of q")
