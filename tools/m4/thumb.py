"""Writing Thumb-2 assembly for the Cortex-M4, as plain text with no macros."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

PREFIX = "nccsign_"
CALLEE_SAVED = ("r4", "r5", "r6", "r7", "r8", "r9", "r10", "r11", "lr")
PREAMBLE = (
    ".syntax unified",
    ".cpu cortex-m4",
    ".fpu fpv4-sp-d16",
    ".thumb",
    ".cfi_sections .debug_frame",
)


def listed(registers: Iterable[str]) -> str:
    return "{" + ", ".join(registers) + "}"


class Assembly:
    """One file. Each function and table has a section, so that the linker can drop it."""

    def __init__(self, summary: str) -> None:
        self.lines = [f"// {line}" for line in summary.splitlines()]
        self._labels = 0
        self(*PREAMBLE)

    def __call__(self, *instructions: str) -> None:
        self.lines += [f"    {instruction}" for instruction in instructions]

    def __str__(self) -> str:
        return "\n".join(self.lines) + "\n"

    def comment(self, text: str) -> None:
        self(f"// {text}")

    def new_label(self, name: str = "loop") -> str:
        """A label to branch forward to, until `place` puts it down."""
        self._labels += 1
        return f".L{name}_{self._labels}"

    def place(self, label: str) -> str:
        self.lines.append(f"{label}:")
        return label

    def loop(self, name: str = "loop") -> str:
        """A label here, on a word: a branch to an instruction across two takes a cycle more."""
        self(".p2align 2")
        return self.place(self.new_label(name))

    def constant(self, register: str, value: int) -> None:
        value %= 2**32
        self(f"movw {register}, #{value & 0xFFFF:#x}")
        if value >> 16:
            self(f"movt {register}, #{value >> 16:#x}")

    def address(self, register: str, name: str) -> None:
        """Of a table or function, named without the prefix."""
        self(f"movw {register}, #:lower16:{PREFIX}{name}")
        self(f"movt {register}, #:upper16:{PREFIX}{name}")

    @contextmanager
    def function(
        self, name: str, saves: Sequence[str] = CALLEE_SAVED, fpu: int = 0, frame: int = 0
    ) -> Iterator[None]:
        """nccsign_NAME, around its body.

        It saves `saves`, in rising order, and `fpu` registers from s16 on; s0 to s15 are free.
        The body has `frame` bytes at sp. To call C, all three must add up to a multiple of 8.
        """
        high = f"{{s16-s{15 + fpu}}}"
        with self._symbol(name, "function", ".text", "ax"):
            self(".cfi_startproc")
            if saves:
                self(f"push.w {listed(saves)}", f".cfi_adjust_cfa_offset {4 * len(saves)}")
                self(*(f".cfi_rel_offset {each}, {4 * i}" for i, each in enumerate(saves)))
            if fpu:
                self(f"vpush {high}", f".cfi_adjust_cfa_offset {4 * fpu}")
            if frame:
                self(f"sub.w sp, sp, #{frame}", f".cfi_adjust_cfa_offset {frame}")
            yield
            if frame:
                self(f"add.w sp, sp, #{frame}", f".cfi_adjust_cfa_offset {-frame}")
            if fpu:
                self(f"vpop {high}", f".cfi_adjust_cfa_offset {-4 * fpu}")
            if saves:
                self(f"pop.w {listed('pc' if each == 'lr' else each for each in saves)}")
            if "lr" not in saves:
                self("bx lr")
            self(".cfi_endproc")

    def table(self, name: str, values: Iterable[int], size: int = 4) -> None:
        """nccsign_NAME, in flash and on a word, with `size` bytes for each value."""
        directive = {1: ".byte", 2: ".hword", 4: ".word"}[size]
        items = [f"{value % 256**size:#0{2 + 2 * size}x}" for value in values]
        with self._symbol(name, "object", ".rodata", "a"):
            self(*(f"{directive} {', '.join(items[i : i + 6])}" for i in range(0, len(items), 6)))

    def addresses(self, name: str, labels: Iterable[str | None]) -> None:
        """nccsign_NAME, a table of places to branch to. None is a null pointer."""
        with self._symbol(name, "object", ".rodata", "a"):
            self(*(f".word {label} + 1" if label else ".word 0" for label in labels))

    @contextmanager
    def _symbol(self, name: str, kind: str, section: str, flags: str) -> Iterator[None]:
        symbol = PREFIX + name
        self.lines.append("")
        self(f'.section {section}.{symbol}, "{flags}", %progbits', ".p2align 2")
        self(f".global {symbol}", f".hidden {symbol}", f".type {symbol}, %{kind}")
        self.place(symbol)
        yield
        self(f".size {symbol}, . - {symbol}")
