"""Inline assembly names what it changes, and leaves the assembler as it found it."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

import pytest

import build_ffi
from checks.assembly.support import LINUX, disassembly, llvm
from tools.cbuild import ROOT, Target, compile_sources, link

GUARD, SHA512 = "csrc/common/guard.c", "csrc/neon/sha512_armv82.c"
REGISTER = re.compile(r"\b(?:[xv]\d+|xmm\d+|[er][a-d]x|[er][sd]i|r\d+)(?=d?\b)")
REPEAT = re.compile(r"(?s)\.irp n, (\S+)\n(.*?)\.endr")


def registers(text: str) -> set[str]:
    return {re.sub(r"^e", "r", name) for name in REGISTER.findall(text)}


def statements(machine: str, source: str) -> list[tuple[set[str], set[str]]]:
    """The registers in the text of each, and those in its constraints, as clang read them."""
    command = [*Target("ref", machine, "clang").command(), "-S", "-emit-llvm", "-o-", source]
    code = subprocess.check_output(command, cwd=ROOT, text=True)
    found = []
    for escaped, constraints in re.findall(r''' asm [a-z ]*"(.*?)", "(.*?)"''', code):
        text = REPEAT.sub(
            lambda repeat: "".join(repeat[2].replace("\\n", n) for n in repeat[1].split(",")),
            escaped.replace("\\0A", "\n").replace("\\\\", "\\"),
        )
        found.append((registers(text), registers(constraints)))
    return found


@pytest.mark.parametrize(("machine", "prefix"), [("x86_64", "xmm"), ("aarch64", "v")])
def test_the_guard_clears_32_vectors_and_says_so(machine: str, prefix: str) -> None:
    used, declared = zip(*statements(machine, GUARD), strict=True)
    assert all(map(set.issubset, used, declared))
    assert set().union(*used) >= {f"{prefix}{n}" for n in range(32)}


def test_a_missing_clobber_is_found(tmp_path: Path) -> None:
    text = (ROOT / GUARD).read_text("utf-8").replace('LAST_16("xmm")', '"xmm16"')
    (planted := tmp_path / "planted.c").write_text(text)
    missing = [used - declared for used, declared in statements("x86_64", str(planted))]
    assert set().union(*missing) == {f"xmm{n}" for n in range(17, 32)}


def test_no_other_file_names_a_register_or_an_architecture() -> None:
    for name in build_ffi.files("csrc/**/*.[ch]") + build_ffi.files("csrc/**/*.inc"):
        text = (ROOT / name).read_text("utf-8")
        assert not re.search(r'"\.(arch|cpu|fpu)', text), name
        for statement in re.findall(r"(?s)__asm__.*?;", text) if name != GUARD else ():
            assert not registers(" ".join(re.findall(r'"(.*?)"', statement))), name


def test_a_barrier_follows_the_setting_of_dit_on_linux_too() -> None:
    assert re.search(r"(?i)msr\sdit, x\d+\n.*dsb\snsh\n.*isb", disassembly(LINUX["gcc"], GUARD))


def test_sha512_shares_a_unit_with_sve_code(tmp_path: Path) -> None:
    (source := tmp_path / "sve.c").write_text(
        '#include <arm_sve.h>\n#include "neon/sha512_armv82.h"\n'
        '__attribute__((visibility("default"))) uint64_t both(uint64_t *v, const uint8_t *in) {\n'
        "    sha512_blocks_armv82(v, in, 1);\n"
        "    return svaddv(svptrue_b64(), svld1(svptrue_b64(), v));\n}\n"
    )
    target = Target("neon", "aarch64", "gcc", ("-flto", "-march=armv8.2-a+sve"))
    library = link(target, compile_sources(target, [SHA512, str(source)]), ["-shared"])
    listing = llvm("objdump", "--disassemble", library)
    assert "sha512h2" in listing and "uaddv" in listing
