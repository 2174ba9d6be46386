"""Sums of windows of 16 packed fields, in 16-bit lanes: the heart of a product with the challenge.

A lane does not mask its field. It sums the 16 bits that start there, which are the field plus
2^bits times the next lane's 16, and that multiple is taken off once, after the last term.

Each sign, and each bit of a byte at which a window can start, has its own straight code: a reader.
A term holds the address of its reader, and each reader ends by jumping to the next term's.
"""

from __future__ import annotations

from dataclasses import dataclass

from tools.m4.thumb import Assembly

WINDOW = 16
SUMS = [f"r{i}" for i in range(4, 12)]
WORDS = ["r0", "r12", "lr"]
CHUNK, TERM, AT = "r1", "r2", "r3"
END, PLACE, F, TERMS, SENTINEL, ITS_READER = (f"s{i}" for i in range(6))


@dataclass
class Windows:
    code: Assembly
    name: str
    n: int
    bits: int

    def write(self, scale: int) -> None:
        code, step = self.code, WINDOW * self.bits // 8
        done = code.new_label("summed")
        phases = sorted({self.bits * i % 8 for i in range(8)})
        readers = {(p, sign): code.new_label("reader") for p in phases for sign in ("add", "sub")}
        with code.function(f"{self.name}_windows"):
            code(f"vmov {F}, r0", f"vmov {TERMS}, r2")
            code.comment("The term after the last leads out.")
            code("add.w r3, r2, r3, lsl #3", f"adr.w r0, {done} + 1", f"vldr {ITS_READER}, [r3]")
            code("str.w r0, [r3]", f"vmov {SENTINEL}, r3")
            code("ldrd r4, r5, [sp, #36]", f"mov.w r0, #{step}", f"mla {CHUNK}, r4, r0, {CHUNK}")
            code("lsl.w r4, r4, #6", "lsl.w r5, r5, #6", f"vmov {END}, {PLACE}, r5, r4")
            chunk = code.loop("chunk")
            code(f"vmov {TERM}, {TERMS}", "mov.w r0, #0")
            code(*(f"umull {SUMS[i]}, {SUMS[i + 1]}, r0, r0" for i in range(0, len(SUMS), 2)))
            code(*self.fetch_term("r0"), f"add {AT}, {CHUNK}", "bx r0")
            for (phase, sign), label in readers.items():
                code.place(label)
                self.reader(phase, sign)
            code.place(done)
            self.fold(scale)
            code(f"vmov r2, r0, {END}, {PLACE}", f"add.w r0, r0, #{4 * WINDOW}")
            code(f"vmov {PLACE}, r0", f"add.w {CHUNK}, {CHUNK}, #{step}")
            code("cmp.w r0, r2", f"bne.w {chunk}")
            code(f"vmov r3, {SENTINEL}", f"vstr {ITS_READER}, [r3]")
        labels = (readers.get((p, sign)) for p in range(8) for sign in ("add", "sub"))
        code.addresses(f"{self.name}_readers", labels)

    @staticmethod
    def fetch_term(reader: str) -> list[str]:
        return [f"ldr.w {AT}, [{TERM}, #4]", f"ldr.w {reader}, [{TERM}], #8"]

    def pair(self, start: int, last: bool) -> tuple[list[int], list[str]]:
        """The words to load for the two fields at bit `start`, and how to put them in lanes.

        Those instructions call the words {0} and {1}, and leave the lanes in the first.
        """
        bits = self.bits
        byte, bit = divmod(start, 8)
        if bits == 16:
            return [byte], []
        spread = f"pkhbt {{0}}, {{0}}, {{0}}, lsl #{16 - bits}"
        if last:  # Its word ends with the window, and nothing lies above its second field.
            byte = (start + 2 * bits + 7) // 8 - 4
            return [byte], [f"ubfx {{0}}, {{0}}, #{start - 8 * byte}, #{2 * bits}", spread]
        if bit + bits == 16:
            return [byte], [f"pkhtb {{0}}, {{0}}, {{0}}, asr #{bit}"]
        shift = [f"lsr.w {{0}}, {{0}}, #{bit}"] if bit else []
        if bit + bits < 16:
            return [byte], [*shift, spread]
        upper = f"pkhtb {{0}}, {{1}}, {{0}}, asr #{bit}"
        second, bit = divmod(start + bits, 8)
        return [byte, second], [f"lsl.w {{1}}, {{1}}, #{16 - bit}", upper]

    def reader(self, phase: int, sign: str) -> None:
        """Loads come in runs, since only the first of a run takes two cycles."""
        code, size = self.code, (phase + WINDOW * self.bits + 7) // 8
        free = list(WORDS)
        waiting: list[str] = []
        for i, total in enumerate(SUMS):
            offsets, steps = self.pair(phase + 2 * i * self.bits, last=total == SUMS[-1])
            assert all(0 <= offset <= size - 4 for offset in offsets), "it stays in the window"
            if len(offsets) > len(free):
                code(*waiting)
                free, waiting = list(WORDS), []
            words = [free.pop() for _ in offsets]
            code(*(f"ldr.w {w}, [{AT}, #{o}]" for w, o in zip(words, offsets, strict=True)))
            waiting += [step.format(*words) for step in steps]
            waiting.append(f"u{sign}16 {total}, {total}, {words[0]}")
        if not free:
            code(*waiting)
            free, waiting = list(WORDS), []
        code(*self.fetch_term(free[0]), *waiting, f"add {AT}, {CHUNK}", f"bx {free[0]}")

    def fold(self, scale: int) -> None:
        """Adds the sums to f. With Y = X^(n/2), Y^2 = Y - 1 and Y^3 = -1."""
        code, half = self.code, 2 * self.n  # in bytes
        out, factor, low, high, lane = AT, TERM, *WORDS
        found, cubed, negated, add = map(code.new_label, ("found", "cubed", "negated", "add"))
        assert -(2**15) < scale < 2**15

        def set_factor(sign: int) -> None:
            """The scale in the low half, and -2^bits in the high one."""
            code.constant(factor, sign * scale % 2**16 - (2**self.bits << 16))

        code.comment("The zero flag says that the sums go to a second place.")
        code(f"vmov {out}, {low}, {PLACE}, {F}")
        set_factor(1)
        code(f"cmp.w {out}, #{2 * half}", f"blo.w {found}")
        code(f"sub.w {out}, {out}, #{half}", f"cmp.w {out}, #{2 * half}", f"bhs.w {cubed}")
        code(f"cmp.w {out}, {out}", f"b.w {found}")
        code.place(cubed)
        code(f"sub.w {out}, {out}, #{half}", f"add.w {out}, {out}, {low}")
        code.place(negated)
        set_factor(-1)
        code(f"sub.w {out}, {out}, #{half}", f"cmp.w {factor}, #0", f"b.w {add}")
        code.place(found)
        code(f"add.w {out}, {out}, {low}")
        code.place(add)
        for i, total in enumerate(SUMS):
            code(f"ldr.w {low}, [{out}, #{8 * i}]", f"ldr.w {high}, [{out}, #{8 * i + 4}]")
            if i:  # A store is free after a load.
                code(f"str.w {lane}, [{out}, #{8 * i - 4}]")
            lower = upper = total
            if self.bits < 16:
                lower = lane
                code(f"smlatt {lane}, {total}, {factor}, {total}")
            code(f"smlabb {low}, {lower}, {factor}, {low}", f"str.w {low}, [{out}, #{8 * i}]")
            if self.bits < 16 and total != SUMS[-1]:
                upper = lane
                code(f"sub.w {lane}, {total}, {SUMS[i + 1]}, lsl #{16 + self.bits}")
            code(f"smlatb {lane}, {upper}, {factor}, {high}")
        code(f"str.w {lane}, [{out}, #{4 * WINDOW - 4}]", f"beq.w {negated}")
