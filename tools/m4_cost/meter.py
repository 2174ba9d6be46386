"""A machine that follows each call, and models its cycles and stack."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import capstone as cs

from tools.m4_cost.machine import EXIT, Machine, uc
from tools.m4_cost.timing import Op, decode, decoder, price

Block = tuple[int, int]  # The address and size of code that runs straight through.


@dataclass
class Cost:
    """What a call took, from its entry through its return."""

    stack: int = 0  # The farthest that sp went below its first value.
    trace: list[Block] = field(default_factory=list, repr=False)
    profile: Counter[str] = field(default_factory=Counter)  # Cycles, without those of callees.
    calls: Counter[str] = field(default_factory=Counter)

    @property
    def cycles(self) -> int:
        return self.profile.total()


class Meter(Machine):
    """Each call leaves its `cost`. That takes about a second for a million cycles."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.cost = Cost()
        self._decoder = decoder()
        self._blocks: dict[Block, tuple[list[Op], int | None]] = {}
        self.cpu.hook_add(uc.UC_HOOK_BLOCK, self._on_block)

    def call(self, symbol: str, *words: int) -> int:
        cost = self.cost = Cost()
        result = super().call(symbol, *words)
        # Each pair of consecutive blocks is priced once, however often it ran.
        for (last, block), count in Counter(pairwise([(EXIT, 0), *cost.trace])).items():
            function, branched = self.function_at(block[0]), sum(last) != block[0]
            cycles = price(self._block(last)[0], self._block(block)[0], branched)
            cost.profile[function] += count * cycles
            entered = not last[1] or function != self.function_at(last[0])
            if entered and block[0] in self.functions:
                cost.calls[function] += count
        end = cost.trace[-1]
        cost.profile[self.function_at(end[0])] += self._block(end)[0][-1].refill
        return result

    def _block(self, block: Block) -> tuple[list[Op], int | None]:
        """A block's instructions, and how far its constants lower sp: None if sp stays put."""
        if block not in self._blocks:
            ops = [decode(i) for i in self._decoder.disasm(self.get(*block), block[0])] or [Op()]
            moves = any(op.grows or cs.arm.ARM_REG_SP in op.writes for op in ops)
            self._blocks[block] = ops, max(0, *accumulate(o.grows for o in ops)) if moves else None
        return self._blocks[block]

    def _on_block(self, _cpu: Any, at: int, size: int, _data: Any) -> None:
        self.cost.trace.append((at, size))
        if (dip := self._block((at, size))[1]) is not None:
            self.cost.stack = max(self.cost.stack, self.top - self.register("sp") + dip)
