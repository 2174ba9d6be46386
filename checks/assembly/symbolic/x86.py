"""What gcc and clang make of csrc/avx2/keccak_x4*.c, in Intel's syntax."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import reduce

from checks.assembly.symbolic import bits
from checks.assembly.symbolic.bits import Bits, Unproved, and_, joined, number, pieces, xor
from checks.assembly.symbolic.machine import CALLER, STACK_TOP, Machine, rule

NUMBER = r"(-?(?:0x[0-9a-f]+|\d+))"
R = r"(r(?:[a-d]x|[sd]i|[sb]p|\d+))"
R_OR_MEMORY = r"(r(?:[a-d]x|[sd]i|[sb]p|\d+)|qword ptr \[[^]]*\])"
V = r"([xy]mm\d+)"
V_OR_MEMORY = r"([xy]mm\d+|(?:q|[xy]mm)word ptr \[[^]]*\](?:\{1to4\})?)"
SIZES = {"q": 64, "x": 128, "y": 256}
LOGIC: dict[str, Callable[[Bits, Bits], Bits]] = {
    "xor": xor,
    "or": bits.or_,
    "andn": lambda a, b: and_(bits.not_(a), b),
}
SHIFTS: dict[str, Callable[[Bits, int], Bits]] = {
    "sll": bits.shift_left,
    "srl": bits.shift_right,
    "ror": bits.rotate_right,
    "rol": lambda a, distance: bits.rotate_right(a, -distance),
}


class X86(Machine):
    width, arguments, comment = 64, ("rdi", "rsi", "rdx", "rcx"), "#|<"
    options = ("--x86-asm-syntax=intel",)

    def enter(self) -> None:
        self.registers["rsp"] = self.word(STACK_TOP - 8)
        self.store(STACK_TOP - 8, self.word(CALLER))

    def address(self, operand: str) -> int:
        def value(factor: str) -> int:
            if factor == "rip":
                return self.next
            return number(self.registers[factor]) if re.fullmatch(R, factor) else int(factor, 0)

        total = 0
        for term in operand.split("[")[1].split("]")[0].replace("- ", "+ -1*").split(" + "):
            total += reduce(int.__mul__, map(value, term.split("*")))
        return total % 2**64

    def get(self, operand: str) -> Bits:
        if operand[0] == "r":
            return self.registers[operand]
        size = SIZES[operand[0]]
        if "[" in operand:
            return self.load(self.address(operand), size) * (4 if "1to4" in operand else 1)
        return self.vector(operand[1:], 256)[:size]

    def assign(self, operand: str, value: Bits) -> None:
        if "[" in operand:
            self.store(self.address(operand), value)
        elif operand[0] == "r":
            self.registers[operand] = value
        else:
            self.registers[operand[1:]] = bits.widened(value, 256)

    def lanes(self, *operands: str, size: int = 64) -> list[tuple[Bits, ...]]:
        return list(zip(*(pieces(self.get(each), size) for each in operands), strict=True))

    @rule("nop.*|endbr64")
    def nothing(self) -> None:
        pass

    @rule("vzeroupper")
    def zero_upper_halves(self) -> None:
        for n in range(16):
            self.assign(f"xmm{n}", self.get(f"xmm{n}"))

    @rule(f"push {R}")
    def push(self, source: str) -> None:
        value, top = self.registers[source], number(self.registers["rsp"]) - 8
        self.registers["rsp"] = self.word(top)
        self.store(top, value)

    @rule(f"pop {R}")
    def pop(self, d: str) -> None:
        top = number(self.registers["rsp"])
        self.registers["rsp"] = self.word(top + 8)
        self.registers[d] = self.load(top, 64)

    @rule("leave")
    def drop_frame(self) -> None:
        self.registers["rsp"] = self.registers["rbp"]
        self.pop("rbp")

    @rule("ret")
    def leave(self) -> None:
        self.pop("rip")
        self.jump_to(self.registers["rip"])

    @rule(rf"lea {R}, (\[.*\])")
    def load_address(self, d: str, operand: str) -> None:
        self.registers[d] = self.word(self.address(operand))

    @rule(f"(mov|add|sub|and|cmp) {R_OR_MEMORY}, (?:{R_OR_MEMORY}|{NUMBER})")
    def scalar(self, name: str, d: str, source: str, immediate: str) -> None:
        a, b = self.get(d), self.get(source) if source else self.word(int(immediate, 0))
        if name == "mov":
            self.assign(d, b)
        elif name == "cmp":
            self.registers["flags"] = self.word(
                (number(a) != number(b)) | (number(a) < number(b)) << 1
            )
        else:
            self.assign(d, {"add": bits.add, "sub": bits.subtract, "and": and_}[name](a, b))
            self.registers.pop("flags", None)

    @rule(f"j(ne|b) {NUMBER}")
    def branch(self, condition: str, target: str) -> None:
        if number(self.registers["flags"]) & (1 if condition == "ne" else 2):
            self.next = int(target, 0)

    @rule(f"vmov(?:dq([au])(?:64)?|([au])ps) {V_OR_MEMORY}, {V_OR_MEMORY}")
    def move(self, integers: str, floats: str, d: str, source: str) -> None:
        for each in (d, source) if integers + floats == "a" else ():
            if "[" in each and self.address(each) % (SIZES[each[0]] // 8):
                raise Unproved("its address is not aligned")
        self.assign(d, self.get(source))

    @rule(r"vpbroadcastq (ymm\d+), (qword ptr \[.*\])")
    def broadcast(self, d: str, source: str) -> None:
        self.assign(d, self.get(source) * 4)

    @rule(f"vinsert(?:[if]128|i32x4) {V}, {V}, {V_OR_MEMORY}, 0x1")
    def insert(self, d: str, low: str, high: str) -> None:
        self.assign(d, self.get(low)[:128] + self.get(high))

    @rule(f"vextract(?:[if]128|i32x4) {V_OR_MEMORY}, {V}, 0x1")
    def extract(self, d: str, source: str) -> None:
        self.assign(d, self.get(source)[128:])

    @rule(f"v(?:punpck([lh])qdq|unpck([lh])pd) {V}, {V}, {V_OR_MEMORY}")
    def interleave(self, integers: str, floats: str, d: str, a: str, b: str) -> None:
        chosen = self.lanes(a, b)["lh".index(integers + floats) :: 2]
        self.assign(d, joined([x + y for x, y in chosen]))

    @rule(f"vp(xor|or|andn)q? {V}, {V}, {V_OR_MEMORY}")
    def logic(self, name: str, d: str, a: str, b: str) -> None:
        self.assign(d, LOGIC[name](self.get(a), self.get(b)))

    @rule(f"vpaddq {V}, {V}, {V_OR_MEMORY}")
    def add(self, d: str, a: str, b: str) -> None:
        self.assign(d, joined([bits.add(x, y) for x, y in self.lanes(a, b)]))

    @rule(f"vp({'|'.join(SHIFTS)})q {V}, {V_OR_MEMORY}, {NUMBER}")
    def shift(self, name: str, d: str, a: str, by: str) -> None:
        self.assign(d, joined([SHIFTS[name](x, int(by, 0)) for (x,) in self.lanes(a)]))

    @rule(f"vpshufb {V}, {V}, {V_OR_MEMORY}")
    def shuffle(self, d: str, a: str, b: str) -> None:
        chosen = []
        for table, indices in self.lanes(a, b, size=128):
            for index in map(number, pieces(indices, 8)):
                chosen.append([bits.ZERO] * 8 if index & 0x80 else pieces(table, 8)[index & 15])
        self.assign(d, joined(chosen))

    @rule(f"vpternlogq {V}, {V}, {V_OR_MEMORY}, {NUMBER}")
    def truth_table(self, a: str, b: str, c: str, immediate: str) -> None:
        """A bit of a, of b and of c make an index, in which a's is the highest."""
        table, operands = int(immediate, 0), {4: self.get(a), 2: self.get(b), 1: self.get(c)}
        ones, terms = [bits.ONE] * len(operands[4]), []
        for term in range(8):  # As a sum of products, by the Moebius transform.
            if sum(table >> index & 1 for index in range(8) if index & term == index) % 2:
                factors = [each for bit, each in operands.items() if term & bit]
                terms.append(reduce(and_, factors or [ones]))
        self.assign(a, reduce(xor, terms or [bits.not_(ones)]))
