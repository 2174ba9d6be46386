"""Writing loops over values instead of registers.

Between two labels the code is straight, and its values get the core registers that are not fixed.
What does not fit waits in the FPU's, a cycle away. Only a fixed, parked or constant value outlives
such a stretch. Loads move up past stores, so a stretch must not read what it has written.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count

from tools.m4.thumb import CALLEE_SAVED, Assembly, listed

CORE = ("r0", "r1", "r2", "r3", "r12", *CALLEE_SAVED)
FPU_REGISTERS, FPU_SCRATCH = 32, 16
# These have 16-bit forms too, which would leave what follows them across two words.
HAVE_NARROW_FORMS = ("add", "cmp", "ldr", "ldrh", "ldrsh", "mov", "str", "strb", "strh")
MAX_POST_INDEX = 255


@dataclass(frozen=True, eq=False)
class Value:
    register: str | None = None  # If it is fixed.
    parking: str | None = None  # If it is parked.
    constant: int | None = None  # If one movw makes it.


Operand = Value | str


@dataclass(frozen=True)
class Instruction:
    name: str
    results: tuple[Operand, ...]
    operands: tuple[Operand, ...]
    offset: int | None = None  # From the last operand, in a load or a store.
    step: int = 0  # Added to that operand afterwards.

    def __str__(self) -> str:
        parts = [*map(str, self.results + self.operands)]
        if self.offset is not None:
            base = parts.pop()
            parts.append(f"[{base}], #{self.step}" if self.step else f"[{base}, #{self.offset}]")
        return f"{self.name}{'.w' * (self.name in HAVE_NARROW_FORMS)} {', '.join(parts)}"

    @property
    def loads(self) -> bool:
        return self.name.startswith("ldr")

    @property
    def stores(self) -> bool:
        return self.name.startswith("str")

    def reaches_through(self, pointer: Operand | None) -> bool:
        return self.offset is not None and self.operands[-1] == pointer

    def commutes_with(self, other: Instruction) -> bool:
        mine, its = {*self.results}, {*other.results}
        return not (mine & {*its, *other.operands} or its & {*self.operands})


def allocate(
    stretch: Sequence[Instruction], registers: Sequence[str], parking: range
) -> Iterator[Instruction]:
    """Belady's rule: the value to make room is the one that is needed last."""
    free, spare = list(registers), [f"s{i}" for i in parking]
    held: dict[Value, str] = {}
    spilled: dict[Value, str] = {}
    uses: dict[Operand, list[int]] = {}
    for at, instruction in enumerate(stretch):
        for operand in dict.fromkeys(instruction.operands):
            uses.setdefault(operand, []).append(at)

    def has_copy(value: Value) -> bool:
        return value in spilled or bool(value.parking) or value.constant is not None

    def hold(value: Value, now: int, needed: Sequence[Operand]) -> Iterator[Instruction]:
        if not free:  # A value that has a copy costs half as much to put out.
            others = (each for each in held if each not in needed)
            loser = max(others, key=lambda each: (uses[each][0] - now) * (1 + has_copy(each)))
            if not has_copy(loser):
                spilled[loser] = spare.pop(0)
                yield Instruction("vmov", (spilled[loser],), (held[loser],))
            free.append(held.pop(loser))
        held[value] = free.pop(0)  # The longest unused, which leaves loads most room to move.

    def release(values: Sequence[Operand]) -> None:
        for value in values:
            if isinstance(value, Value) and value in held and not uses.get(value):
                free.append(held.pop(value))
                if value in spilled:
                    spare.insert(0, spilled.pop(value))

    def loose(values: Sequence[Operand]) -> Iterator[Value]:
        return (v for v in values if isinstance(v, Value) and not v.register and v not in held)

    def named(values: Sequence[Operand]) -> tuple[str, ...]:
        return tuple(v if isinstance(v, str) else v.register or held[v] for v in values)

    for at, instruction in enumerate(stretch):
        for value in loose(instruction.operands):
            yield from hold(value, at, instruction.operands)
            if value.constant is None:
                yield Instruction("vmov", (held[value],), (value.parking or spilled[value],))
            else:
                yield Instruction("movw", (held[value],), (f"#{value.constant}",))
        operands = named(instruction.operands)
        for operand in dict.fromkeys(instruction.operands):
            uses[operand].pop(0)
        before = len(free)
        release(instruction.operands)
        if instruction.results:  # A result takes an operand's register if it can.
            free[:] = free[before:] + free[:before]
        for value in loose(instruction.results):
            yield from hold(value, at, instruction.results)
        yield replace(instruction, results=named(instruction.results), operands=operands)
        release(instruction.results)


def gather_accesses(stretch: list[Instruction]) -> None:
    """A load or a store that directly follows a load takes a cycle less."""

    def move(source: int, target: int) -> None:
        between = stretch[target:source] + stretch[source + 1 : target + 1]
        if all(stretch[source].commutes_with(each) for each in between):
            stretch.insert(target, stretch.pop(source))

    for at in range(len(stretch)):
        earlier = [i for i in range(at) if stretch[i].loads]
        if stretch[at].loads and earlier:
            move(at, earlier[-1] + 1)
    for at in reversed(range(len(stretch))):
        later = (i for i in range(at + 1, len(stretch) - 1) if stretch[i].loads)
        end_of_run = next((i for i in later if not stretch[i + 1].loads), None)
        if stretch[at].stores and end_of_run is not None:
            move(at, end_of_run)


