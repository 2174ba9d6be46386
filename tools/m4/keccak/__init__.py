"""Keccak for the Cortex-M4: what csrc/m4/keccak.h declares."""

from __future__ import annotations

from collections.abc import Iterator

from tools.m4.keccak import lanes
from tools.m4.keccak.permutation import Permutation
from tools.m4.thumb import Assembly


def files() -> Iterator[tuple[str, str]]:
    code, permutation = Assembly("What m4/keccak.h declares."), Permutation()
    permutation.write(code)
    lanes.write(code, permutation.owed)
    yield "m4/keccak.S", str(code)
