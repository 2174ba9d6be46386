"""Arithmetic modulo q in registers, which fails if a value could overflow."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from tools.m4.thumb import Assembly

Q, MINUS_Q_INVERSE = "r12", "lr"


@dataclass(frozen=True)
class Value:
    register: str
    bound: int  # of its magnitude

    def __post_init__(self) -> None:
        assert self.bound < 2**31, f"{self.register} can overflow"

    def __str__(self) -> str:
        return self.register


class Arithmetic:
    """Each result takes a free register. An operand's is free again once it is in `last`."""

    def __init__(self, code: Assembly, q: int, registers: Iterable[int]) -> None:
        self.code, self.q = code, q
        self.free = [f"r{i}" for i in registers]
        self.pinned: set[str] = set()  # These are never free again.

    def load_modulus(self) -> None:
        self.code.constant(Q, self.q)
        self.code.constant(MINUS_Q_INVERSE, -pow(self.q, -1, 2**32))

    def new(self, bound: int = 0) -> Value:
        return Value(self.free.pop(), bound)

    def pin(self, bound: int = 0) -> Value:
        value = self.new(bound)
        self.pinned.add(value.register)
        return value

    def release(self, *values: Value) -> None:
        assert not {value.register for value in values} & {*self.free}
        self.free += [value.register for value in values if value.register not in self.pinned]

    def load(self, address: str, bound: int) -> Value:
        value = self.new(bound)
        self.code(f"ldr.w {value}, {address}")
        return value

    def store(self, value: Value, address: str) -> None:
        self.code(f"str.w {value}, {address}")
        self.release(value)

    def combine(
        self, operation: str, a: Value, b: Value, *last: Value, doubled: bool = False
    ) -> Value:
        """add, sub or rsb, of b or of twice b."""
        self.release(*last)
        result = self.new(a.bound + (b.bound << doubled))
        self.code(f"{operation}.w {result}, {a}, {b}{', lsl #1' * doubled}")
        return result

    def sum_and_difference(self, a: Value, b: Value) -> tuple[Value, Value]:
        return self.combine("add", a, b), self.combine("sub", a, b, a, b)

    def product(self, a: Value, b: Value, *last: Value) -> Wide:
        self.release(*last)
        low, high = self.new(), self.new()
        self.code(f"smull {low}, {high}, {a}, {b}")
        return Wide(self, low, high, a.bound * b.bound)

    def times(self, a: Value, b: Value, *last: Value) -> Value:
        """2^-32 a b."""
        return self.product(a, b, *last).reduced()

    def reduced(self, a: Value) -> Value:
        """q is near 2^23, so a shift nearly divides by it."""
        quotient = self.new((a.bound >> 23) + 1)
        self.code(f"asr.w {quotient}, {a}, #23", f"mls {a}, {quotient}, {Q}, {a}")
        self.release(quotient)
        return Value(a.register, 2**23 + quotient.bound * abs(self.q - 2**23))


@dataclass(frozen=True)
class Wide:
    """A sum of products, in two registers."""

    math: Arithmetic
    low: Value
    high: Value
    bound: int

    def plus(self, a: Value, b: Value, *last: Value) -> Wide:
        self.math.code(f"smlal {self.low}, {self.high}, {a}, {b}")
        self.math.release(*last)
        return Wide(self.math, self.low, self.high, self.bound + a.bound * b.bound)

    def reduced(self) -> Value:
        """Montgomery's: adds the multiple of q that clears the low word."""
        multiple = self.math.new(2**31 - 1)
        self.math.code(f"mul {multiple}, {self.low}, {MINUS_Q_INVERSE}")
        self.math.code(f"smlal {self.low}, {self.high}, {multiple}, {Q}")
        self.math.release(self.low, multiple)
        return Value(self.high.register, self.bound + 2**31 * self.math.q >> 32)
