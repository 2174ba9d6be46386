"""Runs a kernel from what its contract takes, and holds it to what that gives."""

from __future__ import annotations

from typing import NamedTuple

from checks.prove.m4.contracts import Clause
from checks.prove.m4.halves import Machine
from checks.prove.m4.sets import Set
from checks.prove.m4.values import ANY, Range, Unproved, Value


class Buffer(NamedTuple):
    """Values of so many bits. Where the contract takes no range, it starts as any bytes."""

    length: int
    bits: int = 8


class Proof:
    """Of one set's assembly, or of a changed `text`."""

    def __init__(self, chosen: Set, text: str | None = None, rules: type[Machine] = Machine):
        self.set, self.n = chosen, chosen.constants["N"]
        self.machine = rules(chosen.path, text or chosen.text, chosen.constants["Q"])
        self.memory = self.machine.memory

    def given(self, shape: Buffer | int | None, clause: Clause | None) -> int | Value:
        if isinstance(shape, int):
            return shape
        if shape is None:
            return Range(clause.least, clause.most) if clause else ANY
        if not clause:
            return self.memory.put([ANY] * (shape.length * shape.bits // 8), 1)
        assert clause.length in (0, shape.length), f"{clause.place}: the count is wrong"
        limit = 1 << shape.bits - 1
        ends = max(clause.least, -limit), min(clause.most, limit - 1)
        return self.memory.put((Range(*ends) for _ in range(shape.length)), shape.bits // 8)

    def run(
        self, kernel: str, after: dict[str, Buffer] | None = None, **shapes: Buffer | int | None
    ) -> dict[str, int | Value]:
        """Each parameter is a buffer, an exact word, or None for a number that the contract bounds.

        `after` has the buffers that end in another shape. Returns the arguments.
        """
        contract = self.set.contract(kernel)
        words = {name: self.given(s, contract.takes.get(name)) for name, s in shapes.items()}
        result = self.machine.call(f"nccsign_{self.set}_{kernel}", *words.values())
        for name, clause in contract.gives.items():
            found = [(result, self.machine.line)]
            if name != "result":
                shape, address = (shapes | (after or {}))[name], words[name]
                assert isinstance(shape, Buffer) and isinstance(address, int)
                found = [self.stored(address, shape.bits, i) for i in range(shape.length)]
            assert clause.length in (0, len(found)), f"{clause.place}: the count is wrong"
            for value, line in found:
                if not (isinstance(value, Range) and value.fits(clause.least, clause.most)):
                    raise Unproved(
                        f"{self.set.path}:{line}: {name} can be {value}, "
                        f"but {clause.place} gives {clause.least} to {clause.most}"
                    )
        return words

    def stored(self, address: int, bits: int, index: int) -> tuple[Value, int]:
        """With the line that stored it."""
        start = 8 * address + bits * index
        line = self.memory.bytes[start // 8].line
        try:
            if bits % 8:
                return self.memory.field(start, bits), line
            return self.memory.read(start // 8, bits // 8), line
        except Unproved as error:
            raise Unproved(f"{self.set.path}:{line}: {error}") from None