def advance(stretch: list[Instruction], pointer: str, step: int) -> None:
    """By an access at offset 0, unless the next one would wait for it, or else by an addition."""
    accesses = [at for at, each in enumerate(stretch) if each.reaches_through(pointer)]
    for at in reversed(accesses if 0 < abs(step) <= MAX_POST_INDEX else []):
        if stretch[at].offset == 0 and at + 1 not in accesses:
            stretch[at] = replace(stretch[at], step=step)
            for later in accesses[accesses.index(at) + 1 :]:
                stretch[later] = replace(stretch[later], offset=(stretch[later].offset or 0) - step)
            return
    if step:
        name = "addw" if step > 0 else "subw"
        stretch.append(Instruction(name, (pointer,), (pointer, f"#{abs(step)}")))


class Routine:
    """The body of a function. Its `arguments` are fixed where they arrive."""

    def __init__(self, code: Assembly, arguments: int) -> None:
        self.code = code
        self.arguments = [Value(register) for register in CORE[:arguments]]
        self._free = list(CORE[arguments:])
        self._parked = 0
        self._stretch: list[Instruction] = []
        self.touched: set[Operand] = set()

    def __call__(self, name: str, *operands: Operand, into: Value | None = None) -> Value:
        """An instruction with one result: a new value, unless it goes `into` a fixed one."""
        result = into or Value()
        self.emit(name, [result], operands)
        return result

    def emit(self, name: str, results: Sequence[Operand], operands: Sequence[Operand]) -> None:
        self._stretch.append(Instruction(name, tuple(results), tuple(operands)))

    def load(self, name: str, pointer: Value, offset: int) -> Value:
        result = Value()
        self._stretch.append(Instruction(name, (result,), (pointer,), offset))
        return result

    def store(self, name: str, value: Value, pointer: Value, offset: int) -> None:
        self._stretch.append(Instruction(name, (), (value, pointer), offset))

    def plus(self, value: Value, number: int, into: Value | None = None) -> Value:
        return self("subw" if number < 0 else "addw", value, f"#{abs(number)}", into=into)

    def fixed(self) -> Value:
        """A register, until the scope ends."""
        return Value(self._free.pop())

    def release(self, value: Value) -> None:
        """Frees a fixed value's register."""
        self.end_stretch()
        self._free.append(str(value.register))

    def park(self, value: Value) -> Value:
        """A copy in the FPU, until the scope ends."""
        [parked] = self._parking(1)
        self.emit("vmov", [str(parked.parking)], [value])
        return parked

    def constant(self, number: int, fixed: bool = False) -> Value:
        number %= 2**32
        if number < 2**16 and not fixed:
            return Value(constant=number)
        return self._made(f"#{number % 2**16:#x}", number >> 16 and f"#{number >> 16:#x}", fixed)

    def address(self, symbol: str, offset: int = 0, fixed: bool = False) -> Value:
        place = f"({symbol} + {offset})" if offset else symbol
        return self._made(f"#:lower16:{place}", f"#:upper16:{place}", fixed)

    def park_next(self, table: Value, words: int, backwards: bool = False) -> list[Value]:
        """Parks the words after or before a parked pointer, and moves it past them."""
        row = self._parking(words)
        self.end_stretch()
        pointer, span = self._free[0], listed(str(each.parking) for each in row)
        self.touched.add(pointer)
        load = f"vldm{'db' if backwards else 'ia'} {pointer}!, {span}"
        self.code(f"vmov {pointer}, {table.parking}", load, f"vmov {table.parking}, {pointer}")
        return row

    @contextmanager
    def scope(self) -> Iterator[None]:
        self.end_stretch()
        free, parked = list(self._free), self._parked
        yield
        self.end_stretch()
        self._free, self._parked = free, parked

    @contextmanager
    def loop(self, times: int, steps: dict[Value, int], moved: int = 0) -> Iterator[None]:
        """After each turn the pointers take their steps. The first one counts the turns, and the
        body itself has `moved` it that far."""
        counter, step = next(iter(steps.items()))
        with self.scope():
            end = self.park(self.plus(counter, times * (step + moved)))
            self.end_stretch()
            label = self.code.loop()
            yield
            self.emit("cmp", [], [counter, end])
            *body, comparison = self._allocated()
            for pointer, step in steps.items():
                advance(body, str(pointer.register), step)
            self.code(*map(str, body), str(comparison), f"bne.w {label}")

    def end_stretch(self) -> None:
        self.code(*map(str, self._allocated()))

    def comment(self, text: str) -> None:
        self.end_stretch()
        self.code.comment(text)

    def _made(self, low: str, high: str | int, fixed: bool) -> Value:
        value = self("movw", low, into=self.fixed())
        if high:
            self("movt", str(high), into=value)
        if fixed:
            return value
        parked = self.park(value)
        self.release(value)
        return parked

    def _parking(self, words: int) -> list[Value]:
        row = [Value(parking=f"s{self._parked + i}") for i in range(words)]
        self._parked += words
        assert self._parked <= FPU_REGISTERS
        self.touched.update(str(each.parking) for each in row)
        return row

    def _allocated(self) -> list[Instruction]:
        stretch = [*allocate(self._stretch, self._free, range(self._parked, FPU_REGISTERS))]
        self._stretch = []
        gather_accesses(stretch)
        self.touched.update(result for each in stretch for result in each.results)
        return stretch


@contextmanager
def routine(code: Assembly, name: str, arguments: int) -> Iterator[Routine]:
    """A function, which saves what its body turns out to need."""
    start = len(code.lines)
    body = Routine(code, arguments)
    yield body
    body.end_stretch()
    lines, code.lines = code.lines[start:], code.lines[:start]
    fpu = next(i for i in count() if f"s{FPU_SCRATCH + i}" not in body.touched)
    with code.function(name, [each for each in CALLEE_SAVED if each in body.touched], fpu):
        code.lines += lines
