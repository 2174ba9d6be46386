"""What a second thread gains a batch, and how many cores the GIL would let it use."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial
from statistics import median
from typing import Any
from unittest.mock import patch

import nccsign
from nccsign._measure.survey import TIMES
from nccsign._measure.timing import Clock, Effort, Job, gain, interleave, microseconds
from nccsign._measure.workload import MESSAGE_SIZE, SEED
from tools.markdown import table

SETS = "NCC-Sign-1", "NCC-Sign-3"
MESSAGES, FEW_MESSAGES = 4096, 256
WALL = Clock(time.perf_counter_ns, "ns")
C_CALLS = {"sign_many": "nccsign_python_sign_many", "verify_many": "nccsign_verify_many"}
READING = (
    f"Batches of {MESSAGES:,} messages of {MESSAGE_SIZE} bytes with one loaded key, in elapsed µs "
    "an item. The GIL is held for all of one thread's CPU time but that in C. No number of cores "
    "can gain more than the inverse of that share."
)

Figures = dict[str, dict[str, dict[str, list[float]]]]  # By set, batch and column, for each round.


def _share_with_gil(batch: Callable[[], object], library: Any, name: str) -> float:
    call, ffi, in_c = getattr(library.calls, name), library.ffi, 0
    arrays = [
        each.kind == "pointer" and ffi.getctype(each.item, "[]") for each in ffi.typeof(call).args
    ]

    def timed(*arguments: Any) -> Any:
        nonlocal in_c
        ready = [  # cffi would convert these before it releases the GIL.
            ffi.new(array, each) if isinstance(each, list | tuple) else each
            for array, each in zip(arrays, arguments, strict=True)
        ]
        start = time.thread_time_ns()
        result = call(*ready)
        in_c += time.thread_time_ns() - start
        return result

    with patch.object(library.calls, name, timed):
        start = time.thread_time_ns()
        batch()
        whole = time.thread_time_ns() - start
    assert in_c, f"the batch never called {name}"
    return 1 - in_c / whole


def _measure_set(set_name: str, effort: Effort) -> dict[str, dict[str, list[float]]]:
    key, count = (
        nccsign.PrivateKey.from_seed(SEED, set_name),
        MESSAGES if effort.least else FEW_MESSAGES,
    )
    messages = [number.to_bytes(MESSAGE_SIZE, "little") for number in range(count)]
    signed = zip(key.sign_many(messages), messages, strict=True)
    items = [(key.public_key(), signature, message) for signature, message in signed]
    batches: dict[str, Callable[..., object]] = {
        "sign_many": partial(key.sign_many, messages),
        "verify_many": partial(nccsign.verify_many, items),
    }
    figures = {}
    for name, batch in batches.items():
        jobs = {str(n): Job(partial(batch, threads=n), count) for n in (1, 2)}
        shares = [_share_with_gil(batch, key._backend, C_CALLS[name]) for _ in range(3)]
        figures[name] = interleave(jobs, effort, WALL) | {"GIL": shares}
    return figures


def measure(effort: Effort) -> Figures:
    return {name: _measure_set(name, effort) for name in SETS}


def as_table(figures: Mapping[str, Mapping[str, Mapping[str, list[float]]]]) -> str:
    rows = []
    for set_name, batches in figures.items():
        for name, by in batches.items():
            ratio, share = gain(by["1"], by["2"]), median(by["GIL"])
            costs = (f"{microseconds(by[threads]):.1f}" for threads in "12")
            gained = f"{ratio.median:.2f}{TIMES} ± {ratio.spread:.0%}"
            rows.append([set_name, name, *costs, gained, f"{share:.1%}", f"{1 / share:.0f}"])
    header = ["set", "batch", "1 thread", "2 threads", "gain", "holds the GIL", "cores it allows"]
    return table(header, rows, labels=2)
