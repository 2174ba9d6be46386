"""Each set's assembly, contracts and constants."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

from checks.prove.m4 import contracts
from tools.cbuild import ROOT

CONSTANTS = {
    "ntruplus": ("N", "Q"),
    "sign": ("N", "Q", "D", "TAU", "T1_BITS", "T1_MAX", "WINDOW", "UNIFORM_CANDIDATES"),
}


@dataclass(frozen=True)
class Set:
    scheme: str
    suffix: str

    def __str__(self) -> str:
        return self.scheme + self.suffix

    @property
    def path(self) -> str:
        return f"csrc/m4/{self.scheme}/{self}.S"

    @cached_property
    def text(self) -> str:
        return (ROOT / self.path).read_text("utf-8")

    @cached_property
    def kernels(self) -> list[str]:
        return re.findall(rf"\.type nccsign_{self}_(\w+), %function", self.text)

    def span(self, kernel: str) -> tuple[int, int]:
        """Where it starts and ends in the text."""
        start = self.text.index(f"nccsign_{self}_{kernel}:")
        return start, self.text.index(".size", start)

    @property
    def _header(self) -> tuple[str, list[str]]:
        flags = ["-iquotecsrc/m4/portable", f"-DSET_{str(self).upper()}"]
        return f"csrc/schemes/{self.scheme}/small/kernels.h", flags

    @cached_property
    def _contracts(self) -> dict[str, contracts.Contract]:
        return contracts.read(*self._header)

    def contract(self, kernel: str) -> contracts.Contract:
        return self._contracts["windows_kernel" if kernel.endswith("_windows") else kernel]

    @cached_property
    def constants(self) -> dict[str, int]:
        names = CONSTANTS[self.scheme]
        return dict(zip(names, contracts.evaluate(*self._header, names), strict=True))


SETS = {
    path.stem: Set(path.parent.name, path.stem.removeprefix(path.parent.name))
    for path in sorted(ROOT.glob("csrc/m4/*/*.S"))
}
