"""Calling a set's kernels in Unicorn, between fences and at the extremes of their inputs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from checks.prove.m4.sets import Set
from tools.m4_cost.firmware import link
from tools.m4_cost.machine import Machine

Array = Any
FENCE = b"\xa5" * 8


class Aligned(bytes):
    """A buffer that lies on a word. Any other lies at each offset from one in turn."""


class Kernels:
    """From the committed assembly, or from another `source`."""

    def __init__(self, chosen: Set, source: Path | None = None) -> None:
        self.set, self.n, self.prefix = chosen, chosen.constants["N"], f"nccsign_{chosen}_"
        symbols = re.findall(r"\.global (\w+)", chosen.text)
        self.machine = Machine(link([source or chosen.path], symbols))
        self.random = np.random.default_rng(self.n)
        self.result = self.calls = 0

    def __call__(self, name: str, *arguments: bytes | int | None) -> bytes:
        """Returns the first buffer, and nothing else may change. None is that buffer again."""
        self.machine.free_buffers()
        self.calls += 1
        words: list[int] = []
        for argument in arguments:
            if isinstance(argument, bytes):
                skew = 0 if isinstance(argument, Aligned) else (self.calls + len(words)) % 4
                at = self.machine.put(bytes(skew) + FENCE + argument + FENCE)
                words.append(at + skew + len(FENCE))
            else:
                words.append(words[0] if argument is None else argument)
        self.result = self.machine.call(self.prefix + name, *words)
        buffers = [(at, b) for at, b in zip(words, arguments, strict=True) if isinstance(b, bytes)]
        after = [self.machine.get(at, len(data)) for at, data in buffers]
        assert after[1:] == [data for _, data in buffers[1:]]
        for at, data in buffers:
            assert self.machine.get(at - 8, 8) == self.machine.get(at + len(data), 8) == FENCE
        return after[0]

    def takes(self, kernel: str, name: str) -> tuple[int, int]:
        """The least and greatest value in the contract."""
        clause = self.set.contract(kernel).takes[name]
        return clause.least, clause.most

    def assert_gives(self, kernel: str, name: str, values: Array) -> None:
        clause = self.set.contract(kernel).gives[name]
        assert np.all((clause.least <= values) & (values <= clause.most)), clause.place

    def extremes(self, low: int, high: int) -> Iterator[Array]:
        """Each bound alone; both, in runs as long as each layer's blocks; and at random."""
        yield from (np.full(self.n, each) for each in (low, high))
        for run in range(1, self.n):
            if self.n % run == 0:
                yield np.where(np.arange(self.n) // run % 2, low, high)
        for _ in range(4):
            yield self.random.choice([low, high], self.n)
            yield self.random.integers(low, high + 1, self.n)


def checks_in(names: dict[str, Any]) -> dict[str, Callable[[Any], None]]:
    """A module's functions check_KERNEL, by kernel."""
    return {k.removeprefix("check_"): check for k, check in names.items() if k.startswith("check_")}


def without_first(pattern: str, chosen: Set, kernel: str, folder: Path) -> Path:
    """A source in which the kernel has lost the first such instruction."""
    start, end = chosen.span(kernel)
    lost = re.compile(rf"    ({pattern}) .*\n").search(chosen.text, start, end)
    assert lost
    (folder / "faulty.S").write_text(
        chosen.text[: lost.start()] + chosen.text[lost.end() :], "utf-8"
    )
    return folder / "faulty.S"
