"""Build C programs against a backend, from the wheel's own sources and flags."""

from __future__ import annotations

import fcntl
import hashlib
import os
import platform
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import build_ffi

ROOT = build_ffi.ROOT
HOST = {"arm64": "aarch64"}.get(platform.machine(), platform.machine())
EVERY_FEATURE = "max,sve=off,pauth-impdef=on"  # QEMU's CPU with SHA3, SHA-512 and DIT.
QEMU_WITH_EVERY_FEATURE = ("qemu-aarch64", "-cpu", EVERY_FEATURE)  # On an Arm host too.
# Everything here is named by its contents, so checkouts may share it.
CACHE = Path(os.environ.get("NCCSIGN_BUILD_CACHE", ROOT / "build" / "cache")).absolute()


@contextmanager
def exclusively(name: str) -> Iterator[Path]:
    """A path in the cache, which no other process is at work on."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield CACHE / name


class NoCompiler(Exception):
    """Neither Debian nor conda-forge has it for this machine."""


@cache
def _from_conda(compiler: str, machine: str) -> str:
    """The path of conda-gcc-N or conda-clang-N, which micromamba installs on first use."""
    _, family, version = compiler.split("-")
    if debians := shutil.which(f"{machine}-linux-gnu-{family}-{version}"):
        return debians
    package, program = "clang", "clang"
    if family == "gcc":
        package = f"gcc_impl_linux-{machine.removeprefix('x86_')}"
        program = f"{machine}-conda-linux-gnu-gcc"
    with exclusively(f"{package}-{version}") as prefix:
        if not (prefix / "bin" / program).exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
            if subprocess.call([*create, "--prefix", prefix, f"{package}={version}"]):
                raise NoCompiler(f"micromamba could not install {package} {version}")
    return str(prefix / "bin" / program)


@dataclass(frozen=True)
class Target:
    backend: str
    machine: str = HOST
    compiler: str = "cc"  # Such as gcc-12 or clang; or conda-gcc-14, which is conda-forge's.
    flags: tuple[str, ...] = ()  # After the wheel's, so "-O2" overrules its "-O3".

    @property
    def emulated(self) -> bool:
        return self.machine != HOST

    def command(self) -> list[str]:
        triple, name = f"{self.machine}-linux-gnu", self.compiler
        compiler = [_from_conda(name, self.machine) if name.startswith("conda-") else name]
        if self.emulated and "clang" in name:
            compiler.append(f"--target={triple}")
        elif self.emulated and not name.startswith("conda-"):
            compiler = [f"{triple}-{'gcc' if name == 'cc' else name}"]
        flags = [*build_ffi.flags(self.backend), build_ffi.WITH_PROBES, *self.flags]
        return [*compiler, "-fPIC", *flags]

    def runner(self, cpu: str = "cortex-a72") -> list[str]:
        """What goes before a program of this target on a command line."""
        libraries = f"/usr/{self.machine}-linux-gnu"
        return [f"qemu-{self.machine}", "-cpu", cpu, "-L", libraries] if self.emulated else []


def _cached(stem: str, command: Sequence[str], inputs: bytes = b"") -> Path:
    """The compiler's output, which gets its name only when whole."""
    digest = hashlib.sha256(repr(command).encode() + inputs).hexdigest()[:16]
    with exclusively(f"{digest}-{stem}") as output:
        if not output.exists():
            subprocess.run([*command, "-o", f"{output}.partial"], cwd=ROOT, check=True)
            Path(f"{output}.partial").replace(output)
    return output


@cache
def _compile(target: Target, source: str) -> Path:
    command = target.command()
    code = subprocess.check_output([*command, "-E", "-P", source], cwd=ROOT)
    return _cached(f"{Path(source).stem}.o", [*command, "-c", source], code)


def compile_sources(target: Target, sources: Sequence[str]) -> list[Path]:
    """Object files for paths relative to ROOT, kept for as long as their code stays the same."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(partial(_compile, target), sources))


def link(target: Target, objects: Sequence[Path], flags: Sequence[str] = ()) -> Path:
    return _cached(Path(target.backend).name, [*target.command(), *map(str, objects), *flags])
