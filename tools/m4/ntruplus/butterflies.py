"""The butterflies of the NTT and its inverse."""

from __future__ import annotations

from collections.abc import Sequence

from tools.m4.ntruplus.modular import Field, Pair, Word, as_half, twiddle
from tools.m4.registers import Routine, Value
from tools.tables.ntruplus.splits import Splits

Lane = Pair | Word


class Butterflies:
    """Over pairs of neighbours, or over single values where the stride is odd."""

    def __init__(self, body: Routine, splits: Splits) -> None:
        self.body, self.field = body, Field(body, busy=True)
        self.omega = body.constant(twiddle(splits.omega))

    def load(self, pointer: Value, index: int, bound: int, lanes: int) -> Lane:
        if lanes == 1:
            return Word(self.body.load("ldrsh", pointer, 2 * index), bound)
        return Pair(self.body.load("ldr", pointer, 2 * index), bound)

    def store(self, a: Lane, pointer: Value, index: int) -> int:
        if isinstance(a, Pair):
            self.body.store("str", a.value, pointer, 2 * index)
        else:
            self.body.store("strh", as_half(a).value, pointer, 2 * index)
        return a.bound

    def add(self, a: Lane, b: Lane, name: str = "add") -> Lane:
        name = f"u{name}16" if isinstance(a, Pair) else name
        return type(a)(self.body(name, a.value, b.value), a.bound + b.bound)

    def sub(self, a: Lane, b: Lane) -> Lane:
        return self.add(a, b, "sub")

    def times(self, a: Lane, w: Value) -> Lane:
        if isinstance(a, Pair):
            return self.field.pairs_times([(a, w)])
        return self.field.word_times(a, w)

    def mix(self, values: Sequence[Lane]) -> list[Lane]:
        """The transform of two or three values, with no twiddles."""
        if len(values) == 2:
            return [self.add(values[0], values[1]), self.sub(values[0], values[1])]
        a, b, c = values
        turned = self.times(self.sub(b, c), self.omega)
        second = self.add(self.sub(a, c), turned)
        first = self.add(self.add(a, c), b)
        return [first, second, self.sub(self.sub(a, b), turned)]

    def split(self, values: Sequence[Lane], twiddles: Sequence[Value]) -> Sequence[Lane]:
        a, *rest = values
        if len(rest) == 1 and isinstance(a, Word) and isinstance(rest[0], Word):
            return self.field.word_butterfly(a, rest[0], twiddles[0])
        return self.mix([a, *map(self.times, rest, twiddles)])

    def join(self, values: Sequence[Lane], twiddles: Sequence[Value]) -> list[Lane]:
        total, *rest = self.mix(values[::-1])
        return [total, *map(self.times, rest, twiddles)]
