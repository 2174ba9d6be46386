"""The first release's C headers and compiler lines keep working."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

import pytest

from checks.distribution.support import run
from tools.cbuild import ROOT, Target

RELEASED = "checks/distribution/released.h"
LINES = {
    "ref": "-O3 -Icsrc -Icsrc/ref examples/sign.c "
    "csrc/{common,hash,ref,schemes/sign{,/sets}}/*.c -o sign",
    "neon": "-O3 -Icsrc -Icsrc/neon examples/sign.c "
    "csrc/{common,hash,neon,fips202x2,schemes/sign{,/sets}}/*.[cS] -o sign",
}


@pytest.mark.parametrize("target", [Target("ref"), Target("neon", "aarch64")], ids=["ref", "neon"])
def test_the_documented_line(target: Target, tmp_path: Path) -> None:
    assert f"\ncc {LINES[target.backend]}\n" in (ROOT / "docs" / "install.md").read_text("utf-8")
    for folder in ("csrc", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    run("bash", "-c", f"{target.command()[0]} {LINES[target.backend]}", cwd=tmp_path)
    assert run(*target.runner(), tmp_path / "sign") == "Signed and verified.\n"
    defined = run("nm", "--defined-only", "--just-symbols", tmp_path / "sign").split()
    assert {"nccsign_generate", "nccsign_sign_many", "nccsign_keccak_path"} <= set(defined)


def test_the_headers_declare_what_they_did() -> None:
    """A function that the headers had lost would not be declared twice."""
    command = ["gcc", "-Wredundant-decls", "-fsyntax-only", "-Icsrc", "-xc", RELEASED]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    functions = re.findall(r"\bnccsign_\w+\(", (ROOT / RELEASED).read_text("utf-8"))
    assert result.stderr.count("[-Wredundant-decls]") == len(functions) > 0
