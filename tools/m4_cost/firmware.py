"""Building programs for the Cortex-M4."""

from __future__ import annotations

import hashlib
import subprocess
from collections.abc import Sequence
from pathlib import Path

from tools.cbuild import ROOT, exclusively

CORE = ("-mcpu=cortex-m4", "-mthumb", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16")
COMPILER = (
    *("arm-none-eabi-gcc", *CORE, "-std=c11", "-O2", "-Wall", "-Wextra", "-Werror"),
    *("-ffunction-sections", "-fdata-sections", "-iquotecsrc/m4", "-iquotecsrc"),
)
LINKER = ("-nostartfiles", "-Wl,--gc-sections")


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
