"""Calling a build of the library in a process of its own, through harness/main.c."""

from __future__ import annotations

import os
import struct
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from checks import builds
from nccsign import ParameterSet
from nccsign._parameters import SETS
from tools.cbuild import Target

MAX_BUFFERS = 4
REQUEST = struct.Struct(f"<24sIiI{2 * MAX_BUFFERS}I")
REPLY = struct.Struct(f"<iII{MAX_BUFFERS}I")
PUBLIC, PRIVATE = 1, 2  # enum nccsign_kind
KECCAK_PATHS = {"neon": ["sha3", "sha3-pairs", "scalar"]}


class Secret(bytes):
    """An argument that Valgrind is to treat as undefined."""


class Died(Exception):
    """The process ended during a call. The message is what it printed."""


@dataclass(frozen=True)
class Reply:
    result: int
    buffers: list[bytes]  # As the call left them.
    secret_bytes: list[int]  # How many of each buffer's bytes Valgrind holds undefined.
    valgrind_errors: int
    stack: bytes  # The part that the call used, if it ran on a painted stack.


class Driver:
    """Holds one private and one public key, both of `parameter_set`."""

    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._requests, self._replies, self._log = process.stdin, process.stdout, log
        self._process = process
        self.parameter_set = SETS[0]

    def call(self, name: str, *arguments: bytes | int, on_painted_stack: bool = False) -> Reply:
        """Make a call of harness/calls.c. At most one argument is a number."""
        buffers = [each for each in arguments if isinstance(each, bytes)]
        (number,) = [each for each in arguments if isinstance(each, int)] or [0]
        buffers += [b""] * (MAX_BUFFERS - len(buffers))
        header = REQUEST.pack(
            name.encode(),
            SETS.index(self.parameter_set),
            (number + 2**31) % 2**32 - 2**31,
            on_painted_stack,
            *map(len, buffers),
            *(isinstance(each, Secret) for each in buffers),
        )
        self._requests.write(header + b"".join(buffers))
        self._requests.flush()
        result, errors, stack_size, *secret_bytes = REPLY.unpack(self._read(REPLY.size))
        buffers = [self._read(len(each)) for each in buffers]
        return Reply(result, buffers, secret_bytes, errors, self._read(stack_size))

    def _read(self, size: int) -> bytes:
        data = self._replies.read(size)
        if len(data) < size:
            raise Died(f"exit status {self._process.wait()}\n{self.log()}")
        return data

    def log(self) -> str:
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def key_memory(self, kind: int) -> bytes:
        size = self.call("key_memory", kind).result
        return self.call("read_key", bytes(size), kind).buffers[0]

    def each_set(self) -> Iterator[ParameterSet]:
        for self.parameter_set in SETS:
            yield self.parameter_set

    def plant(self, name: str) -> None:
        self.call("plant", name.encode() + b"\0")

    def use_keccak_path(self, path: str) -> bool:
        """Whether the CPU has it."""
        return self.call("use_keccak_path", path.encode() + b"\0").result == 0


def keccak_paths(driver: Driver, target: Target) -> Iterator[str]:
    """Switches the driver to each Keccak path of its CPU in turn. QEMU's has them all."""
    if target.backend not in KECCAK_PATHS:
        yield "only"
        return
    for path in KECCAK_PATHS[target.backend]:
        if driver.use_keccak_path(path):
            yield path
        else:
            assert not target.emulated, f"QEMU lacks {path}"


@contextmanager
def start(
    target: Target, plant: str | None = None, runner: Sequence[str] | None = None
) -> Iterator[Driver]:
    """Run the harness, with a fault of harness/plants.c if one is named."""
    if runner is None:
        runner = target.runner(builds.WITH_SHA3)
    command = [*runner, str(builds.program(target, with_plants=plant is not None))]
    # LeakSanitizer needs ptrace, which QEMU lacks; and the library allocates nothing.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log, env=environment) as process,
    ):
        driver = Driver(process, log)
        driver.plant(plant or "")
        yield driver
