"""Building programs for the Cortex-M4."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tools.cbuild import ROOT, exclusively
from tools.m4_cost.calls import KEMS, identifier

CORE = ("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16")
WARNINGS = ("-Wall", "-Wextra", "-Werror")
COMPILER = (
    *("arm-none-eabi-gcc", *CORE, "-std=c11", "-O2", *WARNINGS),
    *("-ffunction-sections", "-fdata-sections", "-iquotecsrc/m4", "-iquotecsrc"),
)
LINKER = ("-nostartfiles", "-Wl,--gc-sections")
TOOLCHAIN = ROOT / "cmake" / "cortex-m4.cmake"


def link(sources: Sequence[str | Path], keep: Sequence[str], flags: Sequence[str] = ()) -> Path:
    """An ELF of what the symbols `keep` need. Sources may be relative to ROOT, or be archives."""
    roots = [f"-Wl,--entry={keep[0]}", *(f"-Wl,--require-defined={name}" for name in keep)]
    command = [*COMPILER, *flags, *map(str, sources), *LINKER, *roots]
    digest = hashlib.sha256(repr(command).encode())
    for source in map(Path, sources):
        if source.suffix == ".a":
            digest.update(source.read_bytes())
        else:
            digest.update(subprocess.check_output([*COMPILER, *flags, "-E", source], cwd=ROOT))
    with exclusively(f"{digest.hexdigest()[:16]}-m4.elf") as output:
        if not output.exists():
            subprocess.run([*command, "-o", f"{output}.partial"], cwd=ROOT, check=True)
            Path(f"{output}.partial").replace(output)
    return output


@cache
def library(*options: str) -> Path:
    """libnccsign.a, as a user builds it with these options of CMake's."""
    name = hashlib.sha256(repr((ROOT, shutil.which(COMPILER[0]), options)).encode()).hexdigest()
    folder = ROOT / "build" / "m4-libraries" / name[:16]
    environment = os.environ | {"CFLAGS": " ".join(WARNINGS)}  # In place of the host's.
    configure = [f"-S{ROOT}", f"-B{folder}", f"-DCMAKE_TOOLCHAIN_FILE={TOOLCHAIN}", *options]
    with exclusively(f"m4-{folder.name}"):
        for step in configure, ["--build", str(folder)]:
            subprocess.run(["cmake", *step], env=environment, check=True, stdout=subprocess.DEVNULL)
    return folder / "libnccsign.a"


def operations(set_name: str) -> tuple[str, ...]:
    return "keygen", *(("encapsulate", "decapsulate") if set_name in KEMS else ("sign", "verify"))


def _with_library(
    set_name: str,
    keep: Sequence[str],
    sources: Sequence[str] = (),
    flags: Sequence[str] = (),
    options: Sequence[str] = (),
) -> Path:
    harness = "tools/m4_cost/nist.c", "tools/m4_cost/randombytes.c"
    folders = f"-Icsrc/nist/{identifier(set_name)}", "-Itools/m4_cost"
    return link([*harness, *sources, library(*options)], keep, [*folders, *flags])


def nist(set_name: str, only: Sequence[str] = ()) -> Path:
    """NIST's functions for a set's operations, and nothing else: what is measured."""
    return _with_library(set_name, [f"nist_{each}" for each in only or operations(set_name)])


def whole_set(
    set_name: str,
    sources: Sequence[str] = (),
    flags: Sequence[str] = (),
    entry: str = "",
    options: Sequence[str] = (),
) -> Path:
    """Those, and the set's one-shot calls. The options are the library's."""
    keep = [entry or "from_randombytes", "from_randombytes"]
    keep += [f"nist_{each}" for each in operations(set_name)]
    names = ["keypair", *operations(set_name)[1:]]
    if set_name not in KEMS:
        names += [f"{name}_{part}" for name in names[1:] for part in ("begin", "end")]
        keep.append("nccsign_message_add")
    keep += [f"nccsign_{identifier(set_name)}_{name}" for name in names]
    return _with_library(set_name, keep, sources, flags, options)
