"""Costs and their ratios, as tables. Each has a row for whatever was measured."""

from __future__ import annotations

from collections.abc import Iterator

from tools.arm_cost.floor import floors
from tools.arm_cost.model import CPUS
from tools.arm_cost.peers import goal, peer_cost, peers_of
from tools.arm_cost.regions import PATHS, Cost, Costs
from tools.markdown import table, times

METRICS = ("instructions", *CPUS)


def _of(costs: Costs, backend: str) -> Iterator[tuple[str, str, Cost]]:
    for region, cost in costs.items():
        each, set_name, operation = region.split("/")
        if each == backend:
            yield set_name, operation, cost


def _table(labels: list[str], columns: list[str], rows: list[list[str]]) -> str:
    """Without the columns that are empty."""
    header = [*labels, *columns]
    kept = [i for i in range(len(header)) if any(row[i] for row in rows)]
    header, *rows = ([row[i] for i in kept] for row in (header, *rows))
    return table(header, rows, labels=len(labels)) if rows else ""


def absolute(costs: Costs, backend: str) -> str:
    columns = [*METRICS, "stack"]
    rows = [
        [set_name, operation, *(f"{cost[name]:,}" if name in cost else "" for name in columns)]
        for set_name, operation, cost in _of(costs, backend)
    ]
    return _table(["set", "operation"], columns, rows)


def gains(costs: Costs, main_peer: bool) -> str:
    """Over each set's first peer, beside the goals; or over its other peers."""
    rows = []
    for set_name, operation, cost in _of(costs, "neon"):
        for peer in peers_of(set_name)[:1] if main_peer else peers_of(set_name)[1:]:
            if theirs := peer_cost(peer, set_name, operation):
                rows.append([set_name, operation, peer])
                for metric in METRICS:
                    gain = theirs.get(metric, 0) / cost[metric] if metric in cost else 0
                    cell = times(gain) if gain else ""
                    if gain and main_peer and (least := goal(set_name, operation, metric)):
                        cell += f" {'>=' if gain >= least else 'MISSES'} {least:.2f}"
                    rows[-1].append(cell)
    return _table(["set", "operation", "peer"], list(METRICS), rows)


def apple(costs: Costs) -> str:
    """In instructions only: the models say nothing sound about the SHA3 instructions."""
    rows = []
    for set_name, operation, cost in _of(costs, "neon-sha3"):
        single = costs.get(f"neon-sha3/{set_name}/{operation.removesuffix('_many')}", cost)
        gain = "" if single is cost else times(single["instructions"] / cost["instructions"])
        rows.append([set_name, operation, f"{cost['instructions']:,}", gain])
    return _table(["set", "operation"], ["instructions", "gain over single calls"], rows)


def distances(costs: Costs) -> dict[str, dict[str, float]]:
    """For each core, each signing region's cycles divided by its floor."""
    return {
        cpu: {
            region: costs[region][cpu] / floor for region, floor in floors(costs, cpu, path).items()
        }
        for cpu, path in PATHS.items()
    }


def over_the_floor(costs: Costs) -> str:
    found = distances(costs)
    rows = [
        [
            *region.split("/")[1:],
            *(times(found[c][region]) if region in found[c] else "" for c in CPUS),
        ]
        for region in costs
        if any(region in each for each in found.values())
    ]
    return _table(["set", "operation"], list(CPUS), rows)


def sections(costs: Costs, all_peers: bool) -> dict[str, str]:
    tables = {
        "ref": absolute(costs, "ref"),
        "neon, in modelled cycles on each core's Keccak path": absolute(costs, "neon"),
        "neon's cycles over their floor": over_the_floor(costs),
        "neon on Apple's path": apple(costs),
        "Times faster than other peers": gains(costs, main_peer=False) if all_peers else "",
        "Times faster, beside the goal": gains(costs, main_peer=True),
    }
    return {title: text for title, text in tables.items() if text}


def by_function(region: str, cost: Cost, most: int) -> str:
    """A piece that is modelled as one shares its cycles among its functions by instructions."""
    profiles = {f"{path}, instructions": each["functions"] for path, each in cost["paths"].items()}
    profiles = dict(list(profiles.items())[:1]) | dict(sorted(cost["profile"].items()))
    shares = {
        function: max(each.get(function, 0) / sum(each.values()) for each in profiles.values())
        for profile in profiles.values()
        for function in profile
    }

    def cell(profile: dict[str, int], function: str) -> str:
        part = profile.get(function)
        return "" if part is None else f"{part:,} {part / sum(profile.values()):4.0%}"

    costliest = sorted(shares, key=shares.__getitem__, reverse=True)[:most]
    rows = [[name, *(cell(each, name) for each in profiles.values())] for name in costliest]
    return table([region, *profiles], rows)
