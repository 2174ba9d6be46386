"""What the library holds and needs, from its listing."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from checks.m4 import plants
from tools.cbuild import ROOT
from tools.m4_cost import firmware

# The instructions, under any condition. The helpers for wider numbers show as undefined symbols.
DIVISION = re.compile(r":\t(?:[su]|v)div")


def run(tool: str, *arguments: str | Path) -> str:
    return subprocess.check_output([f"arm-none-eabi-{tool}", *arguments], text=True)


def symbols(path: Path, *kinds: str) -> set[str]:
    return set(run("nm", "--just-symbols", *kinds, path).split())


def needs(path: Path) -> set[str]:
    return symbols(path, "--undefined-only") - symbols(path, "--defined-only")


def divides(path: Path) -> bool:
    return bool(DIVISION.search(run("objdump", "-d", "--no-show-raw-insn", path)))


def test_it_never_divides_and_needs_no_heap_or_system() -> None:
    assert not divides(firmware.library())
    assert needs(firmware.library()) <= {"memcpy", "memmove", "memset", "memcmp"}


def test_a_planted_division_is_found(tmp_path: Path) -> None:
    planted = tmp_path / "plants.o"
    subprocess.run([*firmware.COMPILER, "-c", *plants.SOURCES, "-o", planted], cwd=ROOT, check=True)
    assert divides(planted)
    assert "__aeabi_uldivmod" in needs(planted)


def test_it_has_only_its_own_names_and_no_static_data() -> None:
    names = symbols(firmware.library(), "--defined-only", "--extern-only")
    assert names and all(name.startswith("nccsign_") for name in names)
    _, data, bss, *_ = run("size", "--totals", firmware.library()).splitlines()[-1].split()
    assert data == bss == "0"
