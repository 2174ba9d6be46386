"""Count the aarch64 instructions of each operation, model its cycles, and compare with peers."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

import nccsign
from tools.arm_cost import budget, tables
from tools.arm_cost.model import CPUS
from tools.arm_cost.regions import ALL_OPERATIONS, BACKENDS, BUTTERFLIES, RESULTS, measure_regions


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.arm_cost", description=__doc__)
    filters = {"backend": BACKENDS, "set": nccsign.PARAMETER_SETS, "operation": ALL_OPERATIONS}
    for name, choices in filters.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=list(choices))
    parser.add_argument(
        "--functions", type=int, default=0, metavar="N", help="list each region's N costliest"
    )
    parser.add_argument("--json", type=Path, default=RESULTS, help="default: build/arm-cost.json")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--check",
        action="store_true",
        help=f"only count, and fail over {budget.ALLOWED_RISE:.0%}% above the committed counts",
    )
    mode.add_argument("--update", action="store_true", help="also rewrite the committed counts")
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> None:
    options = parse_arguments(argv)
    cpus = () if options.check else CPUS
    costs = measure_regions(options.backend, options.set, options.operation, cpus)
    if not costs:
        sys.exit("no region matches these filters")

    operations = [name for name in options.operation if name not in BUTTERFLIES]
    sections = {
        "ref": tables.against_peers(costs, "ref", operations),
        "neon": tables.against_peers(costs, "neon", operations),
        "neon-sha3": tables.sha3_gain(costs, operations),
        "Montgomery against Barrett": tables.butterflies(costs),
    }
    for title, text in sections.items():
        if text:
            print(f"{title}\n\n{text}\n")
    if options.functions > 0:
        for region, cost in costs.items():
            print(tables.by_function(region, cost, options.functions), end="\n\n")

    if options.check:
        if problems := budget.overruns(costs, budget.COMMITTED):
            sys.exit("\n".join([*problems, "If this is meant, run with --update and commit."]))
        print(f"All {len(costs)} counts are within {budget.ALLOWED_RISE:.0%} of those committed.")
        return
    options.json.parent.mkdir(parents=True, exist_ok=True)
    options.json.write_text(json.dumps(costs, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {options.json}")
    if options.update:
        budget.update(costs, budget.COMMITTED)


if __name__ == "__main__":
    main()
