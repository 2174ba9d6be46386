"""Signing a batch of messages."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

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
    whole = ffi.buffer(work.signatures)
    signatures += [whole[start : start + size] for start in range(0, total, size)]
    idle.append(work)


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
        results.append([])
        crew.run(partial(_sign_chunk, instance, key, chunk, rnd, results[-1]), at_once=at_once)

    with Crew(threads) as crew:
        chunk: list[Any] = []
        room = MAX_BYTES
        for index, message in enumerate(messages):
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
