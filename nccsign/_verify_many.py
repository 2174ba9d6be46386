"""Verifying a batch of signatures."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import repeat

from nccsign._backends import Backend, find_backend
from nccsign._buffers import as_array, refuse_cut_strings
from nccsign._chunks import (
    LONG,
    MAX_BYTES,
    Workspace,
    Workspaces,
    held,
    long_weight,
    may_be_refilled,
    pointers_to,
)
from nccsign._errors import InvalidSignature, failure
from nccsign._keys import PublicKey
from nccsign._threads import Crew
from nccsign._types import Any, Buffer
from nccsign._wording import type_name

_LOADED = 0  # In place of a raw key's size.
_NO_KEY = object()

# Twice signing's, since handing a chunk to another thread costs as much as several items.
MAX_ITEMS = 128

# For each item its key's memory, its key's raw size, its signature and its message.
Columns = tuple[list[Any], list[int], list[Any], list[Any]]


class _Verdicts:
    """What has become of the items so far. Chunks may end in any order, on any thread."""

    def __init__(self, crew: Crew) -> None:
        self.crew, self.count = crew, 0
        self.failed: list[int] = []
        self.causes: list[tuple[int, str]] = []  # Of each chunk's first failure.

    def check(self, backend: Backend, chunk: Columns, at_once: bool) -> None:
        start = self.count
        self.count += len(chunk[0])
        self.crew.run(lambda idle: self._verify_chunk(backend, chunk, start, idle), at_once=at_once)

    def _verify_chunk(self, backend: Backend, chunk: Columns, start: int, idle: Workspaces) -> None:
        ffi, lib = backend.ffi, backend.calls
        keys, raw_sizes, signatures, messages = chunk
        statuses = ffi.new("int[]", len(keys))
        sizes = list(map(len, messages))
        pointers, _kept = pointers_to(ffi, messages, sizes)
        work = Workspace.take(backend, idle)
        result = lib.nccsign_verify_many(
            statuses,
            len(keys),
            keys,
            raw_sizes,
            b"".join(signatures),
            list(map(len, signatures)),
            pointers,
            sizes,
            work.scratch,
            len(work.scratch),
        )
        idle.append(work)
        if result < 0:
            raise failure(ffi, result)
        if result:
            failed = [at for at, status in enumerate(statuses, start) if status]
            status = statuses[failed[0] - start]
            misfit = status == lib.NCCSIGN_BAD_ARGUMENT
            cause = "its signature or key has the wrong length" if misfit else failure(ffi, status)
            self.causes.append((failed[0], str(cause)))
            self.failed.extend(failed)

    def conclude(self) -> None:
        if self.failed:
            first, cause = min(self.causes)
            error = InvalidSignature(
                f"{len(self.failed)} of {self.count} items failed; "
                f"the first is item {first}: {cause}"
            )
            self.failed.sort()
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


def _empty_chunk() -> Columns:
    return [], [], [], []


def _check_in_chunks(items: Iterable[Any], for_raw_keys: Backend, verdicts: _Verdicts) -> None:
    keys, raw_sizes, signatures, messages = chunk = _empty_chunk()
    current, room, loaded = for_raw_keys, MAX_BYTES, _NO_KEY
    raw: bytes | memoryview = b""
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
                if type(key) is not bytes:  # As in a row of a NumPy array.
                    refuse_cut_strings(item, f"item {index}")
                raw = key if type(key) is bytes else _raw_key(key, index)
                memory = as_array(raw or b"\0")  # An empty key must not pass for a loaded one.
                loaded, home, raw_size = _NO_KEY, for_raw_keys, len(memory)
            if home is not current:
                if keys:
                    verdicts.check(current, chunk, at_once=False)
                keys, raw_sizes, signatures, messages = chunk = _empty_chunk()
                current, room = home, MAX_BYTES
        if type(signature) is not bytes or type(message) is not bytes:
            refuse_cut_strings(item, f"item {index}")
            signature = held(signature, f"the signature of item {index}")
            message = held(message, f"the message of item {index}")

        keys.append(memory)
        raw_sizes.append(raw_size)
        signatures.append(signature)
        messages.append(message)
        size = len(message)
        room -= raw_size + len(signature) + (size if size < LONG else long_weight(message, items))
        if room <= 0 or len(keys) == MAX_ITEMS:
            lent = any(map(may_be_refilled, (raw, signature, message), repeat(items)))
            verdicts.check(current, chunk, at_once=lent)
            keys, raw_sizes, signatures, messages = chunk = _empty_chunk()
            room, loaded = MAX_BYTES, _NO_KEY
            raw = memory = signature = message = b""  # A view would stop its buffer's resizing.
    if keys:
        verdicts.check(current, chunk, at_once=True)


def verify_many(
    items: Iterable[tuple[PublicKey | Buffer, Buffer, Buffer]],
    *,
    backend: str | None = None,
    threads: int | None = 1,
) -> None:
    """Verify every (public_key, signature, message), faster than one at a time.

    >>> verify_many([(public, signature, b"hello"), (raw_key, other_signature, b"goodbye")])

    Returns None, or checks them all and then raises an InvalidSignature whose `indices` are the
    items that failed. A key is a PublicKey, or raw bytes, which run on `backend`.
    `threads` chunks of them run at once; None is one for each CPU that the process may use.
    """
    for_raw_keys = find_backend(backend)
    with Crew(threads) as crew:
        verdicts = _Verdicts(crew)
        _check_in_chunks(items, for_raw_keys, verdicts)
    verdicts.conclude()
