"""Drawing from a caller's source of random bytes, and the source that a seed stands for."""

from __future__ import annotations

from collections.abc import Callable
from posix import urandom as urandom  # Even if os.urandom has been replaced. C stands in for it.

from nccsign._buffers import byte_view
from nccsign._types import Buffer

RandomSource = Callable[[int], Buffer]

SEED_SIZE = 32


def draw(randbytes: RandomSource, size: int) -> bytes:
    drawn = randbytes(size)
    if type(drawn) is not bytes:
        # A copy, since the source may fill the same buffer again.
        drawn = byte_view(drawn, "the result of randbytes").tobytes()
    if len(drawn) != size:
        raise ValueError(f"randbytes returned {len(drawn)} bytes, not the {size} asked for")
    return drawn


def seeded_source(seed: Buffer, set_name: str) -> RandomSource:
    """The stream SHAKE256(seed || set_name)."""
    from hashlib import shake_256  # Loads OpenSSL, which most programs here never need.

    view = byte_view(seed, "seed")
    if view.nbytes != SEED_SIZE:
        raise ValueError(f"seed must have {SEED_SIZE} bytes, not {view.nbytes}")
    stream, end = shake_256(view.tobytes() + set_name.encode("ascii")), 0

    def randbytes(size: int) -> bytes:
        nonlocal end
        end += size
        return stream.digest(end)[end - size :]

    return randbytes
