"""Verification's passes from the packed z, and to the packed w1."""

from __future__ import annotations

from tools.m4.thumb import Assembly, listed
from tools.tables.ring import Ring

VALUES = [f"r{i}" for i in range(4, 12)]


def unpack_short_z(code: Assembly, name: str, n: int, bits: int, beta: int) -> None:
    """A field is compared at the top of a word, where the bits below it make no difference."""
    least, span, largest, end, below = "r2", "r3", "r12", "lr", 32 - bits
    with code.function(f"{name}_unpack_short_z"):
        code.constant(least, beta + 1 << below)
        code.constant(span, 2**bits - 2 * beta - 1 << below)
        code.constant(largest, 2 ** (bits - 1) - beta - 1)
        code(f"add.w {end}, r0, #{4 * n}")
        refuse, loop = code.new_label("refuse"), code.loop()
        starts = [max(0, ((i + 1) * bits + 7) // 8 - 4) for i in range(8)]
        code(*(f"ldr.w {VALUES[i]}, [r1, #{starts[i]}]" for i in range(1, 8)))
        code(f"ldr.w {VALUES[0]}, [r1], #{bits}")
        for i, value in enumerate(VALUES):
            code(f"rsb.w {value}, {least}, {value}, lsl #{below - i * bits + 8 * starts[i]}")
            code(f"cmp {value}, {span}", f"bhs.n {refuse}")
            code(f"sub.w {value}, {largest}, {value}, lsr #{below}", f"str.w {value}, [r0], #4")
        code(f"cmp r0, {end}", f"bne.n {loop}")
        code.place(refuse)
        code(f"cmp r0, {end}", "ite eq", "moveq r0, #1", "movne r0, #0")


def pack_high_bits(code: Assembly, name: str, ring: Ring, bits: int) -> None:
    """As turn_of in csrc/schemes/sign/small/turns.h finds them."""
    reciprocal, gamma2 = (2**64 - 1) // ring.q, ring.q >> bits + 1
    high, low, raised = "r2", "r3", "r12"
    with code.function(f"{name}_pack_high_bits"):
        code.constant(high, reciprocal + 2**31 >> 32)
        code.constant(low, reciprocal)
        code.constant(raised, (gamma2 * reciprocal >> 32) + 4)
        code("mov.w r1, r0", f"add.w lr, r0, #{4 * ring.n}", "vmov s0, lr")
        loop = code.loop()
        code(f"ldmia.w r0!, {listed(VALUES)}")
        group = VALUES[0]
        for i, value in enumerate(VALUES):
            code(f"mla lr, {value}, {high}, {raised}", f"smmla lr, {value}, {low}, lr")
            code(f"lsr.w {value}, lr, #{32 - bits}")
            if 0 < i * bits < 32:
                code(f"orr.w {group}, {group}, {value}, lsl #{i * bits}")
        if bits == 5:
            seventh, eighth = VALUES[6:]
            code(f"lsl.w {eighth}, {eighth}, #3", f"orr.w {eighth}, {eighth}, {seventh}, lsr #2")
            code(f"strb.w {eighth}, [r1, #4]")
        code(f"str.w {group}, [r1], #{bits}", "vmov lr, s0", "cmp.w r0, lr", f"bne.w {loop}")
