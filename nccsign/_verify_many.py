"""Verifying a batch of signatures."""

from __future__ import annotations

from collections.abc import Iterable

from nccsign._backends import Backend, find_backend
from nccsign._chunks import LONG, MAX_BYTES, MAX_ITEMS, held, long_weight, pointers_to, workspace
from nccsign._errors import InvalidSignature, failure
from nccsign._keys import PublicKey
from nccsign._types import Any, Buffer
from nccsign._wording import type_name

_LOADED = 0  # In place of a raw key's size.
_NO_KEY = object()

Row = tuple[Any, int, Any, Any]  # A key's memory, its raw size, a signature and a message.


class _Verdicts:
    """What has become of the items so far."""

    def __init__(self) -> None:
        self.count = 0
        self.failed: list[int] = []
        self.first_cause = ""

    def check(self, backend: Backend, rows: list[Row]) -> None:
        ffi, lib = backend.ffi, backend.lib
        statuses = ffi.new("int[]", len(rows))
        keys, raw_sizes, signatures, messages = zip(*rows, strict=True)
        sizes = list(map(len, messages))
        pointers, _kept = pointers_to(ffi, messages, sizes)
        with workspace(backend) as work:
            result = lib.nccsign_verify_many(
                statuses,
                len(rows),
                keys,
                raw_sizes,
                b"".join(signatures),
                list(map(len, signatures)),
                pointers,
                sizes,
                work.scratch,
                len(work.scratch),
            )
        if result < 0:
            raise failure(ffi, result)
        if result and not self.failed:
            status = next(filter(None, statuses))
            misfit = status == lib.NCCSIGN_BAD_ARGUMENT
            self.first_cause = (
                "its signature or key has the wrong length" if misfit else str(failure(ffi, status))
            )
        if result:
            self.failed += [at for at, status in enumerate(statuses, self.count) if status]
        self.count += len(rows)

    def conclude(self) -> None:
        if self.failed:
            error = InvalidSignature(
                f"{len(self.failed)} of {self.count} items failed; "
                f"the first is item {self.failed[0]}: {self.first_cause}"
            )
            error.indices = self.failed
            raise error


def _raw_key(key: Any, index: int) -> bytes | memoryview:
    try:
        return held(key, "")
    except TypeError:
        raise TypeError(
            f"the key of item {index} must be an nccsign.PublicKey or its raw bytes, "
            f"not {type_name(key)}"
        ) from None


def verify_many(
    items: Iterable[tuple[PublicKey | Buffer, Buffer, Buffer]], *, backend: str | None = None
) -> None:
    """Verify every (public_key, signature, message), faster than one at a time.

    >>> verify_many([(public, signature, b"hello"), (raw_key, other_signature, b"goodbye")])

    Returns None, or checks them all and then raises an InvalidSignature whose `indices` are the
    items that failed. A key is a PublicKey, or raw bytes, which run on `backend`.
    """
    current = for_raw_keys = find_backend(backend)
    from_buffer, verdicts = for_raw_keys.ffi.from_buffer, _Verdicts()
    rows: list[Row] = []
    room, loaded = MAX_BYTES, _NO_KEY
    for index, item in enumerate(items):
        try:
            key, signature, message = item
        except (TypeError, ValueError):
            raise TypeError(f"item {index} must be (public_key, signature, message)") from None
        if key is not loaded:  # Many items in a row often have one key.
            if isinstance(key, PublicKey):
                loaded, home = key, key._instance.backend
                memory, raw_size = key._expanded or key._memory, _LOADED
            else:
                raw = key if type(key) is bytes else _raw_key(key, index)
                memory = from_buffer(raw or b"\0")  # An empty key must not pass for a loaded one.
                loaded, home, raw_size = _NO_KEY, for_raw_keys, len(memory)
        if type(signature) is not bytes:
            signature = held(signature, f"the signature of item {index}")
        if type(message) is not bytes:
            message = held(message, f"the message of item {index}")

        if home is not current:
            if rows:
                verdicts.check(current, rows)
            current, rows, room = home, [], MAX_BYTES
        rows.append((memory, raw_size, signature, message))
        size = len(message)
        room -= raw_size + len(signature) + (size if size < LONG else long_weight(message, items))
        if room <= 0 or len(rows) == MAX_ITEMS:
            verdicts.check(current, rows)
            rows, room, loaded = [], MAX_BYTES, _NO_KEY
            raw = memory = signature = message = b""  # A view would stop its buffer's resizing.
    if rows:
        verdicts.check(current, rows)
    verdicts.conclude()
