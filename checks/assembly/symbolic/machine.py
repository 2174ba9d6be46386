"""What the instruction sets share: the program, memory, registers and the choice of a rule."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import ClassVar, TypeVar

from checks.assembly.support import llvm
from checks.assembly.symbolic.bits import (
    Bits,
    Unproved,
    constant,
    joined,
    number,
    pieces,
    unknowns,
)

Rule = Callable[..., None]
R = TypeVar("R", bound=Rule)

HEAP, STACK_TOP, STACK_SIZE, CALLER = 0x4000_0000, 0x5000_0000, 4096, 0x6000_0000
MOST_STEPS = 50_000


def rule(pattern: str) -> Callable[[R], R]:
    """The method carries out each instruction that the whole pattern matches, given its groups."""

    def mark(method: R) -> R:
        vars(method)["pattern"] = re.compile(pattern)
        return method

    return mark


class Machine(ABC):
    width: ClassVar[int]
    arguments: ClassVar[tuple[str, ...]]
    comment: ClassVar[str]  # A pattern for what the disassembler adds to an instruction.
    options: ClassVar[tuple[str, ...]] = ()

    def __init__(self, program: Path) -> None:
        self.program, self.pc, self.next = program, 0, 0
        listing = llvm("objdump", "--disassemble", "--no-show-raw-insn", *self.options, program)
        self.symbols = {name: int(at, 16) for at, name in re.findall(r"(\w+) <(\w+)>:", listing)}
        lines = re.findall(r"(?m)^ *([0-9a-f]+):\s+(.*)", listing)
        self.code = {  # Each instruction, and the address of the one after it.
            int(at, 16): (" ".join(re.sub(f"({self.comment}).*", "", text).split()), int(end, 16))
            for (at, text), (end, _) in pairwise([*lines, ("0", "")])
        }
        self.rules = [each for each in vars(type(self)).values() if hasattr(each, "pattern")]
        self.decoded: dict[str, tuple[Rule, tuple[str, ...]]] = {}

        dump = llvm("objdump", "--full-contents", "--section=.rodata", program)
        self.constants = {
            address: constant(byte, 8)
            for at, digits in re.findall(r"(?m)^ ([0-9a-f]+) (.{35})", dump)
            for address, byte in enumerate(bytes.fromhex(digits), int(at, 16))
        }
        self.memory: dict[int, Bits] = {}
        self.registers: dict[str, Bits] = {}
        self.free = HEAP

    def put(self, bits: Bits) -> int:
        """The address of new memory that holds these bits. Nothing lies beside it."""
        start, self.free = self.free, self.free + 0x1000
        self.memory.update(enumerate(pieces(bits, 8), start))
        return start

    def load(self, address: int, size: int) -> Bits:
        places = range(address, address + size // 8)
        if all(at in self.constants for at in places):
            return joined([self.constants[at] for at in places])
        if all(at in self.memory for at in places):
            return joined([self.memory[at] for at in places])
        raise Unproved("it reads outside its memory")

    def store(self, address: int, bits: Bits) -> None:
        if not all(at in self.memory for at in range(address, address + len(bits) // 8)):
            raise Unproved("it writes outside its memory")
        self.memory.update(enumerate(pieces(bits, 8), address))

    def word(self, value: int) -> Bits:
        return constant(value, self.width)

    def vector(self, name: str, size: int) -> Bits:
        if name not in self.registers:
            self.registers[name] = unknowns(size)
        return self.registers[name]

    def jump_to(self, target: Bits) -> None:
        self.next = number(target)

    @abstractmethod
    def enter(self) -> None:
        """Sets the stack pointer to STACK_TOP, and the return address to CALLER."""

    def decode(self, text: str) -> tuple[Rule, tuple[str, ...]]:
        if text not in self.decoded:
            matches = [
                (each, m.groups("")) for each in self.rules if (m := each.pattern.fullmatch(text))
            ]
            if len(matches) != 1:
                raise Unproved("no rule knows it")
            self.decoded[text] = matches[0]
        return self.decoded[text]

    def call(self, function: str, *arguments: int | Bits) -> None:
        """The stack and all registers but the arguments start as unknowns."""
        self.memory.update(enumerate(pieces(unknowns(8 * STACK_SIZE), 8), STACK_TOP - STACK_SIZE))
        self.registers = defaultdict(lambda: unknowns(self.width))
        for name, value in zip(self.arguments, arguments, strict=False):
            self.registers[name] = self.word(value) if isinstance(value, int) else value
        self.enter()
        self.next = self.symbols[function]
        for _ in range(MOST_STEPS):
            self.pc = self.next
            text, self.next = self.code.get(self.pc, ("outside the code", 0))
            try:
                method, operands = self.decode(text)
                method(self, *operands)
            except Unproved as error:
                line = llvm("addr2line", f"--obj={self.program}", hex(self.pc)).strip()
                raise Unproved(f"{line}: {text}: {error}") from None
            if self.next == CALLER:
                return
        raise Unproved(f"{function} does not return")
