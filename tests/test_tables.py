"""The table generator: its output is what is committed, and its overflow proof can fail."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.tables.sign import RINGS, growth

ROOT = Path(__file__).resolve().parents[1]


def check_tables(root):
    command = [sys.executable, "-m", "tools.tables", "--check"]
    return subprocess.run(command, cwd=root, capture_output=True, text=True)


def test_the_committed_tables_are_current():
    result = check_tables(ROOT)
    assert result.returncode == 0, result.stderr


def test_the_check_names_changed_missing_and_stray_tables(tmp_path):
    for folder in ("tools", "csrc"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    tables = tmp_path / "csrc/schemes/sign/tables"
    changed = tables / "neon_3.h"
    changed.write_text(changed.read_text().replace("7", "8"))
    (tables / "ref_1.h").rename(tables / "stray.h")
    result = check_tables(tmp_path)
    assert result.returncode == 1
    assert "out of date: neon_3.h, ref_1.h, stray.h;" in result.stderr
    assert not (tables / "ref_1.h").exists()


def test_the_bounds_of_ref_fail_without_the_inverses_reduction():
    with pytest.raises(OverflowError, match="overflows 32 bits"):
        growth.Growth(RINGS[0], None).prove()


def test_the_bounds_of_ref_fail_when_outputs_pass_the_contract(monkeypatch):
    monkeypatch.setattr(growth, "NTT_BOUND", 2)
    with pytest.raises(OverflowError, match="outputs could reach"):
        growth.Growth(RINGS[0], 5).prove()
