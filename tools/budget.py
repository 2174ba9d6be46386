"""Committed figures, which a change may not exceed by much."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

ALLOWED_RISE = 0.03
Figures = Mapping[str, dict[str, int]]  # By what was measured, then by what was counted.


def overruns(measured: Figures, path: Path) -> list[str]:
    committed = json.loads(path.read_bytes())
    problems = []
    for region, figures in measured.items():
        for name, now in figures.items():
            before = committed.get(region, {}).get(name)
            if before is None:
                problems.append(f"{region}: no figure is committed for {name}")
            elif now > before * (1 + ALLOWED_RISE):
                problems.append(
                    f"{region}: {now:,} {name}, {now / before - 1:.1%} above {before:,}"
                )
    return problems


def update(measured: Figures, path: Path) -> None:
    """What was not measured keeps its figure."""
    committed = json.loads(path.read_bytes())
    for region, figures in measured.items():
        committed[region] = committed.get(region, {}) | figures
    lines = (f" {json.dumps(key)}: {json.dumps(committed[key])}" for key in sorted(committed))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
