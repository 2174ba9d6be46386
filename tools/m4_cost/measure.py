"""Each set's cycles, RAM and flash, through NIST's functions."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import linear_regression

from tools.m4_cost import firmware
from tools.m4_cost.calls import KEMS, Calls
from tools.m4_cost.machine import Machine
from tools.m4_cost.meter import Cost, Meter

PEERS = json.loads(Path(__file__).with_name("peers.json").read_bytes())["figures"]
MESSAGE_SIZE = 59  # As in pqm4.
SEED_SIZE = 32


def seed_without_retry(calls: Calls) -> int:
    """For Random. Key generation then draws two seeds, and no more."""
    for seed in count():
        source, unspoilt = Random(seed), Random(seed)
        calls.keygen(source.randbytes)
        unspoilt.randbytes(2 * SEED_SIZE)
        if source.getstate() == unspoilt.getstate():
            break
    return seed


def costs(set_name: str, messages: int) -> Iterator[tuple[str, Cost]]:
    """Each operation once, but signing and verifying for so many messages."""
    elf = firmware.nist(set_name)
    source = Random(seed_without_retry(Calls(Machine(elf), set_name))).randbytes
    calls = Calls(meter := Meter(elf), set_name)
    public_key, private_key = calls.keygen(source).results
    yield "keygen", meter.cost
    if set_name in KEMS:
        ciphertext, secret = calls.encapsulate(public_key, source).results
        yield "encapsulate", meter.cost
        assert calls.decapsulate(private_key, ciphertext).results == [secret]
        yield "decapsulate", meter.cost
        return
    for message in (source(MESSAGE_SIZE) for _ in range(messages)):
        [signature] = calls.sign(private_key, message).results
        yield "sign", meter.cost
        assert calls.verify(public_key, message, signature).status == 0
        yield "verify", meter.cost


def typical_cycles(region: str, runs: list[Cost]) -> int:
    """The mean. But luck sets signing's attempts, so a line through them is read at the peer's."""
    cycles = [cost.cycles for cost in runs]
    permutations = [cost.calls["nccsign_keccak_rounds"] for cost in runs]
    if not region.endswith("/sign") or len(set(permutations)) == 1:
        return sum(cycles) // len(runs)
    slope, intercept = linear_regression(permutations, cycles)
    [peer] = PEERS[region].values()
    return int(slope * peer["permutations"] + intercept)


def figures(set_name: str, measured: list[tuple[str, Cost]]) -> dict[str, dict[str, int]]:
    """By SET/OPERATION. RAM is the most of any run. SET/all is a program of all three."""
    whole, found = Machine(firmware.nist(set_name)), {}
    for operation in dict(measured):
        runs = [cost for each, cost in measured if each == operation]
        alone = Machine(firmware.nist(set_name, [operation]))
        found[f"{set_name}/{operation}"] = {
            "cycles": typical_cycles(f"{set_name}/{operation}", runs),
            "RAM": max(cost.stack for cost in runs) + alone.static_ram,
            "flash": alone.flash,
        }
    ram = max(cost.stack for _, cost in measured) + whole.static_ram
    return found | {f"{set_name}/all": {"RAM": ram, "flash": whole.flash}}
