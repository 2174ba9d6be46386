"""The package's exceptions, and the one that each status of the C libraries stands for."""

from __future__ import annotations

import os
from collections.abc import Sequence

from nccsign._types import Any


class InvalidSignature(Exception):
    """The signature is not this key's signature of this message.

    From `verify_many`, `indices` lists the items that failed.
    """

    __module__ = "nccsign"
    indices: Sequence[int] = ()


class InvalidKey(ValueError):
    """The data is not a sound key of the kind asked for."""

    __module__ = "nccsign"


class WeakKey(InvalidKey):
    """An undamaged private key from KpqClean's faulty sampler."""

    __module__ = "nccsign"


class InvalidCiphertext(ValueError):
    """The ciphertext has the wrong length, or NTRU+ rejects it."""

    __module__ = "nccsign.kem"


_FAILURES: dict[str, tuple[type[Exception], str]] = {
    "BAD_ARGUMENT": (RuntimeError, "the C library refused its arguments"),
    "ZETA_MEETS_ZERO": (ValueError, "randbytes is not random: it gave no usable zeta"),
    "T1_OUT_OF_RANGE": (InvalidKey, "damaged public key: t1 is out of range"),
    "SECRET_OUT_OF_RANGE": (InvalidKey, "damaged private key: s1 or s2 is out of range"),
    "KEY_INCONSISTENT": (
        InvalidKey,
        "damaged private key: its t0 and tr do not follow from its zeta, s1 and s2",
    ),
    "KEY_WEAK": (
        WeakKey,
        "weak private key, made by KpqClean's faulty sampler: replace it, "
        "or load it with allow_weak=True",
    ),
    "TOO_MANY_ATTEMPTS": (RuntimeError, "signing failed 1000 attempts: the key is unsound"),
    "Z_OUT_OF_RANGE": (InvalidSignature, "the signature's z is out of range"),
    "TOO_MANY_HINTS": (InvalidSignature, "the signature has too many hints"),
    "HASH_DIFFERS": (InvalidSignature, "the signature does not match this message and key"),
    "KEM_SOURCE_STUCK": (ValueError, "randbytes is not random: it gave no usable key"),
    "KEM_KEY_OUT_OF_RANGE": (InvalidKey, "damaged key: a value is out of range"),
    "KEM_KEY_DAMAGED": (InvalidKey, "damaged private key: its parts do not fit together"),
    "KEM_KEY_ENCODING": (InvalidKey, "damaged key: its encoding has bits that no key has"),
    "KEM_KEY_INVERSE": (InvalidKey, "damaged private key: its f_p is not the inverse of its f"),
    "KEM_KEY_SHAPE": (InvalidKey, "damaged private key: its f and g have the wrong shape"),
    "KEM_CIPHERTEXT_REJECTED": (
        InvalidCiphertext,
        "the ciphertext is damaged, or was not made for this key",
    ),
}


def failure(ffi: Any, status: int) -> Exception:
    name = ffi.typeof("enum nccsign_status").elements[status]
    if name == "NCCSIGN_RANDOM_FAILED":  # Only the system's source is given to C.
        return OSError(ffi.errno, f"the system gave no random bytes: {os.strerror(ffi.errno)}")
    kind, message = _FAILURES[name.removeprefix("NCCSIGN_")]
    return kind(message)
