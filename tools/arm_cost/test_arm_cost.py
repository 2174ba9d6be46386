"""Tests that need the cross compiler, QEMU and LLVM: `pytest tools/arm_cost`."""

from __future__ import annotations

import json
import re
from pathlib import Path

import pytest

from tools import cbuild
from tools.arm_cost import budget, floor, model
from tools.arm_cost.__main__ import main
from tools.arm_cost.cost import Work
from tools.arm_cost.peers import PEERS, peer_cost, peers_of
from tools.arm_cost.program import run_tool
from tools.arm_cost.regions import PATHS, plan, program
from tools.arm_cost.trace import traced
from tools.driver import build
from tools.driver.process import start

CHAIN = """
    .globl chain  // Runs x0 dependent additions.
chain:
    add x1, x1, x1
    add x1, x1, x1
    subs x0, x0, #2
    b.ne chain
    ret
"""
REGION = "neon/NCC-Sign-1/ntt"
FILTERS = ["--set", "NCC-Sign-1", "--operation", "ntt", "--core", "cortex-a72"]


def test_costs_are_weighted_sums_and_modelled_once(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    (source := tmp_path / "chain.S").write_text(CHAIN, encoding="utf-8")
    with traced(
        build.link(cbuild.Target("ref", "aarch64"), [str(source), "csrc/common/cpu.c"])
    ) as (driver, traces):
        for additions in (1000, 3000, 1000):
            driver.call("chain", additions)
    monkeypatch.setattr(cbuild, "CACHE", tmp_path)
    work = Work(zip((1, 0.5, 2), traces, strict=True))
    assert work.instructions()["chain"] == 2001 + 0.5 * 6001 + 2 * 2001
    cycles = work.cycles("cortex-a72")
    assert 4500 <= cycles["chain"] < 9000  # Additions take a cycle, beside the loop's own.

    def only_the_version(*arguments: str, stdin: str = "") -> str:
        assert not stdin
        return run_tool(*arguments)

    monkeypatch.setattr(model, "run_tool", only_the_version)
    assert work.cycles("cortex-a72") == cycles
    with pytest.raises(AssertionError):
        work.cycles("cortex-a55")


@pytest.mark.parametrize(
    ("asked", "recorded"),
    [
        ("paper-neon/NCC-Sign-3/load+sign", "paper-neon/NCC-Sign-3/sign"),
        ("nccsign-a836e06/NCC-Sign-1/load+verify_many", "nccsign-a836e06/NCC-Sign-1/load+verify"),
        ("nccsign-a836e06/NCC-Sign-1/raw+sign", "nccsign-a836e06/NCC-Sign-1/load+sign"),
        ("authors-neon/NTRU+768/raw+decapsulate", "authors-neon/NTRU+768/decapsulate"),
        ("mldsa-native/NCC-Sign-5p/verify", "mldsa-native/ML-DSA-87/verify"),
        ("paper-neon/NCC-Sign-5p/ntt", ""),
    ],
)
def test_a_peer_is_compared_on_the_same_job(asked: str, recorded: str) -> None:
    assert peer_cost(*asked.split("/")) == PEERS.get(recorded)


def test_the_goals_refer_to_the_best_peer() -> None:
    sets = ["NCC-Sign-5", "NTRU+864", "sntrup653", "ntruhrss701", "ntruhps2048509"]
    best = ["nccsign-a836e06", "authors-neon", "assembled-neon", "toeplitz-neon", "toom-neon"]
    assert [peers_of(name)[0] for name in sets] == best


@pytest.mark.parametrize("cpu", ["cortex-a72", "neoverse-n1"])  # QEMU 7 lacks the others.
def test_each_core_is_modelled_on_the_path_that_it_gets(cpu: str) -> None:
    built = program(plan("neon", "NCC-Sign-1", ["ntt"], [cpu], "gcc-12")[0])
    with start(built, ["qemu-aarch64", "-cpu", cpu]) as driver:
        assert driver.keccak_paths()[0] == PATHS[cpu]


@pytest.mark.parametrize("figure", ["instructions on scalar", "cycles on cortex-a72"])
def test_check_fails_just_past_three_percent(
    figure: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(budget, "COMMITTED", committed := tmp_path / "committed.json")
    committed.write_text('{"other": {}}', encoding="utf-8")
    with pytest.raises(SystemExit, match="no figure is committed"):
        main([*FILTERS, "--check"])

    main([*FILTERS, "--update"])
    figures = json.loads(committed.read_bytes())
    assert figures.keys() == {"other", REGION}

    def check_after_a_rise(ratio: float) -> None:
        before = figures[REGION] | {figure: int(figures[REGION][figure] / ratio)}
        committed.write_text(json.dumps({REGION: before}), encoding="utf-8")
        main([*FILTERS, "--check"])

    check_after_a_rise(1.029)
    with pytest.raises(SystemExit, match=rf"{figure}, 3\.1% above"):
        check_after_a_rise(1.031)


def test_the_floor_counts_what_the_format_fixes(tmp_path: Path) -> None:
    filters = ["--set", "NCC-Sign-1", "--operation", "verify", "--core", "cortex-a72"]
    main([*filters, "--json", str(results := tmp_path / "costs.json")])
    costs = json.loads(results.read_bytes())
    ((region, cost),) = costs.items()
    counts, kernel = dict(cost["paths"]["scalar"]["census"]), floor.PERMUTATION + "explicit"
    # One for mu, and six for the 64 + 720 bytes of the commitment. A few challenges take two.
    assert 8 <= counts.pop(kernel) < 8.5
    # This core starts a multiplication every cycle, or every other if it has four lanes of 32 bits.
    products = sum(n * (1 if re.match(r"s\w+l2? ", form) else 2) for form, n in counts.items())
    least = floor.floors(costs, "cortex-a72", "scalar")[region]
    assert least == pytest.approx(cost["profile"]["cortex-a72"][kernel] + products, rel=0.02)
    assert least < cost["cortex-a72"]
