"""Moving whole lanes between bytes, at any address, and the state's interleaved words."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from tools.m4.keccak.rounds import WORDS, Word
from tools.m4.thumb import Assembly

# Each trades one bit of a position for the choice between two words. After a trade of halfwords,
# these turn a lane's low and high words into its even and odd bits.
TRADES = ((8, 0x00FF00FF), (4, 0x0F0F0F0F), (2, 0x33333333), (1, 0x55555555))


def trade_halfwords(code: Assembly, low: str, high: str, new_low: str) -> None:
    code(f"pkhbt {new_low}, {low}, {high}, lsl #16", f"pkhtb {high}, {high}, {low}, asr #16")


def trade(code: Assembly, low: str, high: str, spare: str, shift: int, mask: int) -> None:
    code(f"eor.w {spare}, {high}, {low}, lsr #{shift}", f"and.w {spare}, {spare}, #{mask:#x}")
    code(f"eor.w {high}, {high}, {spare}", f"eor.w {low}, {low}, {spare}, lsl #{shift}")


@contextmanager
def each_lane(code: Assembly, name: str, table: str, *saves: str) -> Iterator[None]:
    """For (lanes, first, bytes, count). The body has a lane at r0, and its rotations at r1."""
    with code.function(name, saves=("r4", "r5", "r6", "r7", *saves)):
        code.address("r12", table)
        code("add.w r0, r0, r1, lsl #3", "add.w r1, r12, r1, lsl #1")
        loop = code.loop()
        yield
        code("subs r3, #1", f"bne {loop}")


def write(code: Assembly, owed: Mapping[Word, int]) -> None:
    code.table("keccak_owed", (owed[word] for word in WORDS), size=1)
    with each_lane(code, "keccak_add_lanes", "keccak_owed", "r8", "lr"):
        code("ldr.w r5, [r2, #4]", "ldr.w r4, [r2], #8", "ldr r6, [r0, #0]", "ldr r7, [r0, #4]")
        code("ldrb.w lr, [r1, #1]", "ldrb.w r8, [r1], #2")
        trade_halfwords(code, "r4", "r5", "r12")
        for shift, mask in TRADES:
            trade(code, "r12", "r5", "r4", shift, mask)
        code("ror.w r12, r12, r8", "ror.w r5, r5, lr", "eor.w r6, r6, r12", "eor.w r7, r7, r5")
        code("str.w r7, [r0, #4]", "str.w r6, [r0], #8")

    code.table("keccak_owed_rightwards", (-owed[word] % 32 for word in WORDS), size=1)
    with each_lane(code, "keccak_take_lanes", "keccak_owed_rightwards"):
        code("ldrb.w r7, [r1, #1]", "ldr.w r5, [r0, #4]", "ldrb.w r6, [r1], #2")
        code("ldr.w r4, [r0], #8", "ror.w r4, r4, r6", "ror.w r5, r5, r7")
        for shift, mask in reversed(TRADES):
            trade(code, "r4", "r5", "r6", shift, mask)
        trade_halfwords(code, "r4", "r5", "r6")
        code("str.w r5, [r2, #4]", "str.w r6, [r2], #8")
