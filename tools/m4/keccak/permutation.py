"""Keccak-f[1600]: a loop of two rounds, in place."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tools.m4.keccak.allocate import CORE, FPU, Allocation
from tools.m4.keccak.rounds import (
    COLUMNS,
    CONSTANTS,
    WORDS,
    Half,
    Rounds,
    Value,
    home,
    places_between,
    sources,
)
from tools.m4.thumb import Assembly
from tools.tables.keccak import round_constants

# The order in which each round takes the rows, a y and a half at a time. Any order is right; these
# came from a search for the fewest moves to and from the FPU, and the fewest words on the stack.
ORDERS = ("30 00 10 40 11 21 41 31 01 20", "10 40 30 00 41 31 21 01 11 20")
END_OF_CONSTANTS = 2  # The even half of a real one is 0 or 1.


def half_of(lane: int, half: int) -> int:
    return sum((lane >> 2 * i + half & 1) << i for i in range(32))


class Permutation:
    def __init__(self, orders: Sequence[str] = ORDERS) -> None:
        first, second = ([divmod(int(row), 10) for row in each.split()] for each in orders)
        homes, between = {word: home(word) for word in WORDS}, places_between(first, second)
        self.frame = 4 * sum("sp" in place for place in between.values())
        self.owed = dict.fromkeys(WORDS, 0)  # By each word in memory.
        while True:
            entry, body = Rounds(self.owed), Rounds(self.owed)
            entry.read_parities()
            entered = entry.effects(first[0])
            start = {key: Value(f"effect{key}", value.owed) for key, value in entered.items()}
            body.round(0, first, start, homes, between)
            body.round(1, second, body.effects(second[0]), between, homes)
            end = body.effects(first[0])
            if body.owed == self.owed:
                break
            self.owed = body.owed
        assert all(start[key].owed == end[key].owed for key in COLUMNS)

        def placed(effects: Mapping[Half, Value]) -> dict[str, str]:
            """At the top of the loop, those that the first row wants are in core registers."""
            wanted = {(lane % 5, half) for lane, half in sources(first[0])}
            core, fpu = reversed(CORE), iter(FPU)
            places = {effects[key].name: next(core if key in wanted else fpu) for key in COLUMNS}
            return places | {CONSTANTS: FPU[-1]}

        self.entry = Allocation(entry.steps, {CONSTANTS: FPU[-1]}, placed(entered)).lines
        self.body = Allocation(body.steps, placed(start), placed(end)).lines

    def write(self, code: Assembly) -> None:
        halves = [half_of(constant, half) for constant in round_constants() for half in (0, 1)]
        code.table("keccak_constants", [*halves, END_OF_CONSTANTS])
        with code.function("keccak_rounds", frame=self.frame):
            code.address("r1", "keccak_constants")
            code(f"vmov {FPU[-1]}, r1", *self.entry)
            loop = code.loop("two_rounds")
            code(*self.body, f"vmov r1, {FPU[-1]}", "add.w r2, r1, #16", "ldr.w r1, [r1, #16]")
            code(f"vmov {FPU[-1]}, r2", f"cmp.w r1, #{END_OF_CONSTANTS}", f"bne.w {loop}")
