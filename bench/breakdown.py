"""Where an operation's time goes, by sampling the program counter while it runs."""

from __future__ import annotations

import re
import subprocess
import time
from bisect import bisect_right
from collections import Counter
from functools import cache

from bench.native import address_of, ffi, helpers
from nccsign._backends import find_backend
from nccsign._measure.timing import Job

INTERVAL_MICROSECONDS = 100
OUTSIDE = "Python and libc"
REST = "other C"
# The first pattern found in a function's name decides. `ref` does its products through the NTT.
PARTS = {
    "Keccak": r"keccak|sponge|carry_in|add_other_block",
    "NTT": r"^i?ntt|pointwise|_pass|times_a|prepare_a",
    "challenge products": r"product|prepare_|recover_w",
    "sampling": r"sample|take_.*_block|move_term|finish_a|order_slots",
    "rounding, packing": r"pack|round|decompose|hints|reaches",
    REST: r"",
}


def part_of(function: str) -> str:
    return next(part for part, pattern in PARTS.items() if re.search(pattern, function))


@cache
def _functions(path: str | bytes) -> list[tuple[int, str]]:
    """A library's functions by offset, the static ones too."""
    listing = subprocess.run(["nm", "-n", path], stdout=subprocess.PIPE, text=True, check=True)
    found = re.findall(r"^([0-9a-f]+) [tT] _?([^$\s]+)$", listing.stdout, re.MULTILINE)
    if not any("ntt" in name for _, name in found):
        raise RuntimeError(f"{path!r} is stripped, so its functions cannot be told apart")
    return [(int(offset, 16), name) for offset, name in found]


def _part_at(address: int, backend: str) -> str:
    path, own = ffi.new("char **"), find_backend(backend).lib.nccsign_probe_kernel(0, 0)
    base = helpers().library_at(address_of(own), path)
    if helpers().library_at(address, path) != base:
        return OUTSIDE
    functions = _functions(ffi.string(path[0]))
    index = bisect_right(functions, address - base, key=lambda function: function[0])
    return part_of(functions[index - 1][1]) if index else REST


def shares(job: Job, backend: str, seconds: float) -> dict[str, float]:
    """Each part's fraction of the time, over as many runs as last `seconds`."""
    samples = ffi.new("uintptr_t[]", round(2e6 * seconds / INTERVAL_MICROSECONDS))
    if helpers().start_sampling(samples, len(samples), INTERVAL_MICROSECONDS):
        raise OSError(ffi.errno, "cannot start the sampling timer")
    try:
        end = time.process_time() + seconds
        while time.process_time() < end:
            job.run()
    finally:
        taken = helpers().stop_sampling()
    parts: Counter[str] = Counter()
    for address, hits in Counter(samples[0:taken]).items():
        parts[_part_at(address, backend)] += hits
    return {part: parts[part] / taken for part in (*PARTS, OUTSIDE)}
