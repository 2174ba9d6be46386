"""Welch's t-test on two histograms of times, whole and cropped."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

# dudect's crops: from the fastest 7% of the measurements to the fastest 99.9%, and then all.
SHARES = (*(1 - 0.5 ** (step / 10) for step in range(1, 101)), 1.0)
FEWEST = 1000  # In each class of a crop, for t to be near normal.


class Sums(NamedTuple):
    """Integers, so that no precision is lost over billions of measurements."""

    size: int
    total: int
    squares: int

    @property
    def variance_of_mean(self) -> float:
        return (self.size * self.squares - self.total**2) / (self.size**2 * (self.size - 1))


def _running_sums(histogram: Counter[int], times: list[int]) -> list[Sums]:
    moments = [accumulate([histogram[time] * time**power for time in times]) for power in range(3)]
    return [Sums(*each) for each in zip(*moments, strict=True)]


def _t(a: Sums, b: Sums) -> float:
    difference = (a.total * b.size - b.total * a.size) / (a.size * b.size)
    if difference == 0:
        return 0
    error = math.sqrt(a.variance_of_mean + b.variance_of_mean)
    return difference / error if error else math.copysign(math.inf, difference)


def cropped_t(fixed: Counter[int], fresh: Counter[int]) -> dict[int, float]:
    """t for each crop, by the longest time that it keeps. Ties stay, as a slow clock makes many."""
    times = sorted(fixed + fresh)
    crops = list(zip(_running_sums(fixed, times), _running_sums(fresh, times), strict=True))
    sizes = [a.size + b.size for a, b in crops]
    ends = sorted({bisect_left(sizes, share * sizes[-1]) for share in SHARES})
    return {
        times[end]: _t(*crops[end])
        for end in ends
        if min(sums.size for sums in crops[end]) >= FEWEST
    }


def largest_t(fixed: Counter[int], fresh: Counter[int]) -> float:
    return max(map(abs, cropped_t(fixed, fresh).values()))
