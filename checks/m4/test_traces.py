"""The instructions that a call runs, and the addresses that they use, do not depend on secrets.

A core's cycles follow from those alone, so they are equal too.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import pytest

from checks.m4 import plants
from checks.m4.exits import ZETA, edge_source, giving, invertible_pair, signing_key
from checks.m4.plants import Plant
from tools.m4_cost import firmware
from tools.m4_cost.calls import KEMS, SETS, Calls
from tools.m4_cost.machine import Machine, uc
from tools.m4_cost.timing import decode, decoder
from tools.schemes.base import seed, vectors

BLOCK = 136  # Of SHAKE256.
Trace = list[tuple[int, ...]]  # Each entry starts with the address of an instruction.


class Blocks(Machine):
    """Each call leaves a `trace` of the runs of instructions between branches."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._listen()

    def _listen(self) -> None:
        self.cpu.hook_add(uc.UC_HOOK_BLOCK, self._note)

    def call(self, symbol: str, *words: int) -> int:
        self.trace: Trace = []
        return super().call(symbol, *words)

    def _note(self, _cpu: Any, at: int, size: int, _data: Any) -> None:
        self.trace.append((at, size))


class Addresses(Blocks):
    """Its trace has each instruction that IT does not skip, with the registers of its address.

    That is slow, so it leaves out the permutation, of which checks/assembly proves as much.
    """

    def _listen(self) -> None:
        self._decoder = decoder()
        self._registers: dict[int, list[str]] = {}
        start = self.symbols["nccsign_keccak_rounds"] & ~1
        end = min(at for at in self.functions if at > start)
        for first, last in (1, start - 1), (end, 2**32 - 1):
            self.cpu.hook_add(uc.UC_HOOK_CODE, self._note, None, first, last)

    def _note(self, _cpu: Any, at: int, size: int, _data: Any) -> None:
        if at not in self._registers:
            [instruction] = self._decoder.disasm(self.get(at, size), at)
            aliases = {"sb": "r9", "sl": "r10", "fp": "r11", "ip": "r12"}
            names = map(self._decoder.reg_name, decode(instruction).address)
            self._registers[at] = [aliases.get(name, name) for name in names]
        self.trace.append((at, *map(self.register, self._registers[at])))


def of_a_kem(machine: Blocks, set_name: str, secrets: int) -> Iterator[tuple[str, Trace]]:
    calls = Calls(machine, set_name)
    for secret in range(secrets):
        f, g, _ = invertible_pair(set_name, secret)
        public_key, private_key = calls.keygen(giving(f, g)).results
        yield "keygen", machine.trace
        size = len(public_key) // 12
        coins = {2: bytes(size), 3: b"\xff" * size}.get(secret, seed(secret, size))
        ciphertext, shared = calls.encapsulate(public_key, giving(coins)).results
        yield "encapsulate", machine.trace
        assert calls.decapsulate(private_key, ciphertext).results == [shared]
        yield "decapsulate", machine.trace


def with_one_pattern_of_skips(machine: Machine) -> None:
    """Which of its 2-bit fields ExpandS skips is public, so that is fixed. The rest stay secret."""
    low = int.from_bytes(b"\x55" * BLOCK, "little")

    def threes(block: bytes) -> int:
        fields = int.from_bytes(block, "little")
        return 3 * (fields & fields >> 1 & low)

    def rewrite(_out: int, _wanted: int, at: int, _: int) -> None:
        block = machine.get(at, BLOCK)
        fields = int.from_bytes(block, "little") ^ threes(block) | threes(seed(0, BLOCK))
        machine.put(fields.to_bytes(BLOCK, "little"), at)

    machine.watch("sample_secret", rewrite)


def with_one_challenge(machine: Machine) -> list[int]:
    """The challenge is public and steers the products, so it is fixed. Returns its uses."""
    uses: list[int] = []
    machine.watch("sample_challenge", lambda _, at, *__: uses.append(machine.put(seed(0), at)))
    return uses


