"""A short run on each scheme finds nothing, and finds every fault that plants.c has for it."""

from __future__ import annotations

import re
from pathlib import Path

import pytest

from checks import builds
from checks.fuzz import engine
from checks.fuzz.__main__ import targets_of
from tools.schemes import FIRST_SETS, SETS

# Each with the target that finds it, and what is then reported.
FAULTS = {
    "sign": {
        "uncounted hints": (0, "not TOO_MANY_HINTS"),
        "read past signature": (0, "AddressSanitizer"),
        "wrong commitment": (0, "wrong commitment"),
        "unchecked t1": (1, "not T1_OUT_OF_RANGE"),
        "weak key accepted": (2, "not KEY_WEAK"),
        "signed overflow": (2, "signed integer overflow"),
    },
    "kem": {
        "half a comparison": (0, "give one secret|the backends disagree|gives other bytes"),
        "read past key": (2, "AddressSanitizer"),
    },
}
ONE_SHOT_FAULTS = {
    "NCC-Sign-1": {"lax one-shot": (0, "not Z_OUT_OF_RANGE")},
    "NTRU+768": {"lax one-shot": (0, "a one-shot call gives another status")},
}
PLANTED = {name: FAULTS[SETS[name].library] | ONE_SHOT_FAULTS.get(name, {}) for name in FIRST_SETS}
NEON = builds.SANITIZED[-1]


@pytest.mark.parametrize("name", FIRST_SETS)
def test_the_backends_agree(name: str, tmp_path: Path) -> None:
    engine.seed(targets := targets_of(name), corpus := tmp_path / "corpus")
    log = engine.fuzz(name, targets, corpus, "-seed=1", "-runs=100")
    assert int(re.findall(r"Done (\d+) runs", log)[0]) >= 100
    assert engine.replay(builds.Build(NEON, name), targets, corpus) >= len(targets)


@pytest.mark.parametrize(
    ("name", "fault"), [(name, each) for name in FIRST_SETS for each in PLANTED[name]]
)
def test_a_planted_fault_is_found(name: str, fault: str, tmp_path: Path) -> None:
    index, report = PLANTED[name][fault]
    engine.seed(targets := targets_of(name)[index : index + 1], corpus := tmp_path / "corpus")
    with pytest.raises(engine.Finding, match=f"(?s){report}"):
        engine.fuzz(name, targets, corpus, "-seed=1", "-runs=20000", plant=fault)
    assert Path(f"{corpus}-failure").read_bytes()[1:] != targets[0].seed, "a mutation found it"


def test_the_replay_on_neon_finds_a_planted_fault(tmp_path: Path) -> None:
    build, targets = builds.Build(NEON, FIRST_SETS[0]), targets_of(FIRST_SETS[0])
    (tmp_path / "t1-all-ones").write_bytes(b"\x01" + b"\xff" * 40)
    assert engine.replay(build, targets, tmp_path) == 1
    with pytest.raises(engine.Finding, match=r"t1-all-ones: .* not T1_OUT_OF_RANGE"):
        engine.replay(build, targets, tmp_path, "unchecked t1")
