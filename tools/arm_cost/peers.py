"""The recorded costs of other code, and how many times faster than it each operation is to be."""

from __future__ import annotations

import json
from pathlib import Path

from nccsign import PARAMETER_SETS
from tools.arm_cost.model import CPUS
from tools.schemes import SETS

_RECORD = json.loads(Path(__file__).with_name("peers.json").read_bytes())
PEERS: dict[str, dict[str, int]] = _RECORD["costs"]
SOURCES: dict[str, str] = _RECORD["sources"]
ML_DSA = {1: "ML-DSA-44", 3: "ML-DSA-65", 5: "ML-DSA-87"}  # By security level.
ESTIMATED = {("assembled-neon", "sntrup653"): ("sntrup761", 0.9)}


def _on_every_core(*gains: float) -> dict[str, float]:
    return dict(zip(CPUS, gains, strict=True))


def _kem(share_on_v1: float, *gains: float) -> dict[str, dict[str, float]]:
    operations = ("keygen", "load+encapsulate", "encapsulate", "decapsulate")
    goals = {
        operation: {"cortex-a72": gain, "neoverse-v1": share_on_v1 * gain}
        for operation, gain in zip(operations, gains, strict=True)
    }
    return goals | {"raw+decapsulate": {"cortex-a72": 1.05, "neoverse-v1": 1.05}}


# The least gain over a set's first peer, by scheme, operation and core.
GOALS = {
    "sign": {
        "keygen": _on_every_core(1.15, 1, 1.1, 1.1),
        "sign": _on_every_core(1.2, 1.04, 1.14, 1.2),
        "verify": _on_every_core(1.12, 1.05, 1.1, 1.1),
        "load+verify": _on_every_core(1.2, 1, 1.13, 1.25),
        "sign_many": _on_every_core(1.2, 1.04, 1.2, 1.5),
        "verify_many": _on_every_core(1.12, 1.05, 1.1, 1.2),
        "load+verify_many": _on_every_core(1.2, 1, 1.2, 1.55),
    },
    "ntruplus": _kem(1, 1.1, 1.15, 1.6, 1.15),
    "sntrup": _kem(0.85, 0.65, 1, 1.4, 1.25),
    "ntru": _kem(0.85, 1.5, 1.05, 1.3, 1.35),
}


def peer_cost(peer: str, set_name: str, operation: str) -> dict[str, float] | None:
    """For the same job. Most peers take a key as bytes on every call, and none has batches."""
    set_name, scale = ESTIMATED.get((peer, set_name), (set_name, 1))
    if peer == "mldsa-native" and set_name in PARAMETER_SETS:
        set_name = ML_DSA[PARAMETER_SETS[set_name].level]
    single = operation.removesuffix("_many").replace("raw+", "load+")
    for name in (single, single.removeprefix("load+")):
        if cost := PEERS.get(f"{peer}/{set_name}/{name}"):
            return {metric: scale * value for metric, value in cost.items()}
    return None


def peers_of(set_name: str) -> list[str]:
    """The first is the one that the goals refer to."""
    return [peer for peer in SOURCES if peer_cost(peer, set_name, "keygen")]


def goal(set_name: str, operation: str, cpu: str) -> float | None:
    return GOALS[SETS[set_name].folder].get(operation, {}).get(cpu)
