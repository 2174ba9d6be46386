"""A short run of each target finds nothing, and finds every fault that faulty.c plants."""

import subprocess
from functools import cache
from pathlib import Path

import pytest

from checks.fuzz import targets

fuzzer = cache(targets.fuzzer)
FAULTS = [
    ("verify", "uncounted-hints", "failed: verify(library, key, signature, message) == expected"),
    ("verify", "read-past-signature", "AddressSanitizer: heap-buffer-overflow"),
    ("verify", "wrong-commitment", "failed: equal(commitment("),
    ("load_public", "unchecked-t1", "failed: status == expected"),
    ("load_private", "weak-key-accepted", "failed: status == expected"),
    ("load_private", "signed-overflow", "runtime error: signed integer overflow"),
]


def run(target: str, table: str, corpus: Path, runs: int) -> subprocess.CompletedProcess[str]:
    targets.seed(target, corpus)
    command = targets.command(fuzzer(target, table), corpus, "-seed=1", f"-runs={runs}")
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("target", targets.TARGETS)
def test_the_backends_agree(target: str, tmp_path: Path) -> None:
    result = run(target, "vector", tmp_path / target, 300)
    assert result.returncode == 0, result.stderr
    assert "Done 300 runs" in result.stderr


@pytest.mark.parametrize(("target", "fault", "report"), FAULTS, ids=[each[1] for each in FAULTS])
def test_a_planted_fault_is_found(
    target: str, fault: str, report: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("FAULT", fault)
    result = run(target, "faulty", tmp_path / target, 100_000)
    assert result.returncode != 0
    assert "INITED" in result.stderr  # The seeds passed: a mutation found it.
    assert report in result.stderr


def test_the_replay_on_neon_finds_a_planted_fault(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    targets.seed("load_public", tmp_path)
    (tmp_path / "t1-all-ones").write_bytes(b"\x00\x00\xff")
    assert targets.replay_on_neon("load_public", tmp_path, "faulty").returncode == 0
    monkeypatch.setenv("FAULT", "unchecked-t1")
    result = targets.replay_on_neon("load_public", tmp_path, "faulty")
    assert result.returncode != 0
    assert "failed: status == expected" in result.stderr.partition("t1-all-ones")[2]
