"""A build of the library in a process of its own, whose functions are called by name."""

from __future__ import annotations

import os
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import c_int32
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO

CALL = struct.Struct("<12Q")  # struct call
REPLY = struct.Struct("<qII")
ARENA = 1 << 28
PAGE = 1 << 16  # A whole number of pages on every machine.
JUNK = 0x55  # Outputs start as this, so that a byte left unwritten shows.
# The functions of the driver that make a call, each in its own way.
PLAINLY, MARKED, PAINTED = "plainly", "marked", "on_painted_stack"


class Died(Exception):
    """The process ended during a call. The message is what it printed."""


@dataclass(frozen=True)
class Buffer:
    """Memory of the driver's. As an argument it is two: its address and its size."""

    driver: Driver
    at: int
    size: int

    def read(self) -> bytes:
        self.driver.post("send_bytes", self)
        return self.driver.receive(self.size)

    def write(self, data: bytes) -> None:
        assert len(data) == self.size
        self.driver.post("receive_bytes", self, payload=data)

    def secret_bytes(self) -> int:
        return self.driver.ask("secret_bytes", self)


Argument = Buffer | int


@dataclass(frozen=True)
class Reply:
    buffers: list[Buffer]  # Those among the arguments.
    wide_result: int
    valgrind_errors: int
    declassified_bytes: int
    region: int  # For a MARKED call, how many of those came before it.
    registers: bytes  # These two are what a PAINTED call left.
    stack: bytes

    @property
    def result(self) -> int:
        return c_int32(self.wide_result).value

    @property
    def output(self) -> bytes:
        return self.buffers[0].read()


@cache
def symbols(program: Path) -> dict[str, int]:
    """The address of each external symbol. A planted wrapper stands in for its function."""
    listing = subprocess.check_output(["nm", "--extern-only", "--defined-only", program], text=True)
    table = {name: int(at, 16) for at, _, name in map(str.split, listing.splitlines())}
    return {name: table.get(f"__wrap_{name}", at) for name, at in table.items()}


class Driver:
    def __init__(self, program: Path, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies, self._log = process.stdin, process.stdout, log
        self._process, self._regions = process, 0
        self.symbols = symbols(program)
        self.manner = PLAINLY
        self.skew = 0  # Buffers end this many bytes short of their guard, to misalign them.
        self.post("reserve", ARENA + PAGE)
        (start,) = struct.unpack("<Q", self.receive(8))
        self._top = start + -start % PAGE
        self._limit = self._top + ARENA
        self.post("nccsign_cpu_has", 0)  # Its first call asks the system, and so is like no other.

    def pack(self, function: str | int, *arguments: Argument) -> bytes:
        words = [self.symbols[function] if isinstance(function, str) else function]
        for each in arguments:
            words += [each.at, each.size] if isinstance(each, Buffer) else [each % 2**64]
        return CALL.pack(*words, *[0] * (CALL.size // 8 - len(words)))

    def post(self, function: str | int, *arguments: Argument, payload: bytes = b"") -> None:
        """A call that is not waited for."""
        self._requests.write(bytes(8) + self.pack(function, *arguments) + payload)

    def _exchange(self, manner: str, call: bytes) -> tuple[int, int, int]:
        self._requests.write(struct.pack("<Q", self.symbols[manner]) + call)
        return REPLY.unpack(self.receive(REPLY.size))

    def ask(self, function: str | int, *arguments: Argument) -> int:
        """The result of a call that no check watches. The program's addresses fit 31 bits."""
        return c_int32(self._exchange(PLAINLY, self.pack(function, *arguments))[0]).value

    def call(self, function: str | int, *arguments: Argument) -> Reply:
        """A call in the driver's present manner."""
        fields = self._exchange(self.manner, self.pack(function, *arguments))
        region, registers, stack = self._regions, b"", b""
        self._regions += self.manner == MARKED
        if self.manner == PAINTED:
            self.post("send_leavings")
            registers, stack = self.receive_sized(), self.receive_sized()
        buffers = [each for each in arguments if isinstance(each, Buffer)]
        return Reply(buffers, *fields, region, registers, stack)

    def receive(self, size: int) -> bytes:
        with suppress(BrokenPipeError):
            self._requests.flush()
        data = self._replies.read(size)
        if len(data) < size:
            raise Died(f"exit status {self._process.wait()}\n{self.log()}")
        return data

    def receive_sized(self) -> bytes:
        return self.receive(int.from_bytes(self.receive(8), "little"))

    def log(self) -> str:
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def aligned(self, size: int) -> Buffer:
        """A buffer that ends at a page that cannot be touched. It lasts as long as its scope."""
        room = (size // PAGE + 1) * PAGE
        end = self._top + room
        self._top = end + PAGE
        assert self._top <= self._limit
        self.post("place", end, size, room, PAGE)
        self.post("fill", end - size, JUNK, size)
        return Buffer(self, end - size, size)

    def blank(self, size: int) -> Buffer:
        return Buffer(self, self.aligned(size + self.skew).at, size)

    def public(self, data: bytes) -> Buffer:
        buffer = self.blank(len(data))
        buffer.write(data)
        return buffer

    def secret(self, data: bytes) -> Buffer:
        """A buffer that Valgrind treats as undefined."""
        buffer = self.public(data)
        self.post("classify", buffer)
        return buffer

    def words(self, *values: int) -> Buffer:
        """An array of pointers or sizes, or a struct of them."""
        buffer = self.aligned(8 * len(values))
        buffer.write(struct.pack(f"<{len(values)}Q", *values))
        return buffer

    def variable(self, name: str, size: int) -> Buffer:
        return Buffer(self, self.symbols[name], size)

    def words_at(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}Q", Buffer(self, address, 8 * count).read())

    def string_at(self, address: int) -> str:
        return Buffer(self, address, self.ask("string_size", address)).read().decode()

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Frees the buffers that are made in it, so that a repeat gets the same addresses."""
        top = self._top
        yield
        self._top = top

    def keccak_paths(self) -> list[str]:
        """Those that the driver's CPU can run."""
        paths: list[str] = []
        while name := self.ask("nccsign_keccak_path", len(paths)):
            paths.append(self.string_at(name))
        return paths

    def use_keccak_path(self, path: str) -> None:
        assert self.ask("nccsign_use_keccak_path", self.keccak_paths().index(path)) == 0


@contextmanager
def start(program: Path, runner: Sequence[str], pass_fds: Sequence[int] = ()) -> Iterator[Driver]:
    # LeakSanitizer needs ptrace, which QEMU lacks; and the library allocates nothing. The rest of
    # the environment would move the stack, and with it what memset has to align.
    environment = {"ASAN_OPTIONS": "detect_leaks=0", "PATH": os.defpath}
    command, pipe = [*runner, str(program)], subprocess.PIPE
    command[0] = shutil.which(command[0]) or command[0]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log, env=environment, pass_fds=pass_fds
        ) as process,
    ):
        try:
            yield Driver(program, process, log)
        except BaseException:
            process.kill()
            with suppress(BrokenPipeError):
                process.communicate()
            raise
