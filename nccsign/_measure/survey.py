"""The baseline against the best backend, and the Keccak paths against each other."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import nccsign
from nccsign._backends import find_backend
from nccsign._measure.operations import jobs_of, operations
from nccsign._measure.timing import CPU_TIME, Clock, Effort, Job, gain, interleave, microseconds

Sides = Mapping[str, Mapping[str, Job]]  # By side, such as a backend, then by operation.
Samples = dict[str, dict[str, list[float]]]  # By operation, then by side.

BASELINE, BEST = "ref", nccsign.backends()[0]
PATH_SET = "NCC-Sign-3"
CLEAR_GAIN = 1.03  # Another path beats the default if it gains this in three rounds out of four.
TIMES = "\N{MULTIPLICATION SIGN}"


def own_sides(set_name: str) -> dict[str, dict[str, Job]]:
    return {each: jobs_of(operations(set_name, each)) for each in dict.fromkeys([BASELINE, BEST])}


def compare(sides: Sides, effort: Effort, clock: Clock = CPU_TIME) -> Samples:
    """Times all in one run, with the sides of each operation next to each other."""
    names = dict.fromkeys(name for jobs in sides.values() for name in jobs)
    jobs = {(n, side): each[n] for n in names for side, each in sides.items() if n in each}
    samples: Samples = {name: {} for name in names}
    for (name, side), each in interleave(jobs, effort, clock).items():
        samples[name][side] = each
    return samples


def keccak_paths(effort: Effort) -> dict[str, list[float]]:
    """One each of PATH_SET's operations: on the baseline, then on each path, the default first.

    Whole operations are timed, since a path also decides how many hashes run at once.
    """
    library, own = find_backend(BEST), own_sides(PATH_SET)

    def on_path(path: str, job: Job) -> None:
        library.use_keccak_path(path)
        job.run()

    sides = {BASELINE: own[BASELINE]} | {
        path: {name: Job(partial(on_path, path, job), job.items) for name, job in own[BEST].items()}
        for path in library.keccak_paths
    }
    usual = library.keccak_path
    try:
        samples = compare(sides, effort).values()
    finally:
        library.use_keccak_path(usual)
    return {side: [*map(sum, zip(*(s[side] for s in samples), strict=True))] for side in sides}


def path_verdict(paths: Mapping[str, Sequence[float]]) -> str:
    default, *others = (path for path in paths if path != BASELINE)
    gains = {path: gain(paths[default], paths[path]) for path in others}
    if not (better := [path for path in others if gains[path].low > CLEAR_GAIN]):
        return f"No Keccak path beats the default, {default}."
    best = max(better, key=lambda path: gains[path].median)
    margin = gains[best].median - 1
    return f"NCCSIGN_KECCAK={best} beats the default Keccak path, {default}, by {margin:.0%}."


def _path_lines(paths: Mapping[str, Sequence[float]]) -> list[str]:
    """Only ratios, since a sum of operations would read as the speed of Keccak itself."""
    default, *others = (path for path in paths if path != BASELINE)
    if not others:
        return [f"This CPU has one Keccak path, {default}."]
    speeds = {path: gain(paths[default], paths[path]).median for path in others}
    return [
        f"{PATH_SET}'s operations on each other Keccak path, against {default}:",
        *(f"  {path:15}{speed:.2f}{TIMES} as fast" for path, speed in speeds.items()),
        path_verdict(paths),
    ]


def summary(
    by_set: Mapping[str, Samples], paths: Mapping[str, Sequence[float]], rivals: Mapping[str, str]
) -> list[str]:
    """Lines of at most 80 columns. `rivals` gives titles to further sides to show the gain over."""

    def line(labels: tuple[str, str], cells: Iterable[str]) -> str:
        return f"{labels[0]:15}{labels[1]:17}{''.join(cells)}".rstrip()

    def row(labels: tuple[str, str], sides: Mapping[str, Sequence[float]]) -> str:
        cells = [f"{microseconds(sides[side]):10,.1f}" for side in (BASELINE, BEST)]
        for side in (BASELINE, *rivals):
            ratio = f"{gain(sides[side], sides[BEST]).median:.2f}{TIMES}" if side in sides else ""
            cells.append(f"{ratio:>9}")
        return line(labels, cells)

    titles = [f"{side + ', µs':>10}" for side in (BASELINE, BEST)]
    lines = [
        line(("set", "operation"), [*titles, *(f"{t:>9}" for t in ("gain", *rivals.values()))])
    ]
    for set_name, samples in by_set.items():
        lines += [row((set_name, name), sides) for name, sides in samples.items()]
    lines += ["", "CPU time from Python. keygen includes both encodings; load+ starts from bytes."]
    if BEST == BASELINE:
        lines.append("This machine runs no vector backend, so both columns are the baseline.")
    if paths:
        lines += ["A batch is per item.", "", *_path_lines(paths)]
    return lines
