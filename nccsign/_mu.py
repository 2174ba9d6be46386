"""mu, the hash that is signed in a message's place: SHAKE256(tr || message)."""

from __future__ import annotations

import errno

from nccsign._buffers import byte_view
from nccsign._types import Any, BinaryFile, Buffer

MU_SIZE = 64
_TR_SIZE = 32
_PIECE_SIZE = 1 << 16


def _shake256(data: bytes) -> Any:
    from hashlib import shake_256  # Loads OpenSSL, which would slow down `import nccsign`.

    return shake_256(data)


def tr_of(public_key: bytes) -> bytes:
    tr: bytes = _shake256(public_key).digest(_TR_SIZE)
    return tr


def start_mu(public_key: bytes) -> Any:
    """A hashlib sponge that is ready for the message."""
    return _shake256(tr_of(public_key))


def checked_mu(mu: Buffer) -> bytes:
    view = byte_view(mu, "mu")
    if view.nbytes != MU_SIZE:
        raise ValueError(f"mu must have {MU_SIZE} bytes, not {view.nbytes}: make it with MuHasher")
    return view.tobytes()


def read_piece(file: BinaryFile) -> memoryview:
    """The next bytes of `file`, of which there are none only at its end."""
    piece = file.read(_PIECE_SIZE)
    if piece is None:
        raise BlockingIOError(errno.EAGAIN, "the file is non-blocking, and has no data ready")
    return byte_view(piece, "the result of file.read")


def mu_of_file(public_key: bytes, file: BinaryFile) -> bytes:
    if not hasattr(file, "read"):
        raise TypeError(f"file must be a binary file object, not {type(file).__name__}")
    # An empty read consumes nothing, and cannot fail to decode.
    if isinstance(file.read(0), str):
        raise TypeError('file is in text mode: open it with "rb"')
    sponge = start_mu(public_key)
    while piece := read_piece(file):
        sponge.update(piece)
    mu: bytes = sponge.digest(MU_SIZE)
    return mu
