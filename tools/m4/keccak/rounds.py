"""Two rounds of Keccak-f[1600] as steps on 32-bit values, before they have registers.

A lane is two words, its even bits and its odd bits, so rotating it rotates each word. No rotation
is an instruction: a value owes it, and the instruction that reads the value pays in its operand.
The state in memory goes on owing between permutations.

Each output joins the next round's column parity while it is still in a register.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, product
from typing import NamedTuple

from tools.tables.keccak import pi_source, rho_offsets

Word = tuple[int, int]  # A lane and its half: 0 for the even bits, 1 for the odd.
Half = tuple[int, int]  # Likewise, of a row or of a column.
WORDS = list(product(range(25), range(2)))
COLUMNS = list(product(range(5), range(2)))
RHO = rho_offsets()
CONSTANTS = "constants"  # The address of these two rounds' four words.


class Value(NamedTuple):
    name: str
    owed: int = 0  # It stands for its register rotated left by this.

    def rotated(self, half: int, bits: int) -> Value:
        """As that half of a lane rotated left. An odd rotation takes it from the other half."""
        return Value(self.name, (self.owed + (bits + 1 - half) // 2) % 32)


@dataclass(frozen=True)
class Step:
    """Instructions that stay together. Their {0}, {1}, … are the outputs, then the inputs."""

    lines: tuple[str, ...]
    outputs: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()


def sources(row: Half) -> list[Word]:
    y, half = row
    return [(lane, half ^ RHO[lane] & 1) for lane in (pi_source(x, y) for x in range(5))]


def home(word: Word) -> str:
    return f"[r0, #{8 * word[0] + 4 * word[1]}]"


def places_between(first: Sequence[Half], second: Sequence[Half]) -> dict[Word, str]:
    """Where words wait between two rounds that take the rows in these orders.

    A word's home is vacant from the first round's reading until the second round's writing. The
    few words that fit no such gap go on the stack.
    """
    read = {word: i for i, row in enumerate(second) for word in sources(row)}
    refilled = {(lane, half): second.index((lane // 5, half)) for lane, half in WORDS}
    vacant: list[Word] = []
    places, stack = {}, count(0, 4)
    for y, half in first:
        vacant = sorted(vacant + sources((y, half)), key=refilled.__getitem__)
        for word in ((5 * y + x, half) for x in range(5)):
            if fits := [each for each in vacant if refilled[each] >= read[word]]:
                vacant.remove(fits[0])
            places[word] = home(fits[0]) if fits else f"[sp, #{next(stack)}]"
    return places


class Rounds:
    """Collects `steps`, and follows what each word of the state owes."""

    def __init__(self, owed: Mapping[Word, int]) -> None:
        self.steps: list[Step] = []
        self.owed = dict(owed)
        self._names = (f"v{i}" for i in count())
        self._parities: dict[Half, Value] = {}
        self._unstored: list[tuple[Value, str]] = []

    def _combine(self, operation: str, a: Value, b: Value) -> Value:
        """The result owes what `a` does."""
        result, bits = Value(next(self._names), a.owed), (a.owed - b.owed) % 32
        line = f"{operation}.w {{0}}, {{1}}, {{2}}" + (f", ror #{bits}" if bits else "")
        self.steps.append(Step((line,), (result.name,), (a.name, b.name)))
        return result

    def _load(self, words: Sequence[Word], places: Mapping[Word, str]) -> list[Value]:
        """Loads in a run share a cycle of waiting, and a store right after them hides in it."""
        values = [Value(next(self._names), self.owed[word]) for word in words]
        lines = (f"ldr.w {{{i}}}, {places[word]}" for i, word in enumerate(words))
        self.steps.append(Step(tuple(lines), tuple(value.name for value in values)))
        self._store()
        return values

    def _store(self) -> None:
        for value, place in self._unstored:
            self.steps.append(Step((f"str.w {{0}}, {place}",), (), (value.name,)))
        self._unstored.clear()

    def _add_to_parity(self, word: Word, value: Value) -> None:
        """Each parity owes what traces back to lane 0, which owes nothing: so debts repeat."""
        (y, x), half = divmod(word[0], 5), word[1]
        if (before := self._parities.get((x, half))) is not None:
            leads = y == 0 if x == 0 else pi_source(x, y) % 5 == 1
            value = self._combine("eor", *((value, before) if leads else (before, value)))
        self._parities[x, half] = value

    def _chi(self, row: Sequence[Value]) -> Iterator[tuple[int, Value]]:
        """Lane 0 comes last, when there are registers to spare for iota."""
        for x in 1, 2, 3, 4, 0:
            self._store()
            masked = self._combine("bic", row[(x + 2) % 5], row[(x + 1) % 5])
            yield x, self._combine("eor", row[x], masked)

    def _iota(self, value: Value, index: int) -> Value:
        constant = Value(next(self._names))
        line = f"ldr.w {{0}}, [{{1}}, #{4 * index}]"
        self.steps.append(Step((line,), (constant.name,), (CONSTANTS,)))
        return self._combine("eor", value, constant)

    def read_parities(self) -> None:
        for x, half in COLUMNS:
            words = [(5 * y + x, half) for y in range(5)]
            values = self._load(words, {word: home(word) for word in words})
            for word, value in zip(words, values, strict=True):
                self._add_to_parity(word, value)

    def effects(self, next_row: Half) -> dict[Half, Value]:
        """What theta adds to each column. Those that the next row wants come last."""
        wanted = {(lane % 5, half) for lane, half in sources(next_row)}
        parities, self._parities = self._parities, {}
        return {
            (x, half): self._combine(
                "eor", parities[(x - 1) % 5, half], parities[(x + 1) % 5, 1 - half].rotated(half, 1)
            )
            for x, half in sorted(COLUMNS, key=wanted.__contains__)
        }

    def round(
        self,
        index: int,
        order: Sequence[Half],
        effects: Mapping[Half, Value],
        before: Mapping[Word, str],
        after: Mapping[Word, str],
    ) -> None:
        owed = {}
        for y, half in order:
            words, row = sources((y, half)), []
            for (lane, side), value in zip(words, self._load(words, before), strict=True):
                effect = effects[lane % 5, side]
                summed = self._combine("eor", *((effect, value) if lane else (value, effect)))
                row.append(summed.rotated(half, RHO[lane]))
            for x, value in self._chi(row):
                word = 5 * y + x, half
                if word[0] == 0:
                    value = self._iota(value, 2 * index + half)
                self._unstored.append((value, after[word]))
                if (y, half) == order[-1] and x == 0:
                    self._store()
                self._add_to_parity(word, value)
                owed[word] = value.owed
        self.owed = owed
