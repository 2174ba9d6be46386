"""A bit is the xor of a set of unknowns. Two bits with equal sets are equal for every input.

The specification runs first. It defines a new unknown for each bit that theta gives, and for each
product in chi, which keeps every set small. Code under proof then gets the same unknown wherever it
forms the same sum or product. It may form no other product.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

Bit = frozenset[int]
Bits = list[Bit]  # The least significant first.

ZERO, ONE = Bit(), Bit({0})
SHORTEST_NAMED = 11  # Theta's sum in the first round.

_numbers = count(1)
# By a sum's hash: its terms and its name. The sums themselves would take five times the memory.
_sums: dict[int, tuple[tuple[int, ...], Bit]] = {}
_products: dict[Bit, Bit] = {}  # By the set of the two factors.


class Unproved(Exception):
    """The code may be wrong, or is beyond these rules."""


def unknowns(size: int) -> Bits:
    return [Bit({next(_numbers)}) for _ in range(size)]


def constant(value: int, size: int) -> Bits:
    return [ONE if value >> i & 1 else ZERO for i in range(size)]


def number(bits: Bits) -> int:
    if not {*bits} <= {ZERO, ONE}:
        raise Unproved("a secret steers it")
    return sum(len(bit) << i for i, bit in enumerate(bits))


def define_sum(bit: Bit) -> Bit:
    if bit <= ONE:
        return bit
    assert len(bit) >= SHORTEST_NAMED
    name = Bit({next(_numbers)})
    _sums[hash(bit)] = tuple(bit), name
    return name


def define_product(a: Bit, b: Bit) -> Bit:
    if len(factors := (a | b) - ONE) == 2:
        _products[factors] = Bit({next(_numbers)})
    return bit_and(a, b)


def _named(bit: Bit) -> Bit:
    if known := _sums.get(hash(bit)):
        return known[1] if len(bit) == len(known[0]) and bit.issuperset(known[0]) else bit
    return bit


def bit_and(a: Bit, b: Bit) -> Bit:
    if not a or not b:
        return ZERO
    if a in (ONE, b):
        return b
    if b == ONE:
        return a
    x, y = a - ONE, b - ONE
    if len(x) != 1 or len(y) != 1 or not (product := _products.get(x | y)):
        raise Unproved("it forms a product that FIPS 202 does not")
    if 0 in b:  # (x + i)(y + j) = xy + j(x + i) + iy
        product ^= a
    return product ^ y if 0 in a else product


def xor(a: Bits, b: Bits) -> Bits:
    assert len(a) == len(b)
    return [_named(bit) if len(bit) >= SHORTEST_NAMED else bit for bit in map(Bit.__xor__, a, b)]


def and_(a: Bits, b: Bits) -> Bits:
    return [bit_and(x, y) for x, y in zip(a, b, strict=True)]


def not_(a: Bits) -> Bits:
    return [bit ^ ONE for bit in a]


def or_(a: Bits, b: Bits) -> Bits:
    return [x ^ y ^ bit_and(x, y) if x and y else x or y for x, y in zip(a, b, strict=True)]


def add(a: Bits, b: Bits, carry: Bit = ZERO) -> Bits:
    total = []
    for x, y in zip(a, b, strict=True):
        total.append(x ^ y ^ carry)
        carry = bit_and(x, y) ^ bit_and(x ^ y, carry)
    return total


def subtract(a: Bits, b: Bits) -> Bits:
    return add(a, not_(b), ONE)


def rotate_right(a: Bits, distance: int) -> Bits:
    distance %= len(a)
    return a[distance:] + a[:distance]


def shift_left(a: Bits, distance: int) -> Bits:
    return ([ZERO] * distance + a)[: len(a)]


def shift_right(a: Bits, distance: int) -> Bits:
    return widened(a[distance:], len(a))


def widened(a: Bits, size: int) -> Bits:
    return a + [ZERO] * (size - len(a))


def pieces(a: Bits, size: int) -> list[Bits]:
    return [a[start : start + size] for start in range(0, len(a), size)]


def joined(parts: Sequence[Bits]) -> Bits:
    return [bit for part in parts for bit in part]
