"""Between coefficients and the two bits of a trit, sixteen at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tools.m4.ntruplus.modular import HALF_Q
from tools.m4.registers import Routine, Value
from tools.tables.ntruplus.splits import Q

TRITS_AT_ONCE = 16
PAIRS = range(TRITS_AT_ONCE // 2)
EVEN_BITS = "#0x55555555"
THIRD = 0x5556  # 2^16 / 3, rounded up.


def digits_of_trits(
    body: Routine, trits: Value, n: int, starts: Sequence[int], mask: Value
) -> list[list[Callable[[], Value]]]:
    """From each start, what extracts each pair of trits plus 1. `mask` is 3 in both halves."""

    def spread(bits: Value) -> Value:
        """The even bits stay, and the odd ones go to the even places of the top half."""
        return body("orr", bits, bits, "lsl #15")

    places = [(n + start) // 8 for start in starts] + [start // 8 for start in reversed(starts)]
    loaded = {at: body.load("ldrh", trits, at) for at in places}
    result: list[list[Callable[[], Value]]] = []
    for start in starts:
        plus = body("and", spread(loaded[start // 8]), EVEN_BITS)
        minus = body("and", spread(loaded[(n + start) // 8]), EVEN_BITS)
        digits = body("sub", body("add", plus, EVEN_BITS), minus)
        shifts = ([f"lsr #{2 * i}"] if i else [] for i in PAIRS)
        result.append([partial(body, "and", mask, digits, *shift) for shift in shifts])
    return result


def lifted_mod3(body: Routine, n: int) -> None:
    """The top two bits of a / 3's fractional part are a modulo 3, lifted or not."""
    assert HALF_Q % 3 == 0
    for a in range(Q):
        for carry in 0, (Q - 1) * THIRD >> 16:  # From the bottom half into the top.
            assert (a * THIRD + carry) % 2**16 >> 14 == a % 3
    out, values = body.arguments
    third = body.constant(THIRD, fixed=True)
    with body.loop(n // TRITS_AT_ONCE, {values: 2 * TRITS_AT_ONCE, out: 2}):
        pairs = [body.load("ldr", values, 4 * i) for i in reversed(PAIRS)]
        digits, *rest = (body("and", body("mul", pair, third), "#0xc000c000") for pair in pairs)
        for i, each in enumerate(rest, 1):
            digits = body("orr", digits, each, f"lsr #{2 * i}")
        for bits, at in (body("lsr", digits, "#1"), n // 8), (digits, 0):
            even = body("and", bits, EVEN_BITS)
            body.store("strh", body("orr", even, even, "lsr #15"), out, at)


def distance_from_trits(body: Routine, n: int) -> None:
    """Adds up how far each byte is from what it should be."""
    assert 2 * n * 255 < 2**31
    values, trits = body.arguments
    total = body("mov", "#0", into=body.fixed())
    mask = body.constant(0x30003, fixed=True)
    least = body.constant(0x10001 * (HALF_Q - 1), fixed=True)
    with body.loop(n // TRITS_AT_ONCE, {values: 2 * TRITS_AT_ONCE, trits: 2}):
        [digits] = digits_of_trits(body, trits, n, [0], mask)
        for i in reversed(PAIRS):
            pair = body("sub", body.load("ldr", values, 4 * i), least)
            body("usada8", pair, digits[i](), total, into=total)
    body("mov", total, into=values)
