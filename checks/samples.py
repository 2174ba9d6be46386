"""Inputs that lead each operation to each of its exits."""

from __future__ import annotations

import json
from functools import cache
from hashlib import shake_256

from nccsign import ParameterSet, PrivateKey
from nccsign._backends import find_backend
from tools.cbuild import ROOT

SEED_SIZE, MU_SIZE = 32, 64
ZETA = bytes(range(SEED_SIZE))  # It meets no zero in any set.
DEGREES = {"NCC-Sign-1": 1152, "NCC-Sign-3": 1536, "NCC-Sign-5p": 2048, "NCC-Sign-5": 2304}


def status(name: str) -> int:
    return int(getattr(find_backend("ref").lib, f"NCCSIGN_{name}"))


def seed(index: int) -> bytes:
    return shake_256(index.to_bytes(4, "little")).digest(SEED_SIZE)


def zeta_that_meets_zero(parameter_set: ParameterSet) -> bytes:
    cases = json.loads((ROOT / "tests/vectors" / f"{parameter_set.name}.json").read_bytes())
    case = next(case for case in cases["keygen"] if "meets a zero" in case["why"])
    return bytes.fromhex(case["random"])[:SEED_SIZE]


@cache
def private_keys(parameter_set: ParameterSet, index: int) -> dict[str, bytes]:
    """Encoded keys that share ZETA, by the status of loading them."""
    draws = iter([ZETA, seed(index)])
    sound = PrivateKey.generate(parameter_set, randbytes=lambda _: next(draws)).to_bytes()
    s_size = DEGREES[parameter_set.name] * 3 // 8
    s2, t0 = 3 * SEED_SIZE + s_size, 3 * SEED_SIZE + 2 * s_size

    def added(key: bytes, offset: int, amount: int) -> bytes:
        value = int.from_bytes(key, "little") + (amount << 8 * offset)
        return value.to_bytes(len(key), "little")

    # The fields count downwards. Lowering s2[0] to -2 lowers t0[0] as much, and leaves t1 alone.
    drop = 3 - sound[s2] % 8
    return {
        "OK": sound,
        "KEY_WEAK": added(added(sound, s2, drop), t0, drop),
        "KEY_INCONSISTENT": added(sound, t0, 1),
        "SECRET_OUT_OF_RANGE": added(sound, s2, 4),
    }
