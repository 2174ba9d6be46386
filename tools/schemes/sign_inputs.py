"""Keys and seeds with which NCC-Sign takes a chosen path."""

from __future__ import annotations

import io
from collections.abc import Callable
from hashlib import shake_256

from nccsign import PrivateKey
from nccsign._measure.workload import sign_counting
from tools.schemes.base import replaced, seed, vectors

SEED_SIZE = 32
ZETA = bytes(range(SEED_SIZE))  # It meets no zero in any set.
MU = bytes(64)
ATTEMPTS = 3  # In the signatures of the exits.


def zeta_that_meets_a_zero(set_name: str) -> bytes:
    case = next(case for case in vectors(set_name)["keygen"] if "meets a zero" in case["why"])
    return bytes(case["random"][:SEED_SIZE])


def sound_key(set_name: str, index: int) -> bytes:
    return PrivateKey.generate(set_name, randbytes=io.BytesIO(ZETA + seed(index)).read).to_bytes()


def attempts(encoded: bytes, function: str, message: bytes, rnd: bytes = b"") -> int:
    """From the installed library, since a driver may be a thousand times slower."""
    return sign_counting(PrivateKey.from_bytes(encoded, allow_weak=True), message, rnd, function)[0]


def seed_for_attempts(
    secret: int, attempts_with: Callable[[bytes], int], wanted: int = ATTEMPTS
) -> bytes:
    """The number of attempts is public, so two runs compare only if they take as many."""
    return next(x for x in map(seed, range(secret, 2000, 2)) if attempts_with(x) == wanted)


def with_k(encoded: bytes, k: bytes) -> bytes:
    return replaced(encoded, SEED_SIZE, k)


def with_tr(encoded: bytes, tr: bytes) -> bytes:
    return replaced(encoded, 2 * SEED_SIZE, tr)


def mu_of(tr: bytes, message: bytes) -> bytes:
    return shake_256(tr + message).digest(len(MU))
