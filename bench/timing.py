"""Clocks, and timing several things in turn so that the machine's drift touches all alike."""

from __future__ import annotations

import gc
import os
import struct
import sys
import time
from collections.abc import Callable, Mapping
from statistics import median, quantiles
from typing import NamedTuple

from bench.native import helpers

HARDWARE_CYCLES = (0, 0)  # PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES


class Clock(NamedTuple):
    read: Callable[[], int]
    unit: str


# Elapsed time would favour short jobs on a busy machine, since they are preempted less often.
CPU_TIME = Clock(time.thread_time_ns, "ns")
WALL = Clock(time.perf_counter_ns, "ns")


def counter_clock(event: tuple[int, int] = HARDWARE_CYCLES) -> Clock | None:
    """None where the system has no such counter, or does not allow it."""
    counter = helpers().open_counter(*event)
    if counter < 0:
        return None

    def read() -> int:
        count, enabled, running = struct.unpack("3Q", os.read(counter, 24))
        if running < enabled:
            sys.exit(
                "the cycle counter missed part of the run, as it does on a core of another kind: "
                "pin the run with taskset, or pass --time"
            )
        return int(count)

    return Clock(read, "cycles")


class Job(NamedTuple):
    run: Callable[[], object]
    calls: int  # How many of the thing measured one run holds.


def interleave(jobs: Mapping[str, Job], rounds: int, clock: Clock) -> dict[str, list[float]]:
    """Each job's cost per call in each round. A round to warm up comes first, and is dropped."""
    samples: dict[str, list[float]] = {name: [] for name in jobs}
    gc.disable()
    try:
        for _ in range(1 + rounds):
            for name, (run, calls) in jobs.items():
                start = clock.read()
                run()
                samples[name].append((clock.read() - start) / calls)
    finally:
        gc.enable()
    return {name: each[1:] for name, each in samples.items()}


def summary(samples: list[float]) -> dict[str, float]:
    """The median, and the interquartile range as a fraction of it."""
    low, _, high = quantiles(samples, method="inclusive")
    return {"median": median(samples), "spread": (high - low) / median(samples)}
