"""The product's regions, named BACKEND/SET/OPERATION, and measuring them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tools import cbuild
from tools.arm_cost.cost import Profile, Work
from tools.arm_cost.floor import census
from tools.arm_cost.trace import traced
from tools.driver import build
from tools.driver.process import PAINTED, Reply, start
from tools.schemes import SETS
from tools.schemes.base import Scheme, Weighted

Cost = dict[str, Any]  # See `combined`.
Costs = dict[str, Cost]

RESULTS = cbuild.ROOT / "build" / "arm-cost.json"
BACKENDS = ("neon", "neon-sha3", "ref")  # The second is Apple's path, for which there is no model.
# The Keccak path that the library picks on each core.
PATHS = {
    "cortex-a55": "deferred",
    "cortex-a72": "scalar",
    "neoverse-n1": "hybrid",
    "neoverse-v1": "hybrid-wide",
}
BUTTERFLIES = ("montgomery-butterflies", "barrett-butterflies")
BUTTERFLY_HOME = "neon/NCC-Sign-1"
BUTTERFLY_BYTES = 4 * 1024

COMPILER = "gcc-12"  # It built the peers.
DEBIAN_PYTHON_FLAGS = ("-DNDEBUG", "-fstack-protector-strong", "-D_FORTIFY_SOURCE=2")
# QEMU 8.2 and later offer memcpy as one instruction, which no modelled core has.
LINK_FLAGS = [
    f"-Wl,--wrap={name},--defsym=__wrap_{name}=__{name}_generic"
    for name in ("memcpy", "memmove", "memset")
] + ["-Wl,--wrap=nccsign_cpu_has"]  # For older_core.c.


class Job(NamedTuple):
    """One set on one Keccak path, and the cores to model it for."""

    backend: str
    set_name: str
    path: str
    cpus: tuple[str, ...]
    operations: tuple[str, ...]
    compiler: str


class StepCost(NamedTuple):
    job: Job
    instructions: Profile
    cycles: dict[str, Profile]
    mispredicts: float
    stack: int
    census: dict[str, float]


def steps_of(operation: str) -> list[str]:
    """A key loads in the same way each time, so `load+X` is a step of its own, and then X."""
    adds_loading = operation.startswith("load+") and not operation.endswith("_many")
    return [operation, operation.removeprefix("load+")] if adds_loading else [operation]


def butterflies(scheme: Scheme, name: str) -> Weighted:
    driver = scheme.driver
    out, zeros, multipliers = (driver.public(bytes(BUTTERFLY_BYTES)).at for _ in range(3))
    driver.ask("butterfly_multipliers", multipliers)
    yield 1, driver.call(name.replace("-", "_"), out, zeros, multipliers)


def run_steps(scheme: Scheme, job: Job) -> dict[str, list[tuple[float, Reply]]]:
    if set(job.cpus) - {"neoverse-v1"}:  # The others lack SHA3, SHA-512 and DIT.
        scheme.driver.variable("is_older_core", 1).write(b"\1")
    scheme.driver.use_keccak_path(job.path)
    steps: dict[str, Callable[[], Weighted]] = {
        **{name: partial(butterflies, scheme, name) for name in BUTTERFLIES},
        **{name: partial(scheme.kernel_step, name) for name in scheme.probe},
        **(scheme.steps() if set(job.operations) & {*scheme.operations, *scheme.one_shots} else {}),
    }
    replies = {}
    for name in dict.fromkeys(step for each in job.operations for step in steps_of(each)):
        if name in steps:
            with scheme.driver.scope():
                replies[name] = list(steps[name]())
    return replies


def program(job: Job) -> Path:
    backend = job.backend.removesuffix("-sha3")
    sources = SETS[job.set_name].sources(backend, job.set_name)
    if set(BUTTERFLIES) & set(job.operations):
        sources.append("tools/butterflies/butterflies.c")
    target = cbuild.Target(backend, "aarch64", job.compiler, DEBIAN_PYTHON_FLAGS)
    return build.link(target, sources, ["tools/arm_cost/older_core.c"], LINK_FLAGS)


def measure(job: Job, built: Path) -> dict[str, StepCost]:
    description = SETS[job.set_name]
    with traced(built) as (driver, traces):
        marked = run_steps(description(driver, job.set_name), job)
    with start(built, cbuild.QEMU_WITH_EVERY_FEATURE) as driver:
        driver.manner = PAINTED
        painted = run_steps(description(driver, job.set_name), job)
    costs = {}
    for name, replies in marked.items():
        work = Work((weight, traces[reply.region]) for weight, reply in replies)
        cycles = {cpu: work.cycles(cpu) for cpu in job.cpus}
        stack = max(len(reply.stack) for _, reply in painted[name])
        counts = census(work) if description.library == "sign" else {}
        costs[name] = StepCost(job, work.instructions(), cycles, work.mispredicts(), stack, counts)
    return costs


def _added(profiles: Iterable[Profile]) -> tuple[int, dict[str, int]]:
    """The total, and its parts from the largest down."""
    total: Counter[str] = Counter()
    for profile in profiles:
        total.update(profile)
    return round(total.total()), {name: round(part) for name, part in total.most_common()}


def combined(on_each_path: Sequence[Sequence[StepCost]]) -> Cost:
    """An operation's cost, from those of its steps.

    It has each core's cycles, with their `profile` by function; the deepest `stack`; and for each
    of the `paths`, its instructions, `functions`, `mispredicts` and the `census` of floor.py.
    `instructions` is the first's.
    """
    cost: Cost = {"paths": {}, "profile": {}}
    for steps in on_each_path:
        instructions, functions = _added(step.instructions for step in steps)
        mispredicts = round(sum(step.mispredicts for step in steps))
        counts = {"instructions": instructions, "mispredicts": mispredicts, "functions": functions}
        summed = sum((Counter(step.census) for step in steps), Counter[str]())
        cost["paths"][steps[0].job.path] = counts | {"census": dict(summed)}
        cost.setdefault("instructions", instructions)
        cost["stack"] = max(cost.get("stack", 0), *(step.stack for step in steps))
        for cpu in steps[0].cycles:
            cost[cpu], cost["profile"][cpu] = _added(step.cycles[cpu] for step in steps)
    return cost


def plan(
    backend: str,
    set_name: str,
    operations: Sequence[str] | None,
    cpus: Sequence[str],
    compiler: str,
) -> list[Job]:
    scheme = SETS[set_name]
    home = f"{backend}/{set_name}" == BUTTERFLY_HOME
    one_shots = () if backend == "ref" else scheme.one_shots
    usual = (*scheme.operations, *one_shots, *scheme.kernels, *(BUTTERFLIES if home else ()))
    wanted = tuple(name for name in operations or usual if home or name not in BUTTERFLIES)
    paths: dict[str, tuple[str, ...]]
    if backend == "neon":  # The path that every core can run comes first.
        paths = {PATHS[cpu]: (cpu,) for cpu in sorted(cpus, key=lambda cpu: PATHS[cpu] != "scalar")}
    elif backend == "ref":  # The portable KEMs run for too long to model.
        paths = {"scalar": tuple(cpus) if scheme.library == "sign" else ()}
    else:
        paths = {"sha3": ()}
    return [Job(backend, set_name, path, cores, wanted, compiler) for path, cores in paths.items()]


def measure_regions(jobs: Sequence[Job]) -> Costs:
    regions: dict[str, list[list[StepCost]]] = {}
    with ProcessPoolExecutor() as pool:
        builds = {(job.backend, job.set_name): job for job in jobs}
        programs = dict(zip(builds, pool.map(program, builds.values()), strict=True))
        results = pool.map(measure, jobs, [programs[job.backend, job.set_name] for job in jobs])
        for job, costs in zip(jobs, results, strict=True):
            for name in filter(costs.__contains__, job.operations):
                steps = [costs[step] for step in steps_of(name)]
                regions.setdefault(f"{job.backend}/{job.set_name}/{name}", []).append(steps)
    return {region: combined(each) for region, each in regions.items()}
