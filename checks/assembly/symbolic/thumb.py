"""The instructions of csrc/m4/keccak.S. A pattern leaves out the forms that set the flags."""

from __future__ import annotations

from collections.abc import Callable

from checks.assembly.symbolic import bits
from checks.assembly.symbolic.bits import Bits, and_, not_, number
from checks.assembly.symbolic.machine import CALLER, STACK_TOP, Machine, rule

R, NUMBER = r"(r\d+|lr|sp)", r"(-?(?:0x[0-9a-f]+|\d+))"
OPERAND = rf"(?:#{NUMBER}|{R}(?:, (lsl|lsr|ror) #{NUMBER})?)"
SHIFTS = {"lsl": bits.shift_left, "lsr": bits.shift_right, "ror": bits.rotate_right}
OPERATIONS: dict[str, Callable[[Bits, Bits], Bits]] = {
    "eor": bits.xor,
    "and": and_,
    "bic": lambda a, b: and_(a, not_(b)),
    "add": bits.add,
    "sub": bits.subtract,
}


class Thumb(Machine):
    width, arguments, comment = 32, ("r0", "r1", "r2", "r3"), "@|<"
    options = ("--mcpu=cortex-m4",)

    def enter(self) -> None:
        self.registers.update(sp=self.word(STACK_TOP), lr=self.word(CALLER + 1))

    def jump_to(self, target: Bits) -> None:
        self.next = number(target) - 1  # The lowest bit means Thumb.

    @rule(rf"({'|'.join(OPERATIONS)})(?:\.w)? {R}, {R}, {OPERAND}")
    def operate(self, name: str, d: str, n: str, *operand: str) -> None:
        immediate, m, shift, by = operand
        b = self.registers[m] if m else self.word(int(immediate, 0))
        b = SHIFTS[shift](b, int(by, 0)) if shift else b
        self.registers[d] = OPERATIONS[name](self.registers[n], b)

    @rule(rf"ror\.w {R}, {R}, {R}")
    def rotate(self, d: str, n: str, m: str) -> None:
        self.registers[d] = bits.rotate_right(self.registers[n], number(self.registers[m][:8]))

    @rule(f"pkhbt {R}, {R}, {R}, lsl #(?:16|0x10)")
    def pack_bottoms(self, d: str, n: str, m: str) -> None:
        self.registers[d] = self.registers[n][:16] + self.registers[m][:16]

    @rule(f"pkhtb {R}, {R}, {R}, asr #(?:16|0x10)")
    def pack_tops(self, d: str, n: str, m: str) -> None:
        self.registers[d] = self.registers[m][16:] + self.registers[n][16:]

    @rule(f"mov([wt]) {R}, #{NUMBER}")
    def move_half(self, half: str, d: str, immediate: str) -> None:
        value = self.word(int(immediate, 0))
        self.registers[d] = value if half == "w" else self.registers[d][:16] + value[:16]

    @rule(r"vmov ([rs]\d+|lr), ([rs]\d+|lr)")
    def move(self, d: str, m: str) -> None:
        self.registers[d] = self.registers[m]

    @rule(rf"(ldr|ldrb|str)(?:\.w)? {R}, \[{R}(?:, #{NUMBER}\]|\], #{NUMBER}|\])")
    def access(self, name: str, t: str, base: str, offset: str, after: str) -> None:
        address = number(self.registers[base]) + int(offset or "0", 0)
        if name == "str":
            self.store(address, self.registers[t])
        else:
            self.registers[t] = bits.widened(self.load(address, 32 if name == "ldr" else 8), 32)
        if after:
            self.registers[base] = self.word(address + int(after, 0))

    @rule(r"(push|pop)(?:\.w)? \{(.*)\}")
    def stack(self, name: str, listed: str) -> None:
        names, top = listed.split(", "), number(self.registers["sp"])
        first = top - 4 * len(names) if name == "push" else top
        self.registers["sp"] = self.word(first if name == "push" else top + 4 * len(names))
        for i, each in enumerate(names):
            if name == "push":
                self.store(first + 4 * i, self.registers[each])
            elif each == "pc":
                self.jump_to(self.load(first + 4 * i, 32))
            else:
                self.registers[each] = self.load(first + 4 * i, 32)

    @rule(rf"(cmp\.w|subs) {R}, #{NUMBER}")
    def compare(self, name: str, n: str, immediate: str) -> None:
        self.registers["difference"] = self.word(number(self.registers[n]) - int(immediate, 0))
        if name == "subs":
            self.registers[n] = self.registers["difference"]

    @rule(rf"bne(?:\.w)? {NUMBER}")
    def branch(self, target: str) -> None:
        if number(self.registers["difference"]):
            self.next = int(target, 0)

    @rule("bx lr")
    def leave(self) -> None:
        self.jump_to(self.registers["lr"])
