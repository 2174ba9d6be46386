"""Cycles that llvm-mca models for an executed trace.

It knows no cache misses, no dependencies through memory and no branch mispredictions. The peers in
peers.json were costed in just this way, so a change here makes their figures incomparable.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from tools.arm_cost.program import AS_JUMP, run_tool
from tools.arm_cost.trace import Trace

CPUS = ("cortex-a72", "neoverse-v1")
LONG_CALL = 1500  # A call of this many instructions is modelled alone, and only once.
CONDITIONAL = ("b.", "cbz", "cbnz", "tbz", "tbnz")
HISTORY_MASK = (1 << 12) - 1


def split_at_long_calls(trace: Trace) -> list[Trace]:
    cuts, executed = {0, len(trace)}, 0
    calls: list[tuple[int, int]] = []
    for position, block in enumerate(trace, 1):
        executed += block.size
        if block.last in AS_JUMP:
            calls.append((position, executed))
        elif block.last == "ret" and calls:
            entry, executed_at_entry = calls.pop()
            if executed - executed_at_entry >= LONG_CALL:
                cuts |= {entry, position}
    return [trace[start:stop] for start, stop in pairwise(sorted(cuts))]


def model_cycles(pieces: Sequence[Trace], cpu: str) -> dict[Trace, int]:
    source = "".join(
        "# LLVM-MCA-BEGIN\n"
        + "".join(each.assembly for block in piece for each in block.instructions)
        + "# LLVM-MCA-END\n"
        for piece in pieces
    )
    flags = ["-mtriple=aarch64", f"-mcpu={cpu}", "-mattr=+sha3,+lse,+rdm", "-iterations=1"]
    flags += ["-instruction-info=0", "-resource-pressure=0"]
    cycles = re.findall(r"Total Cycles: +(\d+)", run_tool("LLVM_MCA", *flags, stdin=source))
    return dict(zip(pieces, map(int, cycles), strict=True))


def count_mispredictions(trace: Trace) -> int:
    """A toy predictor, whose misses are not in the cycles.

    It has two-bit counters by branch and recent history, or by branch alone for a new history.
    """
    counters: dict[tuple[int, int], int] = {}
    history = misses = 0
    for block, following in pairwise(trace):
        if block.last.startswith(CONDITIONAL):
            taken = following.start != block.stop
            alone = counters.get((block.stop, -1), 1 + taken)
            in_context = counters.get((block.stop, history), alone)
            misses += (in_context >= 2) != taken
            for context, value in ((-1, alone), (history, in_context)):
                counters[block.stop, context] = min(value + 1, 3) if taken else max(value - 1, 0)
            history = (history << 1 | taken) & HISTORY_MASK
    return misses
