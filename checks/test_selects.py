"""RISC-V has no conditional move, so a compiler that sees a choice between two values branches.

Valgrind on the other machines cannot notice that. Here each kernel must branch only to loop.
"""

from __future__ import annotations

import re
import shutil
from pathlib import Path

import pytest

import build_ffi
from checks.distribution.support import ZIG, run

KERNELS = ["power2round", "decompose", "reaches", "make_hints", "pointwise"]
HEADERS = ["riscv-linux-musl", "riscv64-linux-musl", "generic-musl"]


def branches(root: Path, source: str) -> dict[str, int]:
    includes = [f"-isystem{ZIG}/lib/libc/include/{folder}" for folder in HEADERS]
    compiler = ["clang", "--target=riscv64-linux-musl", "-nostdlibinc", *includes]
    assembly = run(*compiler, *build_ffi.flags("ref"), "-S", "-o-", source, cwd=root)
    functions = dict(re.findall(r"^(\w+):(.*?)^\.Lfunc_end", assembly, re.DOTALL | re.MULTILINE))
    return {name: len(re.findall(r"\tb(eq|ne|lt|le|gt|ge)", functions[name])) for name in KERNELS}


@pytest.mark.parametrize("source", build_ffi.files("csrc/schemes/sign/sets/*.c"))
def test_ref_has_only_its_loop_branches(source: str) -> None:
    assert branches(build_ffi.ROOT, source) == dict.fromkeys(KERNELS, 1)


def test_a_planted_choice_is_found(tmp_path: Path) -> None:
    header = shutil.copytree(build_ffi.ROOT / "csrc", tmp_path / "csrc") / "ref/sign/modular.h"
    header.write_text(header.read_text().replace("OPAQUE(shift);", ""))
    assert branches(tmp_path, "csrc/schemes/sign/sets/sign1.c")["decompose"] > 1
