"""Hashing a message that comes in pieces."""

from __future__ import annotations

from nccsign._buffers import byte_view
from nccsign._keys import PublicKey
from nccsign._mu import MU_SIZE, start_mu
from nccsign._types import Any, Buffer
from nccsign._wording import type_name


class MuHasher:
    """Computes the mu of one message under one key, for `sign_mu` and `verify_mu`."""

    __module__ = "nccsign"
    __slots__ = ("_sponge",)

    def __init__(self, public_key: PublicKey) -> None:
        if not isinstance(public_key, PublicKey):
            raise TypeError(f"public_key must be an nccsign.PublicKey, not {type_name(public_key)}")
        self._sponge = start_mu(public_key.to_bytes())

    def _unfinished(self) -> Any:
        if self._sponge is None:
            raise ValueError("this MuHasher is finalized: make a new one, or copy() it beforehand")
        return self._sponge

    def update(self, data: Buffer) -> None:
        """Add the next piece of the message."""
        self._unfinished().update(byte_view(data, "data"))

    def copy(self) -> MuHasher:
        """An independent hasher that has had the same pieces."""
        twin = object.__new__(type(self))
        twin._sponge = self._unfinished().copy()
        return twin

    __copy__ = copy

    def finalize(self) -> bytes:
        """The 64 bytes of mu. The hasher cannot be used again."""
        mu: bytes = self._unfinished().digest(MU_SIZE)
        self._sponge = None
        return mu
