"""A program on QEMU's board, which faults on an unaligned access where a core does."""

from __future__ import annotations

import struct
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle

from tools.m4_cost import firmware
from tools.m4_cost.machine import Fault, Machine, Source

QEMU = "qemu-system-arm -M mps2-an386 -semihosting -display none -nic user,restrict=on"
SOURCES = ("checks/m4/remote.c", "examples/m4/board.c")
PUT, GET, CALL = range(3)
WANTS_RANDOM = 1
BUFFERS = 0x20100000  # Past the RAM that the program knows of.


class Board:
    """It works as a Machine does, but its buffers start at each remainder modulo 4 in turn."""

    def __init__(self, process: subprocess.Popen[bytes], symbols: dict[str, int]) -> None:
        assert process.stdin and process.stdout
        self._to, self._from = process.stdin, process.stdout
        self.symbols, self._free = symbols, BUFFERS
        self.source: Source = bytes
        self._offsets = cycle((1, 3, 2, 1, 0, 3, 1))  # An odd number, so that they drift.

    def _ask(self, *words: int) -> None:
        self._to.write(struct.pack("<9I", *words, *[0] * (9 - len(words))))

    def _receive(self, size: int) -> bytes:
        self._to.flush()
        if len(data := self._from.read(size)) < size:
            raise Fault("the board faulted")
        return data

    def put(self, data: bytes | int, at: int | None = None) -> int:
        data = bytes(data)
        if at is None:
            at, self._free = self._free + next(self._offsets), self._free + (len(data) + 16 & -8)
        self._ask(PUT, at, len(data))
        self._to.write(data)
        return at

    def put_input(self, data: bytes) -> int:
        return self.put(data)

    def get(self, at: int, size: int) -> bytes:
        self._ask(GET, at, size)
        return self._receive(size)

    def free_buffers(self) -> None:
        self._free = BUFFERS

    def call(self, symbol: str, *words: int) -> int:
        self._ask(CALL, self.symbols[symbol], *words)
        while (reply := struct.unpack("<Ii", self._receive(8)))[0] == WANTS_RANDOM:
            drawn = self.source(reply[1])
            self._to.write(b"\xff" * 4 if drawn is None else bytes(4) + drawn)
        return int(reply[1])


@contextmanager
def running(
    set_name: str, sources: Sequence[str] = (), flags: Sequence[str] = ()
) -> Iterator[Board]:
    """All the calls of a set."""
    layout = "-Texamples/m4/mps2-an386.ld"
    elf = firmware.whole_set(set_name, [*SOURCES, *sources], [layout, *flags], entry="reset")
    pipe = subprocess.PIPE
    with subprocess.Popen([*QEMU.split(), "-kernel", elf], stdin=pipe, stdout=pipe) as process:
        try:
            yield Board(process, Machine(elf).symbols)
        finally:
            process.kill()
