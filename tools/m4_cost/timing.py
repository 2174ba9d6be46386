"""The cycles that a Cortex-M4 with no wait states takes for a run of instructions.

They follow the Technical Reference Manual, and published measurements where it is vague. Not
modelled: interrupts, unaligned accesses, a division's operands, and what IT skips.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import capstone as cs

SLOW = {"udiv": 12, "sdiv": 12, "tbb": 3, "tbh": 3, "vdiv": 14, "vsqrt": 14}


class Op(NamedTuple):
    """What the pipeline needs to know of an instruction."""

    kind: str = ""  # load, store, burst (several words), or else its name
    cycles: int = 1  # on its own
    refill: int = 0  # added if it branches
    size: int = 4
    straddles: bool = False  # it lies across two words of memory
    address: frozenset[int] = frozenset()  # the registers that form its address
    writes: frozenset[int] = frozenset()
    grows: int = 0  # the constant that it takes from sp


def decoder() -> Any:
    """A Capstone whose instructions `decode` can take."""
    capstone = cs.Cs(cs.CS_ARCH_ARM, cs.CS_MODE_THUMB | cs.CS_MODE_MCLASS)
    capstone.detail = True
    return capstone


def decode(i: Any) -> Op:
    """Classify one Capstone instruction."""
    name, text, sp = i.insn_name(), i.op_str, cs.arm.ARM_REG_SP
    listed = re.findall(r"\b[a-z]", text.partition("{")[2] or text.partition("[")[0])
    words = len(listed) + listed.count("d")
    memory = next((o.mem for o in i.operands if o.type == cs.arm.ARM_OP_MEM), None)
    address = frozenset({memory.base, memory.index} - {0} if memory else ())
    kind, writes, grows = name, frozenset(i.regs_access()[1]), 0
    cycles = 3 if re.match("v(n?ml|fn?m)[as]", name) else SLOW.get(name, 1)
    if re.match("v?(push|pop|ldm|stm)", name):
        kind, cycles = "burst", 1 + words
        address = frozenset({sp if text[0] == "{" else i.operands[0].reg})
        if text.startswith(("{", "sp!")):
            grows = 4 * words * (1 if name.endswith(("push", "db")) else -1)
    elif memory and re.match("v?(ldr|str)", name):
        kind = "burst" if words == 2 else "load" if "ldr" in name else "store"
        cycles = 3 if words == 2 else 1 if name.startswith("str") and not memory.index else 2
        writes = frozenset({i.operands[0].reg} if kind == "load" else ())
        if update := re.search(r"#(\S+)\]!|\], #(\S+)", text):
            writes |= {memory.base}
            grows = -int(update[1] or update[2], 0) if memory.base == sp else 0
    elif name == "vmov" and len(i.operands) > 2:
        cycles = 2
    elif step := re.fullmatch(r"(add|sub) sp, (?:sp, )?#(\S+)", f"{name} {text}"):
        grows = int(step[2], 0) * (1 if step[1] == "sub" else -1)
    refill = 1 if name in ("b", "bl", "cbz", "cbnz") else 3 if address else 2
    straddles = i.size == 4 and i.address % 4 == 2
    return Op(kind, cycles, refill, i.size, straddles, address, writes, grows)


def issue(before: Op, op: Op) -> int:
    """The cycles that `op` adds when it directly follows `before`."""
    waits = before.kind != "burst" and bool(op.address & before.writes)
    if op.kind == "it" and before.size == 2:  # folded into its predecessor
        return 0
    if before.kind == "load":  # whose data phase can overlap another access, or a nop
        return op.cycles - (op.kind in ("load", "store", "hint") and not waits)
    bus_busy = (before.kind, before.cycles, op.kind) == ("store", 1, "load")
    return op.cycles + (waits or bus_busy)


def price(last: list[Op], ops: list[Op], branched: bool) -> int:
    """The cycles of the block `ops`, when entered from the block `last`."""
    line = ([Op()] * 3 + ([] if branched else last))[-3:] + ops
    cycles = last[-1].refill + ops[0].straddles if branched else 0
    for slow, first, before, op in zip(line, line[1:], line[2:], ops, strict=False):
        starved = slow.cycles > 1 and first.straddles and before.straddles and op.straddles
        cycles += issue(before, op) + starved  # fetching falls behind
    return cycles
