"""The committed instruction counts, which a change may not exceed by much."""

from __future__ import annotations

import json
from pathlib import Path

from tools.arm_cost.cost import Cost

COMMITTED = Path(__file__).with_name("instructions.json")
ALLOWED_RISE = 0.03


def overruns(costs: dict[str, Cost], path: Path) -> list[str]:
    committed = json.loads(path.read_bytes())
    problems = []
    for region, cost in costs.items():
        count, before = cost["instructions"], committed.get(region)
        if before is None:
            problems.append(f"{region}: no count is committed")
        elif count > before * (1 + ALLOWED_RISE):
            rise = count / before - 1
            problems.append(f"{region}: {count:,} instructions, {rise:.1%} above {before:,}")
    return problems


def update(costs: dict[str, Cost], path: Path) -> None:
    """Regions that were not measured keep their counts."""
    counts = json.loads(path.read_bytes())
    counts |= {region: cost["instructions"] for region, cost in costs.items()}
    path.write_text(json.dumps(counts, indent=1, sort_keys=True) + "\n", encoding="utf-8")
