"""Firmware with the faults of plants.c, one at a time."""

from __future__ import annotations

from enum import IntEnum

from tools.m4_cost.calls import Emulator

SOURCES = ("checks/m4/plants.c",)
WRAPPED = ("keccak_rounds", "keccak_add_lanes", "wipe_stack", "leave_secret_call")
FLAGS = tuple(f"-Wl,--wrap=nccsign_{name}" for name in WRAPPED)


class Plant(IntEnum):
    NOTHING = 0
    WRONG_BYTE = 1
    NEEDS_ALIGNMENT = 2
    SECRET_BRANCH = 3
    SECRET_ADDRESS = 4
    SHALLOW_WIPE = 5
    LEFT_IN_FPU = 6
    LEFT_IN_CORE = 7
    BRANCH_ON_VERDICT = 8
    SECRET_CONDITION = 9
    READS_BEFORE = 10
    READS_PAST = 11
    WRITES_INPUT = 12

    def put_in(self, emulator: Emulator) -> None:
        emulator.put(self.to_bytes(4, "little"), emulator.symbols["plant"])
