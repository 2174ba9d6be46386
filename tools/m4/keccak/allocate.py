"""Giving registers to straight-line steps. What does not fit waits in the FPU."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from tools.m4.keccak.rounds import Step

CORE = (*(f"r{i}" for i in range(1, 13)), "lr")  # r0 is the state's address.
FPU = tuple(f"s{i}" for i in range(16))
COST_OF_SAVING = 3  # How much sooner a value may be needed, and yet go first for having a copy.


class Allocation:
    """The `lines` of steps that find values in the registers `start`, and leave them in `end`."""

    def __init__(
        self, steps: Sequence[Step], start: Mapping[str, str], end: Mapping[str, str]
    ) -> None:
        self.lines: list[str] = []
        self._end, self._now = end, 0
        self._core = {name: at for name, at in start.items() if at in CORE}
        self._fpu = {name: at for name, at in start.items() if at in FPU}
        self._uses: dict[str, list[int]] = defaultdict(list)
        for i, names in enumerate([*(step.inputs for step in steps), tuple(end)]):
            for name in names:
                self._uses[name].append(i)
        for step in steps:
            self._run(step)
            self._now += 1
        for name, register in end.items():
            assert register in (self._core.get(name), self._fpu.get(name))

    def _run(self, step: Step) -> None:
        for name in step.inputs:
            if name not in self._core:
                self._core[name] = self._vacate(step.inputs)
                self.lines.append(f"vmov {self._core[name]}, {self._fpu[name]}")
        inputs = [self._core[name] for name in step.inputs]
        for name in step.inputs:
            self._uses[name].pop(0)
        # An instruction may overwrite its own input, once any that is needed again has a copy.
        for name in step.inputs:
            if not self._uses[name]:
                del self._core[name]
                self._fpu.pop(name, None)
        for name in step.outputs:
            wanted = self._end.get(name)
            self._core[name] = self._take(wanted) if wanted in CORE else self._vacate(step.outputs)
        outputs = [self._core[name] for name in step.outputs]
        self.lines += [line.format(*outputs, *inputs) for line in step.lines]
        for name in step.outputs:
            if self._end.get(name) in FPU:
                self._evict(name)

    def _vacate(self, kept: Sequence[str]) -> str:
        """A free register, if need be that of the value that will be missed least."""
        if free := [each for each in CORE if each not in self._core.values()]:
            return min(free, key=lambda each: each in self._end.values())

        def idleness(name: str) -> int:
            return (self._uses[name][0] - self._now) * (COST_OF_SAVING if name in self._fpu else 1)

        return self._evict(max((name for name in self._core if name not in kept), key=idleness))

    def _take(self, register: str | None) -> str:
        assert register
        for name in [name for name, at in self._core.items() if at == register]:
            self._evict(name)
        return register

    def _evict(self, name: str) -> str:
        if name not in self._fpu:
            free = [each for each in FPU if each not in self._fpu.values()]
            wanted = self._end.get(name)
            self._fpu[name] = wanted or min(free, key=lambda each: each in self._end.values())
            assert self._fpu[name] in free
            self.lines.append(f"vmov {self._fpu[name]}, {self._core[name]}")
        return self._core.pop(name)
