"""What gcc and clang make of csrc/avx2/keccak_x*.c, in Intel's syntax."""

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
V = r"([xyz]mm\d+)"
V_OR_MEMORY = r"([xyz]mm\d+|(?:q|[xyz]mm)word ptr \[[^]]*\](?:\{1to[48]\})?)"
QWORD = r"(qword ptr \[[^]]*\])"
R32 = r"(?:e([a-d]x|[sd]i)|r(\d+)d)"
MASK = r"(?: \{(k[1-7])\} \{z\})?"
SIZES = {"q": 64, "x": 128, "y": 256, "z": 512}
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
            copies = int(operand[-2]) if "1to" in operand else 1
            return self.load(self.address(operand), size) * copies
        return self.vector(operand[1:], 512)[:size]

    def assign(self, operand: str, value: Bits) -> None:
        if "[" in operand:
            self.store(self.address(operand), value)
        elif operand[0] == "r":
            self.registers[operand] = value
        else:
            self.registers[operand[1:]] = bits.widened(value, 512)

    def lanes(self, *operands: str, size: int = 64) -> list[tuple[Bits, ...]]:
        return list(zip(*(pieces(self.get(each), size) for each in operands), strict=True))

    def masked(self, mask: str, operand: str) -> Bits:
        """With zeros in the lanes that the mask leaves out, so that nothing is computed there."""
        kept = number(self.registers[mask]) if mask else -1
        lanes = enumerate(pieces(self.get(operand), 64))
        return joined([lane if kept >> i & 1 else self.word(0) for i, lane in lanes])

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

    @rule(f"mov {R32}, {NUMBER}")
    def move_32_bits(self, name: str, index: str, immediate: str) -> None:
        self.registers[f"r{name}{index}"] = self.word(int(immediate, 0) % 2**32)

    @rule("xor eax, eax")
    def clear(self) -> None:
        self.registers["rax"] = self.word(0)
        self.registers.pop("flags", None)

    @rule("movzx eax, al")
    def keep_a_byte(self) -> None:
        self.registers["rax"] = bits.widened(self.registers["rax"][:8], 64)

    @rule(f"kmovw (k[1-7]), {R32}")
    def set_mask(self, d: str, name: str, index: str) -> None:
        self.registers[d] = self.registers[f"r{name}{index}"][:16]

    @rule(f"j(ne|b) {NUMBER}")
    def branch(self, condition: str, target: str) -> None:
        if number(self.registers["flags"]) & (1 if condition == "ne" else 2):
            self.next = int(target, 0)

    @rule(f"vmov(?:dq([au])(?:32|64)?|([au])ps) {V_OR_MEMORY}, {V_OR_MEMORY}")
    def move(self, integers: str, floats: str, d: str, source: str) -> None:
        for each in (d, source) if integers + floats == "a" else ():
            if "[" in each and self.address(each) % (SIZES[each[0]] // 8):
                raise Unproved("its address is not aligned")
        self.assign(d, self.get(source))

    @rule(rf"vmov(?:q|sd|lps) (?:(xmm\d+), {QWORD}|{R_OR_MEMORY}, (xmm\d+))")
    def move_word(self, loaded: str, memory: str, stored: str, vector: str) -> None:
        self.assign(loaded or stored, self.get(memory or vector)[:64])

    @rule(rf"(?:vmovhps {QWORD}, (xmm\d+)|vpextrq {QWORD}, (xmm\d+), 0x1)")
    def store_high_word(self, *operands: str) -> None:
        d, source = filter(None, operands)
        self.assign(d, self.get(source)[64:])

    @rule(rf"vmov(?:hps|lhps) {V}, {V}, {V_OR_MEMORY}")
    def join_words(self, d: str, low: str, high: str) -> None:
        self.assign(d, self.get(low)[:64] + self.get(high)[:64])

    @rule(f"vblendps {V}, {V}, {V}, {NUMBER}")
    def blend(self, d: str, a: str, b: str, immediate: str) -> None:
        pairs = enumerate(self.lanes(a, b, size=32))
        self.assign(d, joined([pair[int(immediate, 0) >> i & 1] for i, pair in pairs]))

    @rule(rf"vpbroadcastq ([yz]mm\d+), {R_OR_MEMORY}")
    def broadcast(self, d: str, source: str) -> None:
        self.assign(d, self.get(source) * (8 if d.startswith("z") else 4))

    @rule(f"vinsert[if](?:128|32x4) {V}, {V}, {V_OR_MEMORY}, 0x([1-3])")
    def insert(self, d: str, whole: str, part: str, place: str) -> None:
        parts = pieces(self.get(whole), 128)
        parts[int(place)] = self.get(part)
        self.assign(d, joined(parts))

    @rule(f"vextract[if](?:128|32x4|64x2) {V_OR_MEMORY}, {V}, 0x([0-3])")
    def extract(self, d: str, source: str, place: str) -> None:
        self.assign(d, pieces(self.get(source), 128)[int(place)])

    @rule(f"v(?:punpck([lh])qdq|unpck([lh])pd) {V}, {V}, {V_OR_MEMORY}")
    def interleave(self, integers: str, floats: str, d: str, a: str, b: str) -> None:
        chosen = self.lanes(a, b)["lh".index(integers + floats) :: 2]
        self.assign(d, joined([x + y for x, y in chosen]))

    @rule(f"vp(xor|or|andn)q? {V}{MASK}, {V}, {V_OR_MEMORY}")
    def logic(self, name: str, d: str, mask: str, a: str, b: str) -> None:
        self.assign(d, LOGIC[name](self.masked(mask, a), self.masked(mask, b)))

    @rule(rf"vpxord {V}, \1, \1")
    def clear_vector(self, d: str) -> None:
        self.assign(d, [])

    @rule(f"vpaddq {V}, {V}, {V_OR_MEMORY}")
    def add(self, d: str, a: str, b: str) -> None:
        self.assign(d, joined([bits.add(x, y) for x, y in self.lanes(a, b)]))

    @rule(f"vp({'|'.join(SHIFTS)})q {V}, {V_OR_MEMORY}, {NUMBER}")
    def shift(self, name: str, d: str, a: str, by: str) -> None:
        self.assign(d, joined([SHIFTS[name](x, int(by, 0)) for (x,) in self.lanes(a)]))

    @rule(f"vprolvq {V}, {V}, {V_OR_MEMORY}")
    def rotate_each(self, d: str, a: str, by: str) -> None:
        self.assign(d, joined([SHIFTS["rol"](x, number(n)) for x, n in self.lanes(a, by)]))

    @rule(f"vpsrldq {V}, {V}, {NUMBER}")
    def shift_bytes(self, d: str, a: str, by: str) -> None:
        parts = pieces(self.get(a), 128)
        self.assign(d, joined([bits.shift_right(part, 8 * int(by, 0)) for part in parts]))

    @rule(f"vpshufd {V}, {V}, {NUMBER}")
    def shuffle_32_bits(self, d: str, a: str, immediate: str) -> None:
        order = [int(immediate, 0) >> 2 * i & 3 for i in range(4)]
        parts = (pieces(part, 32) for part in pieces(self.get(a), 128))
        self.assign(d, joined([part[i] for part in parts for i in order]))

    @rule(f"vpshufb {V}, {V}, {V_OR_MEMORY}")
    def shuffle(self, d: str, a: str, b: str) -> None:
        chosen = []
        for table, indices in self.lanes(a, b, size=128):
            for index in map(number, pieces(indices, 8)):
                chosen.append([bits.ZERO] * 8 if index & 0x80 else pieces(table, 8)[index & 15])
        self.assign(d, joined(chosen))

    @rule(f"vpternlogq {V}{MASK}, {V}, {V_OR_MEMORY}, {NUMBER}")
    def truth_table(self, a: str, mask: str, b: str, c: str, immediate: str) -> None:
        """A bit of a, of b and of c make an index, in which a's is the highest."""
        table = int(immediate, 0)
        operands = {4: self.masked(mask, a), 2: self.masked(mask, b), 1: self.masked(mask, c)}
        ones, terms = [bits.ONE] * len(operands[4]), []
        for term in range(8):  # As a sum of products, by the Moebius transform.
            if sum(table >> index & 1 for index in range(8) if index & term == index) % 2:
                factors = [each for bit, each in operands.items() if term & bit]
                terms.append(reduce(and_, factors or [ones]))
        self.assign(a, reduce(xor, terms or [bits.not_(ones)]))
        self.assign(a, self.masked(mask, a))
