"""Each kernel is right, keeps its caller's registers, unwinds, and weakens no protection."""

from __future__ import annotations

import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pytest

from checks.assembly.flow import parse
from checks.assembly.support import LINUX, MACOS, MACOS_SOURCES, SOURCES, disassembly, llvm
from tools.cbuild import ROOT, Target, compile_sources, link

each_linux_build = pytest.mark.parametrize("target", LINUX.values(), ids=list(LINUX))


def complaints(target: Target, sources: Sequence[str]) -> set[str]:
    objects = compile_sources(LINUX["gcc"], ["checks/assembly/caller.c"])
    program = link(LINUX["gcc"], objects + compile_sources(target, sources), ["-static"])
    command = ["qemu-aarch64", "-cpu", "max", str(program)]
    *lines, last = subprocess.check_output(command, text=True, timeout=60).splitlines()
    assert last == f"{len(SOURCES)} kernels"
    return set(lines)


def test_the_committed_assembly_is_current() -> None:
    subprocess.run([sys.executable, "-m", "tools.keccak", "--check"], cwd=ROOT, check=True)


@each_linux_build
def test_answers_registers_and_unwinding(target: Target) -> None:
    assert complaints(target, SOURCES) == set()


@pytest.mark.parametrize(
    ("kernel", "sound", "faulty", "complaint"),
    [
        ("explicit", "0x8000000080008008", "0x8000000080008009", "answer"),
        ("deferred", "(loop):", "(loop): mov x18, x5", "registers"),
        ("hybrid", "ldp x27, x28, [sp", "ldp x28, x27, [sp", "registers"),
        ("neon_x2", "ldp d14, d15, [sp", "ldp d14, d0, [sp", "registers"),
        ("deferred", ".cfi_offset x30,", ".cfi_offset x30, -8 +", "unwinding"),
        ("hybrid", ".cfi_offset x21", "//", "unwinding"),
        ("sha3", ".cfi_offset d9", "//", "unwinding"),
    ],
)
def test_a_planted_fault_is_found(
    kernel: str, sound: str, faulty: str, complaint: str, tmp_path: Path
) -> None:
    source = f"csrc/fips202x2/{kernel}.S"
    text = (ROOT / source).read_text("utf-8").replace(sound, faulty)
    (planted := tmp_path / "planted.S").write_text(text)
    sources = [str(planted) if each == source else each for each in SOURCES]
    assert complaints(LINUX["gcc"], sources) == {f"{kernel}: {complaint}"}


@each_linux_build
def test_a_library_keeps_its_protections(target: Target) -> None:
    library = link(target, compile_sources(target, SOURCES), ["-shared", "-nostdlib"])
    report = llvm("readelf", "--program-headers", "--notes", "--dynamic", "--dyn-syms", library)
    assert re.search(r"GNU_STACK .* RW  0x", report)
    assert re.search(r"feature: BTI, PAC" if target.flags else r"feature: BTI, GCS", report)
    assert "TEXTREL" not in report and "keccak" not in report


@pytest.mark.parametrize("source", MACOS_SOURCES)
def test_macos_gets_the_same_code_and_can_unwind_it(source: str) -> None:
    linux, macos = (list(parse(disassembly(t, source)).values()) for t in (LINUX["gcc"], MACOS))
    assert linux[0] == ("bti", "c") and macos == linux

    (code,) = compile_sources(MACOS, [source])
    assert re.search(r"private external _nccsign_keccak_permute_", llvm("nm", "-m", code))
    saved = re.findall(r"DW_CFA_offset\w*: (\w+)", llvm("dwarfdump", "--eh-frame", code))
    assert len(saved) == (ROOT / source).read_text("utf-8").count(".cfi_offset") > 0


@pytest.mark.parametrize("source", SOURCES)
def test_macos_keeps_x18_and_x29(source: str) -> None:
    reserved = re.compile(r"\b[xw](18|29)\b")
    assert not reserved.search(disassembly(MACOS, source))
    assert bool(reserved.search(disassembly(LINUX["gcc"], source))) != (source in MACOS_SOURCES)


def test_the_linker_can_drop_each_kernel() -> None:
    """Even from one object that holds them all, as in an amalgamated or partly linked build."""
    target, kept = LINUX["gcc"], "nccsign_keccak_permute_sha3"
    merged = link(target, compile_sources(target, SOURCES), ["-r", "-nostdlib"])
    program = link(target, [merged], ["-nostdlib", "-static", f"-Wl,--gc-sections,-e,{kept}"])
    assert re.findall(r"\w*keccak\w*", llvm("nm", "--just-symbol-name", program)) == [kept]
    assert re.search(r"\.rodata +448\b", llvm("size", "-A", program))  # One table.
