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
    assert needs(firmware.library()) <= {"memcpy", "memset"}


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


def configured(folder: Path, abi: str) -> subprocess.CompletedProcess[str]:
    """Firmware that names its core as many do: not in CMAKE_C_FLAGS."""
    options = " ".join(firmware.CORE).replace("hard", abi)
    lines = "cmake_minimum_required(VERSION 3.21)", "project(firmware C)"
    adding = f"add_compile_options({options})", f'add_subdirectory("{ROOT}" nccsign)'
    (folder / "CMakeLists.txt").write_text("\n".join([*lines, *adding]))
    command = ["cmake", ".", f"-DCMAKE_TOOLCHAIN_FILE={firmware.TOOLCHAIN}", "-DCMAKE_C_FLAGS="]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_compile_options_choose_the_backend(tmp_path: Path) -> None:
    result = configured(tmp_path, "hard")
    assert result.returncode == 0 and "backend: m4" in result.stdout


def test_another_abi_is_refused_with_the_remedy(tmp_path: Path) -> None:
    result = configured(tmp_path, "softfp")
    assert result.returncode != 0 and "-mfloat-abi=hard" in result.stderr
