"""No branch or address depends on a state. Valgrind cannot run the SHA3 or SHA-512 instructions."""

from __future__ import annotations

from itertools import product
from pathlib import Path

import pytest

from checks.assembly.flow import Level, findings
from checks.assembly.support import LINUX, MACOS, MACOS_SOURCES, SOURCES, disassembly
from tools.cbuild import ROOT, Target

ONE = {"x0": Level.PUBLIC}
TWO = ONE | {"x1": Level.PUBLIC}
THREE = TWO | {"x2": Level.PUBLIC}
ARGUMENTS = {
    "explicit": ONE,
    "deferred": ONE,
    "hybrid": THREE | {"x1": Level.TO_PUBLIC},
    "neon_x2": TWO,
    "sha3": ONE,
    "sha3_x2": TWO,
}
BRANCH, ADDRESS = "a secret branch", "a secret address"


@pytest.mark.parametrize(
    ("source", "system"), [*product(SOURCES, LINUX), *product(MACOS_SOURCES, ["macos"])]
)
def test_keccak(source: str, system: str) -> None:
    target = LINUX.get(system, MACOS)
    assert findings(disassembly(target, source), ARGUMENTS[Path(source).stem]) == set()


@pytest.mark.parametrize("compiler", ["gcc", "clang", "conda-gcc-14", "conda-gcc-15"])
def test_sha512(compiler: str) -> None:
    listing = disassembly(Target("neon", "aarch64", compiler), "csrc/neon/sha512_armv82.c")
    assert listing.count("sha512h2") == 40
    assert findings(listing, THREE) == set()
    assert {each.partition(":")[0] for each in findings(listing, TWO)} >= {BRANCH}


# Each goes at the top of the loop, where x5 and v5 hold words of the states. No kernel uses x18.
@pytest.mark.parametrize(
    ("kernel", "fault", "finding"),
    [
        ("explicit", "tbz x5, #0, 1f; nop; 1:", BRANCH),
        ("deferred", "cmp x5, #0; b.eq 1f; nop; 1:", BRANCH),
        ("deferred", "and x18, x5, #8; ldr x18, [sp, x18]", ADDRESS),
        ("deferred", "udiv x18, x5, x6", "an instruction of unknown timing"),
        ("deferred", "str x5, [sp, #24]; ldr x18, [sp, #24]; cbz x18, 1f; 1:", BRANCH),
        ("deferred", "str w5, [sp, #12]", ADDRESS),  # Half of the pointer that the tail stores to.
        ("deferred", "str x5, [sp, #120]", BRANCH),  # The return address.
        ("hybrid", "ldr x18, [sp]; str q5, [x18]", "a store to public memory"),
        ("hybrid", "ldr x18, [sp, #8]; ldr x18, [x18]; ldr x18, [x18]", ADDRESS),
        ("neon_x2", "fmov x18, d5; add x1, x1, x18", ADDRESS),
        ("sha3", "mov x18, v5.d[1]; cbz x18, 1f; nop; 1:", BRANCH),
        ("sha3_x2", "ldr x18, [x1]; fmov x1, d5", ADDRESS),
    ],
)
def test_a_planted_fault_is_found(kernel: str, fault: str, finding: str, tmp_path: Path) -> None:
    text = (ROOT / "csrc" / "fips202x2" / f"{kernel}.S").read_text("utf-8")
    (planted := tmp_path / "planted.S").write_text(text.replace("(loop):", f"(loop): {fault}"))
    found = findings(disassembly(LINUX["gcc"], str(planted)), ARGUMENTS[kernel])
    assert finding in {each.partition(":")[0] for each in found}


def test_a_secret_that_arrives_only_in_a_later_turn_is_found() -> None:
    listing = "0: mov x1, #0\n4: ldr x2, [x0, x1]\n8: mov x1, x2\nc: cbnz x0, 0x4\n10: ret\n"
    assert findings(listing, ONE) == {f"{ADDRESS}: ldr x2, [x0, x1]"}
