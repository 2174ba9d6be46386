"""The builds that are checked, and the commands that run them."""

from __future__ import annotations

import fcntl
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import build_ffi
from tools import cbuild
from tools.cbuild import HOST, ROOT, Target

VECTOR_BACKENDS = {"x86_64": "avx2", "aarch64": "neon"}
MACHINES = tuple(dict.fromkeys([HOST, "aarch64"]))
WITH_SHA3 = "max,pauth-impdef=on"

PLANTS = "checks/harness/plants.c"
HARNESS = [source for source in build_ffi.files("checks/harness/*.c") if source != PLANTS]
WRAPPED = ["keccak_permute", "keccak_masks_at_once", "nccsign_wipe", "wipe_stack"]

ANNOTATIONS = "-DNCCSIGN_VALGRIND"
# Only -O3 ships, so only it is also built without Valgrind's annotations.
LEVELS = [("-O2", ANNOTATIONS), ("-O3",), ("-Os", ANNOTATIONS)]
ALL = [
    Target(backend, machine, compiler, flags)
    for machine in MACHINES
    for backend, compiler, flags in product(
        ["ref", VECTOR_BACKENDS[machine]], ["gcc", "clang"], LEVELS
    )
]
WHEELS = [target for target in ALL if (target.compiler, *target.flags) == ("gcc", "-O3")]


def annotated(target: Target) -> Target:
    return replace(target, flags=(target.flags[0], ANNOTATIONS))


def label(value: object) -> str | None:
    """A test's name for a build."""
    if not isinstance(value, Target):
        return None
    return f"{value.machine}-{value.backend}-{value.compiler}{value.flags[0]}"


def is_sanitized(target: Target) -> bool:
    return any(flag.startswith("-fsanitize=") for flag in target.flags)


@contextmanager
def _one_process_at_a_time(name: str) -> Iterator[None]:
    cbuild.CACHE.mkdir(parents=True, exist_ok=True)
    with (cbuild.CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@cache
def program(target: Target, with_plants: bool = False) -> Path:
    """The harness. Linked statically, it starts far sooner under Valgrind; ASan forbids that."""
    link = ["-pthread"] if is_sanitized(target) else ["-pthread", "-static"]
    if with_plants:
        link += [f"-Wl,--wrap={function}" for function in WRAPPED]
    with _one_process_at_a_time(f"{label(target)}"):
        return cbuild.build(target, [*HARNESS, PLANTS] if with_plants else HARNESS, link)


def disassembly(machine: str, *files: Path) -> str:
    command = [f"{machine}-linux-gnu-objdump", "--disassemble", "--reloc", "--no-show-raw-insn"]
    return subprocess.check_output([*command, *files], text=True)


@_one_process_at_a_time("arm-valgrind")
def _arm_valgrind() -> Path:
    """The tools of Debian's arm64 Valgrind, which cannot be installed beside the host's."""
    root = ROOT / "build" / "arm-valgrind"
    tools = root / "usr/libexec/valgrind"
    if not tools.exists():
        for folder in ("lists/partial", "sources"):
            (root / folder).mkdir(parents=True, exist_ok=True)
        # Other repositories may lack arm64. An older system has sources.list, which apt finds.
        for sources in Path("/etc/apt/sources.list.d").glob("debian.sources"):
            shutil.copy(sources, root / "sources")
        options = {
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "Dir::State": root,
            "Dir::State::status": "/dev/null",
            "Dir::Cache": root,
            "Dir::Etc::SourceParts": root / "sources",
        }
        apt = ["apt-get", "-qq", *(f"-o{name}={value}" for name, value in options.items())]
        subprocess.run([*apt, "update"], check=True)
        subprocess.run([*apt, "download", "valgrind"], cwd=root, check=True)
        subprocess.run(["dpkg", "-x", *root.glob("valgrind_*.deb"), root], check=True)
    return tools


def valgrind(target: Target) -> list[str]:
    """What goes before a program on a command line, to run it under Memcheck."""
    options = ["--quiet", "--error-limit=no", "--vgdb=no", "--max-stackframe=131072"]
    if not target.emulated:
        return ["valgrind", *options]
    # The launcher would only exec the tool, which QEMU cannot follow; the tool insists on a name.
    tools = _arm_valgrind()
    environment = ["env", f"VALGRIND_LIB={tools}", "VALGRIND_LAUNCHER=valgrind"]
    return [*environment, *target.runner(), str(tools / "memcheck-arm64-linux"), *options]
