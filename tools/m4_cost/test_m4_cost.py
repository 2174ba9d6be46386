"""The model, on code whose cost is known, and the gate."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path

import pytest

from tools.m4_cost import __main__ as command
from tools.m4_cost import firmware, measure
from tools.m4_cost.calls import KEMS, SIGNATURES
from tools.m4_cost.machine import Fault
from tools.m4_cost.meter import Cost, Meter

RETURN = 3  # The cycles of bx lr.


def assembled(folder: Path, lines: str) -> Meter:
    source = folder / "f.S"
    start = ".syntax unified; .thumb; .p2align 2; .global f; .type f, %function; f:"
    source.write_text(f"{start} {lines}; bx lr\n")
    return Meter(firmware.link([source], ["f"]))


# The cycles are those of the Cortex-M4's Technical Reference Manual.
@pytest.mark.parametrize(
    ("lines", "cycles", "stack"),
    [
        ("smlal r1, r2, r3, r3; eor.w r1, r2, r3, ror #7", 2, 0),
        ("ldr.w r1, [r0]; add.w r1, r1, r1", 3, 0),
        ("ldr.w r1, [r0]; ldr.w r2, [r0, #4]; ldr.w r3, [r0, #8]", 4, 0),
        ("ldr.w r1, [r0]; ldr.w r2, [r0, r1]", 4, 0),
        ("push.w {r4-r11}; pop.w {r4-r11}", 18, 32),
        ("vpush {d8-d9}; sub.w sp, #400; add.w sp, #400; mov.w r1, #0; vpop {d8-d9}", 13, 416),
        ("mov.w r1, #10; 1: subs.w r1, #1; bne.w 1b", 1 + 10 * 2 + 9, 0),
    ],
)
def test_known_costs(tmp_path: Path, lines: str, cycles: int, stack: int) -> None:
    meter = assembled(tmp_path, lines)
    meter.call("f", meter.put(16))
    assert (meter.cost.cycles, meter.cost.stack) == (cycles + RETURN, stack)


@pytest.mark.parametrize("lines", ["movs r4, #0", "vmov s16, r0", "ldr r0, [r0]"])
def test_a_crash_or_a_spoilt_register_is_a_fault(tmp_path: Path, lines: str) -> None:
    with pytest.raises(Fault):
        assembled(tmp_path, lines).call("f", 0)


@pytest.mark.parametrize("kind", ["cycles", "RAM", "flash"])
def test_the_gate_finds_a_rise(kind: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(command, "COMMITTED", committed := tmp_path / "committed.json")
    committed.write_text("{}")
    for mode in "--update", "--check":
        command.main(["--set", KEMS[0], mode])
    figures = json.loads(committed.read_text())
    figures[f"{KEMS[0]}/decapsulate"][kind] *= 0.96
    committed.write_text(json.dumps(figures))
    with pytest.raises(SystemExit, match=f"decapsulate: [0-9,]+ {kind}"):
        command.main(["--set", KEMS[0], "--check"])


def test_signing_is_read_at_the_permutations_of_the_peer() -> None:
    runs = [
        Cost(profile=Counter(f=500 + 1000 * count), calls=Counter(nccsign_keccak_rounds=count))
        for count in (70, 70, 400)
    ]
    assert measure.typical_cycles("NCC-Sign-1/sign", runs) == pytest.approx(102_300, abs=1)
    assert measure.typical_cycles("NCC-Sign-1/verify", runs) == 180_500


def test_the_report_has_each_peer(capsys: pytest.CaptureFixture[str]) -> None:
    command.main(["--set", KEMS[0], SIGNATURES[0], "--messages", "1"])
    report = capsys.readouterr().out
    assert all(each in report for each in ("paper-fast", "paper-low-memory", "nccsign-authors"))
