"""The committed files are what their generators write."""

from __future__ import annotations

import subprocess
import sys

from build_ffi import ROOT


def test_the_committed_assembly_is_current() -> None:
    command = [sys.executable, "-m", "tools.m4", "--check"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
