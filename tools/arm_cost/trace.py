"""What a program executes between its calls of armcost_begin and armcost_end, from QEMU's log."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from typing import IO

from tools.arm_cost.program import Instruction, find_tool

CPU = "max,sve=off"  # It has the SHA3 instructions.


class Block:
    """Instructions that run one after the other. QEMU logs each time that one starts."""

    __slots__ = ("instructions", "last", "size", "start", "stop")

    def __init__(self, addresses: list[int], code: dict[int, Instruction]) -> None:
        self.start, self.stop = addresses[0], addresses[-1] + 4
        self.instructions = [code[address] for address in range(self.start, self.stop, 4)]
        self.size, self.last = len(self.instructions), self.instructions[-1].mnemonic


Trace = tuple[Block, ...]


def read_regions(log: IO[bytes], code: dict[int, Instruction]) -> Iterator[Trace]:
    entries = {each.function: address for address, each in reversed(code.items())}
    begin, end = entries["armcost_begin"], entries["armcost_end"]
    blocks: dict[bytes, Block] = {}  # By the line that QEMU logs for each.
    translated: list[int] = []
    executed: list[Block] = []
    for line in log:
        block = blocks.get(line)
        if block is None:
            # A block's listing comes just before its first run.
            if line.startswith(b"0x"):
                translated.append(int(line.split(b":", 1)[0], 16))
            if not line.startswith(b"Trace"):
                continue
            block = blocks[line] = Block(translated, code)
            translated = []
        if block.start == begin:
            executed = []
        elif block.start == end:
            yield tuple(executed)
        else:
            executed.append(block)


def trace_regions(
    command: Sequence[str], code: dict[int, Instruction], stdin: IO[bytes]
) -> Iterator[Trace]:
    reader, writer = os.pipe()
    qemu = [find_tool("QEMU"), "-cpu", CPU, "-d", "in_asm,exec,nochain", "-D", f"/dev/fd/{writer}"]
    # The environment's size moves the stack, and with it what memset has to align.
    with (
        subprocess.Popen([*qemu, *command], env={}, stdin=stdin, pass_fds=[writer]) as guest,
        os.fdopen(reader, "rb", buffering=1 << 16) as log,
    ):
        os.close(writer)
        yield from read_regions(log, code)
    if guest.returncode:
        sys.exit(f"{' '.join(command)} ended with status {guest.returncode}")
