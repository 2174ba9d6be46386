"""Count the aarch64 instructions of each operation, model its cycles, and compare with peers."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from tools.arm_cost import budget, report
from tools.arm_cost.model import CPUS
from tools.arm_cost.regions import BACKENDS, COMPILER, RESULTS, Job, measure_regions, plan
from tools.budget import ALLOWED_RISE, overruns, update
from tools.schemes import FIRST_SETS, SETS


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.arm_cost", description=__doc__)
    add = parser.add_argument
    add("--backend", nargs="+", choices=BACKENDS, help="default: all, or neon with --core")
    add("--set", nargs="+", choices=SETS, help="default: all, or one of each scheme for the gate")
    add("--operation", nargs="+", help="such as keygen or raw+verify, or any kernel of the probe")
    add("--core", nargs="+", choices=CPUS)
    add("--compiler", default=COMPILER, help=f"such as conda-gcc-14 or clang; default: {COMPILER}")
    add("--functions", type=int, default=0, metavar="N", help="list each region's N costliest")
    add("--all-peers", action="store_true", help="compare with every peer, not only the goals' own")
    add("--json", type=Path, default=RESULTS, help="default: build/arm-cost.json")
    mode = parser.add_mutually_exclusive_group()
    limit = f"{ALLOWED_RISE:.0%}%"
    mode.add_argument("--check", action="store_true", help=f"fail {limit} above what is committed")
    mode.add_argument("--update", action="store_true", help="commit the figures that --check holds")
    return parser.parse_args(argv)


def for_the_gate(job: Job) -> Job:
    """`ref` is the slowest to trace and model. Counting its single calls shows if it has slowed."""
    if job.backend != "ref":
        return job
    return job._replace(cpus=(), operations=tuple(x for x in job.operations if "_many" not in x))


def main(argv: Sequence[str] | None = None) -> None:
    options = parse_arguments(argv)
    gate = options.check or options.update
    sets = options.set or (FIRST_SETS if gate else SETS)
    backends = options.backend or (["neon"] if options.core else BACKENDS)
    wanted = options.operation, options.core or CPUS, options.compiler
    jobs = [job for s in sets for b in backends for job in plan(b, s, *wanted)]
    costs = measure_regions([for_the_gate(job) for job in jobs] if gate else jobs)
    if not costs:
        sys.exit("no region matches these filters")

    for title, text in report.sections(costs, options.all_peers).items():
        print(f"{title}\n\n{text}\n")
    if options.functions > 0:
        for region, cost in costs.items():
            print(report.by_function(region, cost, options.functions), end="\n\n")

    if options.check:
        if problems := overruns(budget.figures(costs), budget.COMMITTED):
            sys.exit("\n".join([*problems, "If this is meant, run with --update and commit."]))
        print(f"All {len(costs)} regions are within {ALLOWED_RISE:.0%} of those committed.")
    elif options.update:
        update(budget.figures(costs), budget.COMMITTED)
    else:
        options.json.parent.mkdir(parents=True, exist_ok=True)
        options.json.write_text(json.dumps(costs, indent=2) + "\n", encoding="utf-8")
        print(f"Wrote {options.json}")


if __name__ == "__main__":
    main()
