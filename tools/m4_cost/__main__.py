"""Model the cycles, RAM and flash of each operation on a Cortex-M4, and compare with peers."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tools import budget
from tools.m4_cost import measure, report
from tools.m4_cost.calls import SETS

COMMITTED = Path(__file__).with_name("committed.json")


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tools.m4_cost", description=__doc__)
    add = parser.add_argument
    add("--set", nargs="+", choices=SETS, default=SETS, help="default: all")
    add("--messages", type=int, default=30, help="to sign and verify; default: 30; the gate: 1")
    add("--functions", type=int, default=0, metavar="N", help="list each call's N costliest")
    mode = parser.add_mutually_exclusive_group()
    limit = f"{budget.ALLOWED_RISE:.0%}%"
    mode.add_argument("--check", action="store_true", help=f"fail {limit} above what is committed")
    mode.add_argument("--update", action="store_true", help="commit the figures that --check holds")
    options = parser.parse_args(argv)
    if options.messages < 1:
        parser.error("--messages must be at least 1")
    return options


def main(argv: Sequence[str] | None = None) -> None:
    options = parse_arguments(argv)
    messages = 1 if options.check or options.update else options.messages
    figures: dict[str, dict[str, int]] = {}
    for set_name in options.set:
        measured = list(measure.costs(set_name, messages))
        figures |= measure.figures(set_name, measured)
        for operation, cost in dict(measured).items() if options.functions > 0 else ():
            print(report.by_function(f"{set_name}/{operation}", cost, options.functions), "\n")

    if options.check:
        if problems := budget.overruns(figures, COMMITTED):
            sys.exit("\n".join([*problems, "If this is meant, run with --update and commit."]))
        print(f"All {len(figures)} are within {budget.ALLOWED_RISE:.0%} of those committed.")
    elif options.update:
        budget.update(figures, COMMITTED)
    else:
        print(report.beside_peers(figures))


if __name__ == "__main__":
    main()
