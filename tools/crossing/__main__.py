"""Count the instructions that each operation spends in the interpreter and cffi."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from tools import budget
from tools.cbuild import HOST, ROOT
from tools.crossing.count import instructions, pinned_python
from tools.markdown import table

COMMITTED = Path(__file__).with_name("committed.json")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.crossing", description=__doc__)
    mode, limit = parser.add_mutually_exclusive_group(), f"{budget.ALLOWED_RISE:.0%}%"
    mode.add_argument("--against", type=Path, metavar="CHECKOUT", help="also count this built one")
    mode.add_argument("--check", action="store_true", help=f"fail {limit} above what is committed")
    mode.add_argument("--update", action="store_true", help="commit the figures that --check holds")
    options = parser.parse_args()
    gated = options.check or options.update
    if gated and (sys.platform, HOST) != ("linux", "x86_64"):
        sys.exit("the committed figures are those of one build of CPython, for x86-64 Linux")

    python = pinned_python() if gated else Path(sys.executable)
    ours = instructions(ROOT, python)
    figures = {name: {"instructions": count} for name, count in ours.items()}
    header, rows = ["operation", "instructions"], [[k, f"{v:,}"] for k, v in ours.items()]
    if options.against:
        header += ["in the other", "times fewer"]
        for row, theirs in zip(
            rows, instructions(options.against.resolve(), python).values(), strict=True
        ):
            row += [f"{theirs:,}", f"{theirs / ours[row[0]]:.2f}"]
    print(table(header, rows))
    if options.update:
        budget.update(figures, COMMITTED)
    elif options.check and (problems := budget.overruns(figures, COMMITTED)):
        sys.exit("\n".join([*problems, "If this is meant, run with --update and commit."]))


if __name__ == "__main__":
    main()
