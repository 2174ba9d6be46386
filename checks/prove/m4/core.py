"""A file of assembly, and the instructions that move values or steer.

An instruction NAME is the method op_NAME, of its operands' texts. One with no method is a failure.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from checks.prove.m4.memory import TABLES, Memory
from checks.prove.m4.values import ANY, Range, Unproved, Value, certain, exactly, half, known

REGISTERS = [*(f"r{i}" for i in range(13)), "sp", "lr", *(f"s{i}" for i in range(32))]
STACK_WORDS, CALLER, MOST_STEPS = 64, -2, 1_000_000
NO_EFFECT = re.compile(r"$|//|\.(syntax|cpu|fpu|thumb|cfi_\w+|p2align|global|hidden|type)\b")
OPERAND = re.compile(r"\[.*\]!?|\{.*\}|[^, ][^,]*")
# No other name for a register, and pc only in a list.
KNOWN_OPERAND = re.compile(rf"({'|'.join(REGISTERS)})!?|([#\[{{]|\.L|[al]s[lr] #)[^;]*")


class Instruction(NamedTuple):
    line: int
    name: str
    operands: list[str]


@cache
def registers_in(text: str) -> list[str]:
    if span := re.fullmatch(r"\{s(\d+)-s(\d+)\}", text):
        return [f"s{i}" for i in range(int(span[1]), int(span[2]) + 1)]
    names = text.strip("{}").split(", ")
    if names != [name for name in (*REGISTERS, "pc") if name in names]:
        raise Unproved("no rule knows its list")
    return names


@cache
def address_in(text: str) -> tuple[str, int, bool]:
    """The base, the offset, and whether the base moves by it."""
    if not (match := re.fullmatch(r"\[(\w+)(?:, #(-?\d+))?\](!?)", text)):
        raise Unproved("no rule knows its address")
    return match[1], int(match[2] or 0), bool(match[3])


class Core:
    """An instruction's address is twice its index. Every reduction is modulo `modulus`.

    Only where data is `public` may a branch depend on it. That branch must go forward, and the run
    takes the path that skips nothing.
    """

    def __init__(self, path: str, text: str, modulus: int) -> None:
        self.path, self.modulus, self.public = path, modulus, False
        self.memory = Memory()
        self.code: list[Instruction] = []
        self.symbols: dict[str, int] = {}
        self.registers: dict[str, Value] = {}
        self.constants: dict[str, Value] = {}
        self.compared: tuple[Value, Value] = ANY, ANY
        self.next = self.line = 0
        table, in_table = TABLES, False
        for line, statement in enumerate(map(str.strip, text.splitlines()), 1):
            name, _, rest = statement.partition(" ")
            if name in (".section", ".size"):
                in_table, table = rest.startswith(".rodata"), table + 4
                self.code.append(Instruction(line, "end", []))  # Nothing may run on into this.
            elif statement.endswith(":"):
                self.symbols[statement[:-1]] = table if in_table else 2 * len(self.code)
            elif name == ".word" and in_table:
                words = [exactly(self.evaluate(item)) for item in rest.split(", ")]
                self.memory.fill(table, words, 4)
                table += 4 * len(words)
            elif not NO_EFFECT.match(statement):
                if not name[0].isalpha():
                    raise Unproved(f"{path}:{line}: {statement}: no rule knows it")
                self.code.append(Instruction(line, name.partition(".")[0], OPERAND.findall(rest)))
        self.rules = list(map(self.rule_for, self.code))

    def rule_for(self, instruction: Instruction) -> Callable[..., None]:
        if not all(map(KNOWN_OPERAND.fullmatch, instruction.operands)):
            return self.unknown
        return getattr(self, f"op_{instruction.name}", self.unknown)

    def evaluate(self, text: str) -> int:
        """A number, or a symbol with an optional offset or half."""
        text = text.removeprefix("#")
        if text.startswith(":"):
            _, side, name = text.split(":")
            return self.evaluate(name.strip("()")) >> 16 * (side == "upper16") & 0xFFFF
        return sum(self.symbols[t] if t in self.symbols else int(t, 0) for t in text.split(" + "))

    def call(self, function: str, *arguments: int | Value) -> Value:
        words = [exactly(each) if isinstance(each, int) else each for each in arguments]
        top = self.memory.put([ANY] * STACK_WORDS + words[4:], 4) + 4 * STACK_WORDS
        self.registers = dict.fromkeys(REGISTERS, ANY)
        self.registers.update(zip(REGISTERS, words[:4], strict=False))
        self.registers.update(sp=exactly(top), lr=exactly(CALLER + 1))
        self.next = self.symbols[function]
        for _ in range(MOST_STEPS):
            index, self.next = self.next // 2, self.next + 2
            self.line, name, operands = self.code[index]
            try:
                self.rules[index](*operands)
            except (Unproved, TypeError) as error:
                why = error if isinstance(error, Unproved) else "no rule knows its operands"
                text = f"{name} {', '.join(operands)}"
                raise Unproved(f"{self.path}:{self.line}: {text}: {why}") from error
            if self.next == CALLER:
                return self.registers["r0"]
        raise Unproved(f"{self.path}:{self.line}: {function} does not return")

    def unknown(self, *_: str) -> None:
        raise Unproved("no rule knows it")

    # ---- Memory

    def address(self, text: str, after: str = "") -> int:
        """Also moves the base, if the operands say so."""
        base, offset, before = address_in(text)
        address = certain(self.registers[base]) + offset
        if before or after:
            self.registers[base] = exactly(address + (certain(self.value(after)) if after else 0))
        return address

    def op_ldr(self, target: str, *address: str) -> None:
        self.registers[target] = self.memory.read(self.address(*address), 4)

    def op_ldrsh(self, target: str, *address: str) -> None:
        value = self.memory.read(self.address(*address), 2)
        self.registers[target] = value if isinstance(value, Range) else ANY

    def op_ldrh(self, target: str, *address: str) -> None:
        self.op_ldrsh(target, *address)
        if not isinstance(value := self.registers[target], Range):
            self.registers[target] = Range(0, 2**16 - 1)
        elif value.least < 0:
            raise Unproved("it drops a sign")

    def op_ldrd(self, first: str, second: str, *address: str) -> None:
        at = self.address(*address)
        self.registers.update({first: self.memory.read(at, 4), second: self.memory.read(at + 4, 4)})

    def op_str(self, source: str, *address: str) -> None:
        self.memory.write(self.address(*address), self.registers[source], 4, self.line)

    def op_strh(self, source: str, *address: str) -> None:
        self.memory.write(self.address(*address), half(self.registers[source], False), 2, self.line)

    def op_strb(self, source: str, *address: str) -> None:
        self.memory.write(self.address(*address), self.registers[source], 1, self.line)

    op_vldr, op_vstr = op_ldr, op_str

    def burst(self, base: str, listed: str, descends: bool) -> list[tuple[str, int]]:
        names, start = registers_in(listed), certain(self.registers[base.rstrip("!")])
        end = start + 4 * len(names) * (-1 if descends else 1)
        if base.endswith("!"):
            self.registers[base[:-1]] = exactly(end)
        return [(name, min(start, end) + 4 * i) for i, name in enumerate(names)]

    def op_ldmia(self, base: str, listed: str, descends: bool = False) -> None:
        for name, at in self.burst(base, listed, descends):
            self.registers[name] = self.memory.read(at, 4)
        if "pc" in listed:
            self.op_bx("pc")

    def op_ldmdb(self, base: str, listed: str) -> None:
        self.op_ldmia(base, listed, descends=True)

    def op_pop(self, listed: str) -> None:
        self.op_ldmia("sp!", listed)

    def op_push(self, listed: str) -> None:
        for name, at in self.burst("sp!", listed, descends=True):
            self.memory.write(at, self.registers[name], 4, self.line)

    op_vldmia, op_vldmdb, op_vpop, op_vpush = op_ldmia, op_ldmdb, op_pop, op_push

    # ---- Moves

    def value(self, text: str) -> Value:
        if text[0] != "#":
            return self.registers[text]
        if text not in self.constants:
            self.constants[text] = exactly(self.evaluate(text))
        return self.constants[text]

    def op_mov(self, target: str, source: str) -> None:
        self.registers[target] = self.value(source)

    op_movw = op_mov

    def op_vmov(self, *operands: str) -> None:
        """Of one register or of two."""
        count = len(operands) // 2
        for target, source in zip(operands[:count], operands[count:], strict=True):
            self.registers[target] = self.value(source)

    def op_movt(self, target: str, top: str) -> None:
        low = certain(self.registers[target]) & 0xFFFF
        self.registers[target] = exactly(certain(self.value(top)) << 16 | low)

    def op_adr(self, target: str, label: str) -> None:
        self.registers[target] = exactly(self.evaluate(label))

    # ---- Branches. No instruction with a rule sets the flags that they read, but for cmp.

    def op_cmp(self, a: str, b: str) -> None:
        self.compared = self.registers[a], self.value(b)

    def op_b(self, label: str) -> None:
        self.next = self.symbols[label]

    def op_bx(self, register: str) -> None:
        self.next = certain(self.registers[register]) - 1  # The lowest bit means Thumb.

    def branch(self, condition: str, label: str, operands: tuple[Value, Value]) -> None:
        a, b = map(known, operands)
        if a is None or b is None:
            if not self.public or self.symbols[label] < self.next:
                raise Unproved("it depends on data")
        elif getattr(operator, condition)(a % 2**32, b % 2**32):
            self.op_b(label)

    def op_beq(self, label: str) -> None:
        self.branch("eq", label, self.compared)

    def op_bne(self, label: str) -> None:
        self.branch("ne", label, self.compared)

    def op_blo(self, label: str) -> None:
        self.branch("lt", label, self.compared)

    def op_bhs(self, label: str) -> None:
        self.branch("ge", label, self.compared)

    def op_cbz(self, register: str, label: str) -> None:
        self.branch("eq", label, (self.registers[register], exactly(0)))
