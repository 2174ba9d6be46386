"""Takes every measurement of the report. The result is plain data, for JSON."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

from tqdm import tqdm

import nccsign
from bench import breakdown, hybrid, kernels, standards, threads
from bench.contender import Contender
from nccsign._measure import machine, names, survey
from nccsign._measure.operations import jobs_of, operations, signing
from nccsign._measure.survey import BASELINE, BEST, Samples, compare
from nccsign._measure.timing import CPU_TIME, Clock, Effort, Job, interleave
from tools.cbuild import ROOT
from tools.schemes import SETS

Results = dict[str, Any]

OUTPUT = ROOT / "build" / "bench"
FULL, QUICK = Effort(rounds=31, least=3_000_000), Effort(rounds=2, least=0)
# The sides of a comparison, beside the backends.
STANDARD, CONTENDER, FROM_C, LONG = "standard", "contender", "from C", "long messages"
LONG_MESSAGE = 4096
BATCHED = {name: name.removesuffix("_many") for name in names.BATCHES}
THREADED_SET = "NCC-Sign-3"


def _sides(set_name: str, contender: Contender | None) -> dict[str, dict[str, Job]]:
    sides = survey.own_sides(set_name)
    sides[FROM_C] = kernels.without_python(set_name, BEST)
    sides[STANDARD] = jobs_of(standards.operations(set_name))
    if set_name in nccsign.PARAMETER_SETS:
        long = signing(set_name, BEST, LONG_MESSAGE)
        sides[LONG] = jobs_of({name: long[name] for pair in BATCHED.items() for name in pair})
    if contender:
        sides[CONTENDER] = contender.jobs
    return sides


def time_operations(set_name: str, contender: Contender | None, effort: Effort) -> Samples:
    """Always in CPU time: a cycle counter would leave out the kernel's work in os.urandom."""
    samples = compare(_sides(set_name, contender), effort)
    for name, sides in samples.items():
        if contender and (theirs := samples.get(f"load+{name}", {}).get(CONTENDER)):
            sides[CONTENDER] = theirs  # NIST's interface has no loaded key.
    return samples


def _time_kernels(set_name: str, effort: Effort, clock: Clock) -> Samples:
    sides = {
        backend: {name: kernels.kernel(set_name, backend, name) for name in SETS[set_name].kernels}
        for backend in (BASELINE, BEST)
    }
    return compare(sides, effort, clock)


def _shares(set_name: str, effort: Effort) -> dict[str, dict[str, float]]:
    jobs, seconds = jobs_of(signing(set_name, BEST)), 0.5 if effort is FULL else 0.005
    return {name: breakdown.shares(jobs[name], BEST, seconds) for name in names.SIGNING}


def _threads(effort: Effort) -> Samples:
    """Elapsed time per signature. The loops in C need no GIL, so they show the machine's limit."""
    callers = {
        "Python, one key": [operations(THREADED_SET, BEST)["sign"].job()] * 2,
        "C loops": [kernels.without_python(THREADED_SET, BEST)["sign"] for _ in range(2)],
    }
    repeats = min(effort.rounds, 8)  # Enough to hide the handing over to the threads.
    with ThreadPoolExecutor(2) as pool:

        def together(jobs: Sequence[Job]) -> Job:
            def run() -> object:
                return list(pool.map(lambda job: [job.run() for _ in range(repeats)], jobs))

            return Job(run, repeats * sum(job.items for job in jobs))

        sides = {str(n): {k: together(jobs[:n]) for k, jobs in callers.items()} for n in (1, 2)}
        return compare(sides, effort, threads.WALL)


def measure_operations(
    sets: Sequence[str], contenders: Mapping[str, Contender], effort: Effort
) -> Results:
    progress = tqdm(sets, disable=None, leave=False)
    return machine.describe() | {
        "cryptography": version("cryptography"),
        "rounds": effort.rounds,
        "contenders": {name: each.name for name, each in contenders.items()},
        "operations": {s: time_operations(s, contenders.get(s), effort) for s in progress},
    }


def measure_details(sets: Sequence[str], effort: Effort, clock: Clock) -> Results:
    signers = [name for name in sets if name in nccsign.PARAMETER_SETS]
    vector = BEST != BASELINE
    counted = signers if clock is not CPU_TIME else []
    return {
        "unit": clock.unit,
        "paths": survey.keccak_paths(effort),
        "counted": {s: compare(_sides(s, None), effort, clock) for s in counted},
        "kernels": {s: _time_kernels(s, effort, clock) for s in sets if SETS[s].kernels},
        "stages": {s: compare(kernels.stages(s, BEST), effort, clock) for s in signers if vector},
        "butterflies": interleave(kernels.butterflies(BEST), effort, clock) if vector else {},
        "shares": {s: _shares(s, effort) for s in signers},
        "hybrid": hybrid.measure(sets, effort),
        "threads": _threads(effort),
        "threaded batches": threads.measure(effort),
    }