def of_a_signature(machine: Blocks, set_name: str, secrets: int) -> Iterator[tuple[str, Trace]]:
    calls, trial = Calls(machine, set_name), Machine(firmware.whole_set(set_name))
    with_one_pattern_of_skips(machine)
    with_one_challenge(machine)
    attempts = with_one_challenge(trial)

    def signs_at_once(secret: int) -> bool:
        """Whether an attempt is rejected is public."""
        attempts.clear()
        Calls(trial, set_name).sign(signing_key(set_name, secret), b"", giving(seed(secret)))
        return len(attempts) == 1

    for secret in islice(filter(signs_at_once, count()), secrets):
        assert calls.keygen(giving(ZETA, seed(secret))).status == 0
        yield "keygen", machine.trace
        assert calls.sign(signing_key(set_name, secret), b"", giving(seed(secret))).status == 0
        yield "sign", machine.trace


def varying(machine: Blocks, set_name: str, secrets: int) -> set[tuple[str, str]]:
    """Each is an operation, and the function in which two of its traces part."""
    first: dict[str, Trace] = {}
    found = set()
    for name, trace in (of_a_kem if set_name in KEMS else of_a_signature)(
        machine, set_name, secrets
    ):
        if trace != first.setdefault(name, trace):
            entry = next(a for a, b in zip(trace, first[name], strict=False) if a != b)
            found.add((name, machine.function_at(entry[0])))
    assert all(len(trace) > 500 for trace in first.values())
    return found


@pytest.mark.parametrize("set_name", SETS)
def test_no_branch_depends_on_a_secret(set_name: str) -> None:
    secrets = 6 if set_name in KEMS else 2
    assert varying(Blocks(firmware.whole_set(set_name)), set_name, secrets) == set()


@pytest.mark.parametrize("set_name", SETS)
def test_no_address_or_condition_depends_on_a_secret(set_name: str) -> None:
    assert varying(Addresses(firmware.whole_set(set_name)), set_name, 2) == set()


def traces_of_verdicts(machine: Blocks, set_name: str) -> int:
    """How many there are, over the edge cases whose values are all in range, which anyone sees."""
    calls, edge, traces = Calls(machine, set_name), vectors(set_name), set()
    _, private_key = calls.keygen(edge_source(set_name)).results
    cases = [case for case in edge["decapsulate"] + edge["unchecked"] if "m_sha256" in case]
    assert {case["ss"] is None for case in cases} == {True, False}
    for case in cases:
        reply = calls.decapsulate(case.get("sk", private_key), case["ct"])
        assert (reply.status != 0) == (case["ss"] is None), case["why"]
        traces.add(tuple(machine.trace))
    return len(traces)


@pytest.mark.parametrize("set_name", KEMS)
def test_nothing_shows_whether_or_why_a_ciphertext_is_rejected(set_name: str) -> None:
    assert traces_of_verdicts(Blocks(firmware.whole_set(set_name)), set_name) == 1


def planted(kind: type[Blocks], set_name: str, plant: Plant) -> Blocks:
    plant.put_in(machine := kind(firmware.whole_set(set_name, plants.SOURCES, plants.FLAGS)))
    return machine


@pytest.mark.parametrize(
    ("kind", "set_name", "plant"),
    [
        (Blocks, "NTRU+768", Plant.SECRET_BRANCH),
        (Blocks, "NCC-Sign-1", Plant.SECRET_BRANCH),
        (Addresses, "NTRU+768", Plant.SECRET_ADDRESS),
        (Addresses, "NTRU+768", Plant.SECRET_CONDITION),
    ],
)
def test_a_planted_leak_is_found(kind: type[Blocks], set_name: str, plant: Plant) -> None:
    found = varying(planted(kind, set_name, plant), set_name, 2)
    with_secrets = set(firmware.operations(set_name)) - {"verify"}
    assert found == {(name, "__wrap_nccsign_keccak_rounds") for name in with_secrets}


def test_a_planted_leak_of_the_verdict_is_found() -> None:
    assert traces_of_verdicts(planted(Blocks, KEMS[0], Plant.BRANCH_ON_VERDICT), KEMS[0]) == 2
