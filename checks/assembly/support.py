"""The generated kernels as object files, for each system."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

from tools.cbuild import ROOT, Target, compile_sources

SOURCES = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("csrc/fips202x2/*.S"))
PROTECTED = ("-mbranch-protection=standard",)  # As Debian 13 and Fedora build everything.
LINUX = {
    "gcc": Target("neon", "aarch64", "gcc"),
    "gcc-protected": Target("neon", "aarch64", "gcc", PROTECTED),
    "clang-protected": Target("neon", "aarch64", "clang", PROTECTED),
}
MACOS = Target("neon", "aarch64", "clang", ("--target=arm64-apple-macos11",))
MACOS_SOURCES = [f"csrc/fips202x2/{name}.S" for name in ("neon_x2", "sha3", "sha3_x2")]


def llvm(tool: str, *arguments: str | Path) -> str:
    """LLVM's tools read both ELF and Mach-O, on any machine."""
    return subprocess.check_output([f"llvm-{tool}-22", *arguments], text=True)


def disassembly(target: Target, source: str) -> str:
    (code,) = compile_sources(target, [source])
    listing = llvm("objdump", "--disassemble", "--no-show-raw-insn", code)
    return re.sub(r"\.(2d|16b)\b", "", listing)  # Each system puts the lanes' shape elsewhere.
