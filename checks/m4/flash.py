"""A machine whose inputs lie in flash, with nothing mapped beside them."""

from __future__ import annotations

from pathlib import Path

from tools.m4_cost.machine import Machine, uc

SIZE = 0x4000
BANKS = range(0x08000000, 0x08000000 + 20 * SIZE, 2 * SIZE)


class Flash(Machine):
    """A write to an input faults. So does a read past its end, or else one before its start."""

    def __init__(self, path: Path, at_the_end: bool) -> None:
        super().__init__(path)
        self._at_the_end, self._banks = at_the_end, iter(BANKS)
        for bank in BANKS:
            self.cpu.mem_map(bank, SIZE, uc.UC_PROT_READ)

    def put_input(self, data: bytes) -> int:
        return self.put(data, next(self._banks) + (SIZE - len(data) if self._at_the_end else 0))

    def free_buffers(self) -> None:
        super().free_buffers()
        self._banks = iter(BANKS)
