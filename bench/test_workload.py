"""The benchmarks' messages are neither lucky nor unlucky."""

from __future__ import annotations

from math import ceil
from statistics import fmean

import pytest

import nccsign
from nccsign._measure.operations import signing
from nccsign._measure.workload import HEDGE, MEAN_ATTEMPTS, key_per_message, sign_counting, workload

pytestmark = pytest.mark.parametrize("set_name", nccsign.PARAMETER_SETS)


@pytest.mark.parametrize("hedge", [HEDGE, b""], ids=["hedged", "deterministic"])
def test_attempts_are_typical(set_name: str, hedge: bytes) -> None:
    work = workload(set_name, hedge)
    key = nccsign.PrivateKey.from_bytes(work.private_key)
    attempts = [sign_counting(key, message, hedge)[0] for message in work.messages]
    assert len(set(work.messages)) >= 32
    assert fmean(attempts) == pytest.approx(MEAN_ATTEMPTS[set_name], rel=0.02)
    accepted = 1 / MEAN_ATTEMPTS[set_name]
    for group in (2, 4):
        expected = sum(
            ceil(k / group) * accepted * (1 - accepted) ** (k - 1) for k in range(1, 200)
        )
        assert fmean(ceil(k / group) for k in attempts) == pytest.approx(expected, rel=0.02)


@pytest.mark.parametrize("size", [32, 4096])
def test_the_timed_calls_make_the_chosen_signatures(set_name: str, size: int) -> None:
    timed = signing(set_name, nccsign.backends()[0], size)
    chosen = list(workload(set_name, message_size=size).signatures)
    for call, cases, _ in (timed["sign"], timed["load+sign"]):
        assert [call(*case) for case in cases] == chosen
    assert timed["sign_many"].call() == list(workload(set_name, b"", size).signatures)


def test_raw_keys_all_differ(set_name: str) -> None:
    keys = [key for key, _, _ in key_per_message(set_name)]
    assert len(set(keys)) == len(keys) >= 32
