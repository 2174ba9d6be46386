"""Tests that need the cross compiler, QEMU and LLVM: `pytest tools/arm_cost`."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path

import pytest

from tools import cbuild
from tools.arm_cost import budget
from tools.arm_cost.__main__ import main
from tools.arm_cost.cost import in_sequence, measure
from tools.arm_cost.program import disassemble
from tools.arm_cost.regions import COMPILER
from tools.arm_cost.tables import peer_of

# Ten regions. Region k calls `chain`, which runs 1000 k dependent additions.
PROGRAM = """
    .globl _start
_start:
    mov x19, #0
1:  add x19, x19, #1000
    bl armcost_begin
    mov x0, x19
    bl chain
    bl armcost_end
    mov x0, #10000
    subs x0, x0, x19
    b.ne 1b
    mov x8, #93
    svc #0
chain:
    add x1, x1, x1
    add x1, x1, x1
    subs x0, x0, #2
    b.ne chain
    ret
armcost_begin:
    ret
armcost_end:
    ret
"""
REGION = "neon/NCC-Sign-1/ntt"
FILTERS = ["--backend", "neon", "--set", "NCC-Sign-1", "--operation", "ntt"]


def test_costs_are_means_over_every_run(tmp_path: Path) -> None:
    source, program = tmp_path / "chain.s", tmp_path / "chain"
    source.write_text(PROGRAM, encoding="utf-8")
    compiler = cbuild.Target("ref", "aarch64", COMPILER).command()[0]
    subprocess.run([compiler, "-static", "-nostdlib", source, "-o", program], check=True)
    costs = measure([str(program)], disassemble(program), b"", ["chain"] * 10, ["cortex-a72"])
    cost = costs["chain"]
    assert cost["functions"] == {"chain": 11_001, "_start": 3}
    assert (cost["runs"], cost["instructions"]) == (10, 11_004)
    assert 5500 <= cost["cortex-a72"] < 11_004  # Additions take a cycle, beside the loop's own.


def test_costs_in_sequence_add_up() -> None:
    load = {"runs": 1, "instructions": 10, "functions": {"a": 4, "b": 6}}
    sign = {"runs": 33, "instructions": 5, "functions": {"a": 5}}
    assert in_sequence(load, sign) == {
        "runs": 33,
        "instructions": 15,
        "functions": {"a": 9, "b": 6},
    }


@pytest.mark.parametrize(
    ("region", "peer"),
    [
        ("neon/NCC-Sign-3/load+sign", "paper-neon/NCC-Sign-3/sign"),
        ("neon/NCC-Sign-5p/verify", "authors-portable/NCC-Sign-5p/verify"),
        ("neon/NCC-Sign-5p/ntt", None),
        ("ref/NCC-Sign-5/keygen", "kpqclean/NCC-Sign-5/keygen"),
    ],
)
def test_peers(region: str, peer: str | None) -> None:
    assert peer_of(region) == peer


def test_check_fails_just_past_three_percent(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    committed, results = tmp_path / "instructions.json", tmp_path / "arm-cost.json"
    monkeypatch.setattr(budget, "COMMITTED", committed)
    committed.write_text('{"other": 1}', encoding="utf-8")
    with pytest.raises(SystemExit, match="no count is committed"):
        main([*FILTERS, "--check"])

    main([*FILTERS, "--update", "--json", str(results)])
    count = json.loads(results.read_bytes())[REGION]["instructions"]
    assert json.loads(committed.read_bytes()) == {"other": 1, REGION: count}

    committed.write_text(json.dumps({REGION: int(count / 1.029)}), encoding="utf-8")
    main([*FILTERS, "--check"])
    committed.write_text(json.dumps({REGION: int(count / 1.031)}), encoding="utf-8")
    with pytest.raises(SystemExit, match=r"3\.1% above"):
        main([*FILTERS, "--check"])
