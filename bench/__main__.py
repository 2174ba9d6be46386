"""Measure this machine, print a summary, and write a report with charts."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path

from bench import evaluation, hybrid, native, one_shot, threads
from bench.contender import BadContender, Contender
from bench.evaluation import CONTENDER, FULL, OUTPUT, QUICK, STANDARD
from nccsign._measure import survey
from nccsign._measure.machine import is_emulated
from nccsign._measure.operations import ALL_SETS
from nccsign._measure.timing import CPU_TIME


def set_name(text: str) -> str:
    for name in ALL_SETS:
        if name.lower() == text.lower():
            return name
    choices = ", ".join(ALL_SETS)
    raise argparse.ArgumentTypeError(f"unknown parameter set {text!r}; choose from {choices}")


def set_and_path(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not path:
        raise argparse.ArgumentTypeError(f"expected SET=PATH, not {text!r}")
    return set_name(name), Path(path).expanduser()


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--set", nargs="+", type=set_name, default=list(ALL_SETS))
    parser.add_argument(
        "--contender",
        action="extend",
        nargs="+",
        type=set_and_path,
        default=[],
        metavar="SET=PATH",
        help="also time a shared library with NIST's crypto_sign or crypto_kem functions",
    )
    parser.add_argument("--time", action="store_true", help="count no cycles, even if possible")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--summary", action="store_true", help="time only the operations: no report")
    mode.add_argument("--threads", action="store_true", help="time only batches on two threads")
    mode.add_argument("--hybrid", action="store_true", help="time only the KEMs' hybrid boxes")
    mode.add_argument("--one-shot", action="store_true", help="time only C, beside the contenders")
    mode.add_argument("--quick", action="store_true", help="only check that all of this runs")
    mode.add_argument("--docs", action="store_true", help="also rewrite the figures in the docs")
    parser.add_argument("--output", type=Path, help="default: build/bench, or build/bench-quick")
    options = parser.parse_args(argv)
    if len(dict(options.contender)) < len(options.contender):
        parser.error("a set takes one contender in a run")
    if options.one_shot and not options.contender:
        parser.error("--one-shot needs a --contender")
    return options


def main(argv: Sequence[str] | None = None) -> None:
    options = parse_arguments(argv)
    emulated, effort = is_emulated(), QUICK if options.quick else FULL
    if emulated and not options.quick:
        sys.exit("time under emulation says nothing of speed: pass --quick to check that it runs")
    try:
        contenders = {name: Contender(name, path) for name, path in options.contender}
    except BadContender as error:
        sys.exit(str(error))
    sets = [name for name in ALL_SETS if name in options.set or name in contenders]
    if options.threads:
        print(threads.READING, threads.as_table(threads.measure(effort)), sep="\n\n")
        return
    if options.hybrid:
        print(hybrid.READING, hybrid.as_table(hybrid.measure(sets, effort)), sep="\n\n")
        return
    if options.one_shot:
        print(one_shot.READING, one_shot.as_table(one_shot.measure(contenders, effort)), sep="\n\n")
        return
    if options.docs:
        from bench import figures

        arm_costs = figures.check_inputs(sets, contenders)

    results = evaluation.measure_operations(sets, contenders, effort)
    if not options.summary:
        clock = CPU_TIME if options.time else native.counter_clock() or CPU_TIME
        results |= evaluation.measure_details(sets, effort, clock)
        results["one-shot"] = one_shot.measure(contenders, effort)
    if emulated:
        print(f"Every measurement ran on {results['backend']}, emulated, so none is reported.")
        return
    if not options.quick:
        rivals = {STANDARD: "vs ML-*"} | ({CONTENDER: "vs other"} if contenders else {})
        print(*survey.summary(results["operations"], results.get("paths", {}), rivals), sep="\n")
        print("ML-* is cryptography's ML-DSA of the same level, or its ML-KEM-768.")
        if contenders:
            print("The other is the contender, called from C with its key as bytes.")
    if options.summary:
        return

    from bench import report  # The runs above do without matplotlib.

    folder = options.output or (OUTPUT.with_name("bench-quick") if options.quick else OUTPUT)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "results.json").write_text(json.dumps(results) + "\n", encoding="utf-8")
    sections = report.sections(results, folder)
    report.write_page(folder / "report.md", "# nccsign benchmark", *sections)
    print(f"Wrote {folder / 'report.md'}")
    if options.docs:
        figures.rewrite(results, arm_costs)


if __name__ == "__main__":
    main()
