"""The mean cost of each named region of a program."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tools.arm_cost.model import count_mispredictions, model_cycles, split_at_long_calls
from tools.arm_cost.program import Instruction
from tools.arm_cost.trace import Trace, trace_regions

# runs, instructions, and instructions by function; if modelled, also mispredicts and each CPU.
Cost = dict[str, Any]
PREDICTED_RUNS = 4  # The predictor is slow, so it sees these and is scaled by instructions.


@dataclass
class Region:
    runs: int = 0
    functions: Counter[str] = field(default_factory=Counter)
    pieces: Counter[Trace] = field(default_factory=Counter)
    predicted: int = 0
    misses: int = 0

    def add(self, trace: Trace, modelled: bool) -> None:
        self.runs += 1
        for block, times in Counter(trace).items():
            self.functions[block.instructions[0].function] += block.size * times
        if modelled:
            self.pieces.update(split_at_long_calls(trace))
            if self.runs <= PREDICTED_RUNS:
                self.misses += count_mispredictions(trace)
                self.predicted = self.functions.total()

    def mean(self, cycles: dict[str, dict[Trace, int]]) -> Cost:
        instructions = self.functions.total()
        totals: dict[str, float] = {"instructions": instructions}
        if cycles:
            totals["mispredicts"] = self.misses * instructions / self.predicted
        for cpu, each in cycles.items():
            totals[cpu] = sum(each[piece] * times for piece, times in self.pieces.items())
        return {
            "runs": self.runs,
            **{name: round(total / self.runs) for name, total in totals.items()},
            "functions": {name: round(n / self.runs) for name, n in self.functions.most_common()},
        }


def measure(
    command: Sequence[str],
    code: dict[int, Instruction],
    stdin: bytes,
    names: Sequence[str],
    cpus: Sequence[str],
) -> dict[str, Cost]:
    """`names` has one name for each region that runs. Every run is modelled, not a sample."""
    regions = {name: Region() for name in names}
    with tempfile.TemporaryFile() as file:
        file.write(stdin)
        file.seek(0)
        for name, trace in zip(names, trace_regions(command, code, file), strict=True):
            regions[name].add(trace, modelled=bool(cpus))
    distinct = list({piece for region in regions.values() for piece in region.pieces})
    cycles = {cpu: model_cycles(distinct, cpu) for cpu in cpus}
    return {name: region.mean(cycles) for name, region in regions.items()}


def in_sequence(first: Cost, second: Cost) -> Cost:
    """The cost of one region followed by another."""
    functions: Counter[str] = Counter(first["functions"]) + Counter(second["functions"])
    total = {name: first[name] + second[name] for name in first if name != "functions"}
    return total | {"runs": second["runs"], "functions": dict(functions.most_common())}
