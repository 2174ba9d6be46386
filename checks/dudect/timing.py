"""Building and running measure.c."""

from __future__ import annotations

import secrets
import subprocess
from collections import Counter
from collections.abc import Sequence

from tools import cbuild

KERNELS = (
    "ntt",
    "intt",
    "pointwise",
    "add_secret_product",
    "add_t0_product",
    "power2round",
    "decompose",
    "make_hints",
    "reaches",
)
CONTROL = "control"


def program(target: cbuild.Target) -> list[str]:
    return [*target.runner(), str(cbuild.build(target, ["checks/dudect/measure.c"]))]


def measure(
    command: Sequence[str], set_index: int, kernel: str, count: int
) -> tuple[Counter[int], Counter[int]]:
    """How often each time occurred, with fixed secrets and with fresh ones."""
    arguments = map(str, (set_index, kernel, count, secrets.randbits(64)))
    output = subprocess.check_output([*command, *arguments], text=True)
    rows = [tuple(map(int, line.split())) for line in output.splitlines()]
    return Counter({row[0]: row[1] for row in rows}), Counter({row[0]: row[2] for row in rows})
