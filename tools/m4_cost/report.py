"""Our figures beside the peers', which the same model measured."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from tools.m4_cost.meter import Cost
from tools.markdown import table, times

PEERS = json.loads(Path(__file__).with_name("peers.json").read_bytes())["figures"]
COLUMNS = ("cycles", "RAM", "flash")


def _cells(figures: Mapping[str, int]) -> list[str]:
    return [f"{figures[name]:,}" if name in figures else "" for name in COLUMNS]


def _rows(region: str, ours: Mapping[str, int]) -> Iterator[list[str]]:
    yield [*region.split("/"), "nccsign", *_cells(ours), ""]
    for peer, theirs in PEERS.get(region, {}).items():
        gain = times(theirs["cycles"] / ours["cycles"]) if "cycles" in ours else ""
        yield ["", "", peer, *_cells(theirs), gain]


def beside_peers(figures: Mapping[str, Mapping[str, int]]) -> str:
    rows = [row for region, ours in figures.items() for row in _rows(region, ours)]
    return table(["set", "operation", "code", *COLUMNS, "we are faster by"], rows, labels=3)


def by_function(region: str, cost: Cost, most: int) -> str:
    rows = [
        [name, f"{cost.calls[name]:,}", f"{cycles:,}", f"{cycles / cost.cycles:.0%}"]
        for name, cycles in cost.profile.most_common(most)
    ]
    return table([region, "calls", "cycles", "share"], rows)
