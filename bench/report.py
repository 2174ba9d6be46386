"""The Markdown report."""

from __future__ import annotations

from pathlib import Path

from bench import charts, tables
from bench.evaluation import BASELINE, Results
from bench.operations import LIKE_FOR_LIKE, LOADED_KEY, OPERATIONS


def write_report(results: Results, folder: Path) -> Path:
    best = results["backend"]
    backends = list(dict.fromkeys([best, BASELINE]))
    charts.operations(results, folder / "operations.svg")
    charts.shares(results, folder / "shares.svg")
    parts = [
        "# nccsign benchmark",
        tables.setting(results),
        "A gain is how many times faster it is. docs/performance.md gives the method.",
        "![The cost of each operation](operations.svg)",
        "## Keys as bytes",
        tables.operations(results, LIKE_FOR_LIKE),
        "## With a loaded key",
        tables.operations(results, LOADED_KEY),
    ]
    if results["contenders"]:
        parts += ["## Contenders", tables.contenders(results, OPERATIONS)]
    parts += ["## Where the time goes", "![The parts of each operation](shares.svg)"]
    for backend in backends:
        parts += [f"### `{backend}`", tables.shares(results, backend)]
    parts += [
        "## Kernels",
        f"`{best}`, with its gain over `{BASELINE}`.",
        tables.kernels(results),
        tables.shake(results),
        "## The NTT, stage by stage",
        tables.stages(results, backends),
        "## Montgomery against Barrett",
        tables.butterflies(results),
        "## Python and threads",
        tables.python_share(results),
        tables.threads(results),
    ]
    path = folder / "report.md"
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    return path
