"""Signing a batch of messages."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from struct import unpack_from

from nccsign._buffers import is_one_message, refuse_cut_strings
from nccsign._chunks import (
    LONG,
    MAX_BYTES,
    MAX_ITEMS,
    Workspace,
    Workspaces,
    held,
    long_weight,
    may_be_refilled,
    pointers_to,
)
from nccsign._errors import failure
from nccsign._library import Instance
from nccsign._randomness import SEED_SIZE, RandomSource, draw, urandom
from nccsign._sets import SigningSet
from nccsign._threads import Crew
from nccsign._types import Any, Buffer


def _sign_chunk(
    instance: Instance[SigningSet],
    key: Any,
    messages: list[Any],
    rnd: bytes | None,  # None has C draw it from the system.
    signatures: list[bytes],
    idle: Workspaces,
) -> None:
    ffi, lib, size = instance.ffi, instance.lib, instance.parameters.signature_size
    if rnd is None:
        sign, hedge = lib.nccsign_python_sign_many, (instance.system_random, instance.null)
    else:
        sign, hedge = lib.nccsign_sign_many, (rnd, len(rnd))
    total, sizes = size * len(messages), list(map(len, messages))
    pointers, _kept = pointers_to(ffi, messages, sizes)
    work = Workspace.take(instance.backend, idle)
    scratch = work.scratch, len(work.scratch)
    status = sign(key, work.signatures, total, len(messages), pointers, sizes, *hedge, *scratch)
    if status < 0:
        raise failure(ffi, status)
    signatures += unpack_from(f"{size}s" * len(messages), ffi.buffer(work.signatures))
    idle.append(work)


def _are_short_bytes(chunk: list[Any]) -> bool:
    return set(map(type, chunk)) == {bytes} and sum(map(len, chunk)) < MAX_BYTES


def sign_many(
    instance: Instance[SigningSet],
    key: Any,
    messages: Iterable[Buffer],
    deterministic: bool,
    randbytes: RandomSource,
    threads: int | None,
) -> list[bytes]:
    if type(messages) is not list:
        if is_one_message(messages):
            raise TypeError("messages must be an iterable of messages: for just one, use sign()")
        refuse_cut_strings(messages, "messages")
    results: list[list[bytes]] = []

    def sign(chunk: list[Any], at_once: bool) -> None:
        rnd = b"" if deterministic else None
        if not deterministic and randbytes is not urandom:
            rnd = b"".join([draw(randbytes, SEED_SIZE) for _ in chunk])
        part: list[bytes] = []
        results.append(part)
        crew.run(lambda idle: _sign_chunk(instance, key, chunk, rnd, part, idle), at_once=at_once)

    with Crew(threads) as crew:
        done = 0
        # A list can be read ahead, so the usual chunk needs no look at each message.
        while type(messages) is list and done < len(messages):
            if not _are_short_bytes(chunk := messages[done : done + MAX_ITEMS]):
                break
            sign(chunk, at_once=len(chunk) < MAX_ITEMS)
            done += len(chunk)
        chunk, room = [], MAX_BYTES
        for index, message in enumerate(islice(messages, done, None), done):
            if type(message) is not bytes:
                message = held(message, f"message {index}")
            chunk.append(message)
            size = len(message)
            room -= size if size < LONG else long_weight(message, messages)
            if room <= 0 or len(chunk) == MAX_ITEMS:
                sign(chunk, may_be_refilled(message, messages))
                chunk, room, message = [], MAX_BYTES, b""  # A view would stop a buffer's resizing.
        if chunk:
            sign(chunk, at_once=True)
    signatures: list[bytes] = []
    for each in results:
        signatures += each
    return signatures
