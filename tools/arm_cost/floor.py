"""How far a signing operation is from its floor: its permutations and multiplications alone.

The floor takes the permutations that the format fixes at the core's best cost for one, and the
vector multiplications that the code executes at the core's full rate.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from typing import Any

from tools.arm_cost.cost import Work
from tools.arm_cost.program import run_tool
from tools.arm_cost.trace import Block

PERMUTATION = "nccsign_keccak_permute_"
# The permutations' worth that one call of each kernel does.
WORTH = {"explicit": 1, "deferred": 1, "x2": 2, "hybrid": 2}
MULTIPLICATION = re.compile(r"(?m)^\w*(?:mul|mla|mls)\w* v.*")
SAMPLE = 400  # So many multiplications, in the operation's proportions, give their rate.


@cache
def _census_of(block: Block) -> Counter[str]:
    if block.function.startswith(PERMUTATION) and block.assembly.startswith("bti"):
        return Counter([block.function])
    return Counter(re.sub(r"v\d+", "v0", each) for each in MULTIPLICATION.findall(block.assembly))


def census(work: Work) -> dict[str, float]:
    """The calls of each Keccak kernel, and how often each form of multiplication runs."""
    counts: dict[str, float] = {}
    for piece, weight in work.pieces.items():
        for block, times in Counter(piece).items():
            for name, count in _census_of(block).items():
                counts[name] = counts.get(name, 0) + weight * times * count
    return counts


def _permutations(counts: dict[str, float]) -> dict[str, float]:
    """By kernel."""
    calls = {PERMUTATION + name: worth for name, worth in WORTH.items()}
    return {name: worth * counts[name] for name, worth in calls.items() if name in counts}


def best_permutation(costs: list[dict[str, Any]], cpu: str, path: str) -> float:
    """The least cycles that one takes in any of these operations, alone or in a group."""
    return float(
        min(
            cost["profile"][cpu][kernel] / count
            for cost in costs
            for kernel, count in _permutations(cost["paths"][path]["census"]).items()
            if count >= 1
        )
    )


def multiplying(counts: dict[str, float], cpu: str) -> float:
    """The cycles that the busiest pipeline needs, if nothing waits."""
    forms = {name: count for name, count in counts.items() if not name.startswith(PERMUTATION)}
    total = sum(forms.values())
    sample = [name for name, count in forms.items() for _ in range(round(SAMPLE * count / total))]
    flags = ["-mtriple=aarch64", f"-mcpu={cpu}", "-iterations=1", "-resource-pressure=0"]
    report = run_tool("LLVM_MCA", *flags, stdin="\n".join(sample))
    return float(re.findall(r"Block RThroughput: (\S+)", report)[0]) * total / len(sample)


def floors(costs: dict[str, dict[str, Any]], cpu: str, path: str) -> dict[str, float]:
    """For NCC-Sign's regions that were modelled on this core and traced on the path `scalar`.

    That path permutes no state ahead of need, and so runs just what the format fixes.
    """
    signing = {
        region: cost
        for region, cost in costs.items()
        if region.startswith("neon/NCC-Sign") and cpu in cost and "scalar" in cost["paths"]
        if _permutations(cost["paths"]["scalar"]["census"])
    }
    best = best_permutation(list(signing.values()), cpu, path) if signing else 0
    needed = {region: cost["paths"]["scalar"]["census"] for region, cost in signing.items()}
    return {
        region: best * sum(_permutations(counts).values()) + multiplying(counts, cpu)
        for region, counts in needed.items()
    }
