"""A bare-metal ELF in Unicorn, whose functions Python calls.

No start-up code runs: .data and .bss come from the ELF, and the FPU is on. Add no memory hook: in
Unicorn 2.1.4 one makes programs compute wrongly.
"""

from __future__ import annotations

import signal
from bisect import bisect_right
from collections.abc import Callable
from pathlib import Path
from typing import Any

import unicorn
from elftools.elf.elffile import ELFFile
from unicorn import arm_const as arm

uc: Any = unicorn  # It has few type annotations.
# The stack and the caller's buffers have unmapped memory around them. Calls return to EXIT.
PAGE, AREA, STACK, BUFFERS, EXIT = 0x1000, 0x100000, 0x30100000, 0x30200000, 0x30400000
REGISTERS: dict[str, int] = {
    name: getattr(arm, f"UC_ARM_REG_{name.upper()}")
    for name in (
        *(f"r{i}" for i in range(13)),
        *(f"s{i}" for i in range(32)),
        "sp",
        "lr",
        "pc",
        "apsr",
    )
}
PRESERVED = (*(f"r{i}" for i in range(4, 12)), *(f"s{i}" for i in range(16, 32)))
SECONDS = 600
WRITABLE, ALLOCATED = 1, 2  # A section's flags.
Source = Callable[[int], bytes | None]  # Of so many random bytes. None is a failure.


class Fault(Exception):
    """The program crashed, or broke the calling convention."""


class Machine:
    """A loaded ELF, with its `symbols`, `flash` and `static_ram`.

    Memory lasts between calls. If the ELF has a `randombytes`, `source` answers it.
    """

    def __init__(self, path: Path) -> None:
        self.cpu = uc.Uc(uc.UC_ARCH_ARM, uc.UC_MODE_THUMB | uc.UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(arm.UC_CPU_ARM_CORTEX_M4)
        self._free = BUFFERS
        self.source: Source = bytes
        with path.open("rb") as file:
            elf: Any = ELFFile(file)
            parts = [(s, s.data()) for s in elf.iter_sections() if s["sh_flags"] & ALLOCATED]
            table = elf.get_section_by_name(".symtab")
            rows = [(s.name, s["st_value"], s["st_info"].type) for s in table.iter_symbols()]
        # gcc adds a suffix such as .constprop.0 to a static function that it has specialised.
        rows = [(name.partition(".")[0], at, kind) for name, at, kind in rows]
        self.symbols: dict[str, int] = {name: at for name, at, _ in rows}
        self.functions = {0: "?"} | {at & ~1: name for name, at, kind in rows if kind == "STT_FUNC"}
        self._starts = sorted(self.functions)
        self.flash = sum(len(data) for s, data in parts if s["sh_type"] != "SHT_NOBITS")
        self.static_ram = sum(len(data) for s, data in parts if s.name in (".data", ".bss"))
        pages = {EXIT: 0}
        for s, data in parts:
            for page in range(s["sh_addr"] & -PAGE, s["sh_addr"] + len(data), PAGE):
                pages[page] = pages.get(page, 0) | s["sh_flags"] & WRITABLE
        for page, writable in pages.items():
            self.cpu.mem_map(page, PAGE, uc.UC_PROT_ALL - (0 if writable else uc.UC_PROT_WRITE))
        for start in STACK - AREA, BUFFERS:
            self.cpu.mem_map(start, AREA, uc.UC_PROT_READ | uc.UC_PROT_WRITE)
        for s, data in parts:
            self.put(data, s["sh_addr"])
        if "randombytes" in self.symbols:
            self.hook("randombytes", self._randombytes)

    def _randombytes(self, at: int, size: int, *_: int) -> int:
        if (drawn := self.source(size)) is None:
            return -1
        self.put(drawn, at)
        return 0

    def put(self, data: bytes | int, at: int | None = None) -> int:
        """Write bytes, or that many zeros, at `at` or in a new buffer. Returns the address."""
        if at is None:
            at, self._free = self._free, self._free + (len(bytes(data)) + 8 & -8)
        self.cpu.mem_write(at, bytes(data))
        return at

    def put_input(self, data: bytes) -> int:
        """A new buffer that the program may only read."""
        return self.put(data)

    def get(self, at: int, size: int) -> bytes:
        return bytes(self.cpu.mem_read(at, size))

    def free_buffers(self) -> None:
        self._free = BUFFERS

    def register(self, name: str) -> int:
        return int(self.cpu.reg_read(REGISTERS[name]))

    def set_register(self, name: str, value: int) -> None:
        self.cpu.reg_write(REGISTERS[name], value % 2**32)

    def function_at(self, address: int) -> str:
        return self.functions[self._starts[bisect_right(self._starts, address) - 1]]

    def watch(self, symbol: str, function: Callable[..., object]) -> None:
        """Before any call, have a Python function of r0 to r3 run at each entry to this one."""

        def run(*_: object) -> None:
            function(*(self.register(f"r{i}") for i in range(4)))

        at = self.symbols[symbol] & ~1
        self.cpu.hook_add(uc.UC_HOOK_CODE, run, None, at, at)

    def hook(self, symbol: str, function: Callable[..., int]) -> None:
        """Likewise, but in its place.

        It must have been compiled apart from its callers, and now costs what an empty one does.
        """
        self.put(b"\x70\x47", self.symbols[symbol] & ~1)  # bx lr
        self.watch(symbol, lambda *words: self.set_register("r0", function(*words)))

    def call(self, symbol: str, *words: int) -> int:
        """Call a function with 32-bit arguments. Returns r0, signed."""
        spilled = b"".join((word % 2**32).to_bytes(4, "little") for word in words[4:])
        self.top = self.put(spilled, STACK - len(spilled) & -8)
        kept = {name: 0xCA11EE00 + i for i, name in enumerate(PRESERVED)} | {"sp": self.top}
        arguments = {f"r{i}": word for i, word in enumerate(words[:4])}
        for name, value in (kept | arguments | {"lr": EXIT | 1}).items():
            self.set_register(name, value)
        signal.alarm(SECONDS)  # It ends the process. Unicorn's own limit costs a thread a call.
        try:
            self.cpu.emu_start(self.symbols[symbol] | 1, EXIT)
        except uc.UcError as error:
            raise Fault(f"{error} in {self.function_at(self.register('pc'))}") from None
        finally:
            signal.alarm(0)
        if changed := [name for name, value in kept.items() if self.register(name) != value]:
            raise Fault(f"{symbol} did not preserve {', '.join(changed)}")
        return (self.register("r0") + 2**31) % 2**32 - 2**31
