"""Build C programs against a backend, from the wheel's own sources and flags."""

from __future__ import annotations

import hashlib
import os
import platform
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import build_ffi

ROOT = build_ffi.ROOT
HOST = {"arm64": "aarch64"}.get(platform.machine(), platform.machine())
CACHE = ROOT / "build" / "c"


@dataclass(frozen=True)
class Target:
    backend: str
    machine: str = HOST
    compiler: str = "cc"
    flags: tuple[str, ...] = ()  # After the wheel's, so "-O2" overrules its "-O3".

    @property
    def emulated(self) -> bool:
        return self.machine != HOST

    def command(self) -> list[str]:
        triple = f"{self.machine}-linux-gnu"
        if not self.emulated:
            compiler = [self.compiler]
        elif self.compiler.startswith("clang"):
            compiler = [self.compiler, f"--target={triple}"]
        else:
            compiler = [f"{triple}-{'gcc' if self.compiler == 'cc' else self.compiler}"]
        return [*compiler, "-fPIC", *build_ffi.flags(self.backend), *self.flags]

    def runner(self, cpu: str = "cortex-a72") -> list[str]:
        """What goes before a program of this target on a command line."""
        libraries = f"/usr/{self.machine}-linux-gnu"
        return [f"qemu-{self.machine}", "-cpu", cpu, "-L", libraries] if self.emulated else []


def _cached(name: str, command: Sequence[str]) -> Path:
    """The compiler's output. It gets its name only when whole, since processes share the cache."""
    output = CACHE / name
    if not output.exists():
        partial = CACHE / f"{os.urandom(4).hex()}-{name}"
        subprocess.run([*command, "-o", partial], cwd=ROOT, check=True)
        partial.replace(output)
    return output


def compile_sources(target: Target, sources: Sequence[str]) -> list[Path]:
    """Object files for paths relative to ROOT, kept for as long as their code stays the same."""
    command = target.command()

    def compile_one(source: str) -> Path:
        code = subprocess.run(
            [*command, "-E", source], cwd=ROOT, stdout=subprocess.PIPE, check=True
        )
        digest = hashlib.sha256(repr(command).encode() + code.stdout).hexdigest()[:16]
        return _cached(f"{Path(source).stem}-{digest}.o", [*command, "-c", source])

    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(compile_one, sources))


def build(target: Target, sources: Sequence[str], link_flags: Sequence[str] = ()) -> Path:
    """Link `sources` with the backend's library."""
    objects = compile_sources(target, [*sources, *build_ffi.sources(target.backend)])
    digest = hashlib.sha256(repr((objects, link_flags)).encode()).hexdigest()[:16]
    command = [*target.command(), *map(str, objects), *link_flags]
    return _cached(f"{target.backend}-{target.machine}-{digest}", command)
