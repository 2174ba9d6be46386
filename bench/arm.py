"""The docs' tables of modelled Arm costs, from what `python -m tools.arm_cost` wrote."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

import nccsign
from bench import charts
from nccsign import kem
from nccsign._backends import find_backend
from nccsign._measure import names
from nccsign._measure.survey import BEST
from nccsign._measure.timing import Gain
from tools.arm_cost import report
from tools.arm_cost.model import CPUS
from tools.arm_cost.peers import SOURCES, peer_cost, peers_of
from tools.arm_cost.regions import Costs
from tools.markdown import table, times
from tools.schemes import SETS

PAPER, ML_DSA = "paper-neon", "mldsa-native"
REGIONS = [
    (name, each)
    for name, scheme in SETS.items()
    for each in (*scheme.operations, *scheme.one_shots)
]


def gain(costs: Costs, region: str, peer: str, metric: str) -> float | None:
    ours, theirs = costs[region].get(metric), peer_cost(peer, *region.split("/")[1:]) or {}
    return theirs[metric] / ours if ours and metric in theirs else None


def gains(
    costs: Costs, sets: Iterable[str], operation: str, peer: str | None, cpus: Sequence[str] = CPUS
) -> list[float]:
    """Wherever the peer has a figure. With no `peer`, over each set's best."""
    regions = {f"neon/{name}/{operation}": peer or peers_of(name)[0] for name in sets}
    found = (gain(costs, region, rival, cpu) for region, rival in regions.items() for cpu in cpus)
    return [each for each in found if each]


def _against_peers(costs: Costs, backend: str, peers: Sequence[str], metrics: Sequence[str]) -> str:
    rows = []
    for peer, (set_name, operation) in product(peers, REGIONS):
        region = f"{backend}/{set_name}/{operation}"
        if region in costs and any(found := [gain(costs, region, peer, m) for m in metrics]):
            rows.append([peer, set_name, operation, *(times(g) if g else "" for g in found)])
    return table(["peer", "set", "operation", *metrics], rows, labels=3)


def _sizes() -> str:
    sign, kems = find_backend(BEST).lib, find_backend(BEST, "kem").lib
    sets = [
        (name, info := sign.nccsign_set_info(i), info.signature_size)
        for i, name in enumerate(nccsign.PARAMETER_SETS)
    ] + [
        (name, info := kems.nccsign_kem_set(i), info.ciphertext_size)
        for i, name in enumerate(kem.PARAMETER_SETS)
    ]
    fields = ("public_key_size", "private_key_size", "public_memory", "private_memory")
    rows = [[n, *(f"{getattr(info, f):,}" for f in fields), f"{size:,}"] for n, info, size in sets]
    keys = ["public key", "private key", "loaded public key", "loaded private key"]
    return table(["set", *keys, "signature or ciphertext"], rows)


def _working_memory(costs: Costs) -> str:
    rows = []
    for index, set_name in enumerate(kem.PARAMETER_SETS):
        scratch = find_backend(BEST, "kem").lib.nccsign_kem_set(index).scratch_size
        rows.append([set_name, f"{scratch:,}"])
        for operation in names.KEM:
            theirs = (peer_cost(peers_of(set_name)[0], set_name, operation) or {}).get("stack")
            ours = costs[f"neon/{set_name}/{operation}"]["stack"]
            rows[-1].append(f"{ours:,}" + (f" ({theirs:,})" if theirs else ""))
    return table(["set", "scratch", *names.KEM], rows)


def _draw(costs: Costs, path: Path) -> None:
    panels = {
        operation: {
            f"over {peer}": {
                cpu: Gain(min(found), sum(found) / len(found), max(found))
                for cpu in CPUS
                if (found := gains(costs, nccsign.PARAMETER_SETS, operation, peer, [cpu]))
            }
            for peer in (PAPER, ML_DSA)
        }
        for operation in names.SIGNING
    }
    title = "How many times faster neon signing is in modelled cycles: mean and range over the sets"
    charts.gains(panels, title, path)


def sections(costs: Costs, folder: Path) -> Iterator[str]:
    _draw(costs, folder / "figures" / "arm.svg")
    portable = ["kpqclean", "authors-portable"]
    yield "## Sizes"
    yield f"In bytes. Loaded keys and scratch memory are those of `{BEST}`."
    yield _sizes()
    yield (
        "The KEMs' stack on aarch64, with the best peer's in brackets where it is known. Making or "
        "loading a private key also takes the scratch memory."
    )
    yield _working_memory(costs)
    yield "## Arm: gains in modelled cycles"
    yield "![The gains of signing on each core](figures/arm.svg)"
    yield _against_peers(costs, "neon", [p for p in SOURCES if p != "kpqclean"], report.METRICS)
    yield "`ref` beside portable peers, to show that our baseline is not a slow one:"
    yield _against_peers(costs, "ref", portable, ["instructions"])
    yield table(["peer", "code"], SOURCES.items(), labels=2)
    yield "## Arm: instructions, modelled cycles and stack"
    yield "Each core takes its own Keccak path, and instructions are those of cortex-a72's."
    yield report.absolute(costs, "neon")
    yield "Apple's path is only counted, since no model is sound for its SHA3 instructions."
    yield report.apple(costs)
