"""The committed counts and cycles, and which of a cost's figures they are."""

from __future__ import annotations

from pathlib import Path

from tools.arm_cost.regions import Cost, Costs
from tools.budget import Figures

COMMITTED = Path(__file__).with_name("committed.json")


def _figures(cost: Cost) -> dict[str, int]:
    counts = {
        f"instructions on {path}": each["instructions"] for path, each in cost["paths"].items()
    }
    return counts | {f"cycles on {cpu}": cost[cpu] for cpu in cost["profile"]}


def figures(costs: Costs) -> Figures:
    return {region: _figures(cost) for region, cost in costs.items()}
