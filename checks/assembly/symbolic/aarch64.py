"""The instructions of csrc/fips202x2/."""

from __future__ import annotations

from collections.abc import Callable

from checks.assembly.symbolic import bits
from checks.assembly.symbolic.bits import Bits, and_, joined, not_, number, pieces, xor
from checks.assembly.symbolic.machine import CALLER, STACK_TOP, Machine, rule

X, NUMBER = r"(x\d+|xzr|sp)", r"(-?(?:0x[0-9a-f]+|\d+))"
BYTES, LANES, DATA = r"(v\d+)\.16b", r"(v\d+)\.2d", r"([xdq]\d+)"
SIZES = {"x": 64, "d": 64, "q": 128, "v": 128}
LOGIC: dict[str, Callable[[Bits, Bits], Bits]] = {
    "eor": xor,
    "eon": lambda a, b: xor(a, not_(b)),
    "orr": bits.or_,
    "orn": lambda a, b: bits.or_(a, not_(b)),
    "bic": lambda a, b: and_(a, not_(b)),
}


class AArch64(Machine):
    width, arguments, comment = 64, ("x0", "x1", "x2"), "//|<"

    def enter(self) -> None:
        self.registers.update(sp=self.word(STACK_TOP), x30=self.word(CALLER), xzr=self.word(0))

    def get(self, name: str) -> Bits:
        if name[0] in "dqv":
            return self.vector(f"v{name[1:]}", 128)[: SIZES[name[0]]]
        return self.registers[name]

    def assign(self, name: str, value: Bits) -> None:
        if name[0] in "dqv":
            self.registers[f"v{name[1:]}"] = bits.widened(value, 128)
        elif name != "xzr":
            self.registers[name] = value

    def lanes(self, *names: str) -> list[tuple[Bits, ...]]:
        return list(zip(*(pieces(self.get(name), 64) for name in names), strict=True))

    # The return address comes back as it went, so signing it changes nothing that is read.
    @rule("bti c|paciasp|autiasp")
    def hint(self) -> None:
        pass

    @rule("ret")
    def leave(self) -> None:
        self.jump_to(self.get("x30"))

    @rule(f"cbnz {X}, {NUMBER}")
    def branch(self, tested: str, target: str) -> None:
        if number(self.get(tested)):
            self.next = int(target, 0)

    @rule(f"adrp {X}, {NUMBER}")
    def page(self, d: str, address: str) -> None:
        self.assign(d, self.word(int(address, 0)))

    @rule(f"(add|sub) {X}, {X}, (?:{X}|#{NUMBER})")
    def arithmetic(self, name: str, d: str, n: str, m: str, immediate: str) -> None:
        a, b = self.get(n), self.get(m) if m else self.word(int(immediate, 0))
        self.assign(d, bits.add(a, b) if name == "add" else bits.subtract(a, b))

    @rule(f"ubfiz {X}, {X}, #{NUMBER}, #{NUMBER}")
    def field(self, d: str, n: str, at: str, size: str) -> None:
        self.assign(d, bits.shift_left(bits.widened(self.get(n)[: int(size, 0)], 64), int(at, 0)))

    @rule(f"({'|'.join(LOGIC)}) {X}, {X}, {X}(?:, ror #{NUMBER})?")
    def logic(self, name: str, d: str, n: str, m: str, by: str) -> None:
        self.assign(d, LOGIC[name](self.get(n), bits.rotate_right(self.get(m), int(by or "0", 0))))

    @rule(rf"(ld|st)[rp] {DATA}(?:, {DATA})?, \[{X}(?:, #{NUMBER})?\](!?)")
    def access(self, kind: str, first: str, second: str, base: str, offset: str, back: str) -> None:
        address, size = number(self.get(base)) + int(offset or "0", 0), SIZES[first[0]]
        for i, name in enumerate(filter(None, (first, second))):
            if kind == "ld":
                self.assign(name, self.load(address + i * size // 8, size))
            else:
                self.store(address + i * size // 8, self.get(name))
        if back:
            self.assign(base, self.word(address))

    @rule(f"(eor|bic) {BYTES}, {BYTES}, {BYTES}")
    def vector_logic(self, name: str, d: str, n: str, m: str) -> None:
        self.assign(d, LOGIC[name](self.get(n), self.get(m)))

    @rule(f"add {LANES}, {LANES}, {LANES}")
    def vector_add(self, d: str, n: str, m: str) -> None:
        self.assign(d, joined([bits.add(a, b) for a, b in self.lanes(n, m)]))

    @rule(f"(shl|sri|usra) {LANES}, {LANES}, #{NUMBER}")
    def vector_shift(self, name: str, d: str, n: str, by: str) -> None:
        def shifted(old: Bits, a: Bits, distance: int) -> Bits:
            if name == "shl":
                return bits.shift_left(a, distance)
            if name == "sri":
                return a[distance:] + old[64 - distance :]
            return bits.add(old, bits.shift_right(a, distance))

        self.assign(d, joined([shifted(old, a, int(by, 0)) for old, a in self.lanes(d, n)]))

    @rule(f"zip([12]) {LANES}, {LANES}, {LANES}")
    def interleave(self, half: str, d: str, n: str, m: str) -> None:
        self.assign(d, joined(self.lanes(n, m)[int(half) - 1]))

    @rule(f"(eor3|bcax) {BYTES}, {BYTES}, {BYTES}, {BYTES}")
    def of_three(self, name: str, d: str, n: str, m: str, a: str) -> None:
        term = LOGIC["eor" if name == "eor3" else "bic"](self.get(m), self.get(a))
        self.assign(d, xor(self.get(n), term))

    @rule(f"rax1 {LANES}, {LANES}, {LANES}")
    def rax1(self, d: str, n: str, m: str) -> None:
        self.assign(d, joined([xor(a, bits.rotate_right(b, 63)) for a, b in self.lanes(n, m)]))

    @rule(f"xar {LANES}, {LANES}, {LANES}, #{NUMBER}")
    def xar(self, d: str, n: str, m: str, by: str) -> None:
        self.assign(
            d, joined([bits.rotate_right(xor(a, b), int(by, 0)) for a, b in self.lanes(n, m)])
        )
