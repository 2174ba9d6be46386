"""Sharing a batch's chunks between the calling thread and helpers.

Only the calling thread reads the iterable and asks `randbytes`. It runs a chunk itself whenever
the helpers have enough, so that no thread has to be woken in a long batch.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable

from nccsign._chunks import IDLE_WORKSPACES, Workspaces
from nccsign._types import Any, Self
from nccsign._wording import type_name

Chunk = Callable[[Workspaces], None]  # It puts its results in their place, whenever it runs.

_CHUNKS_PER_HELPER = 2  # One to run, and one that waits.


def usable_cpus() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _thread_count(threads: Any) -> int:
    if threads is None:
        return usable_cpus()
    if isinstance(threads, bool) or not hasattr(threads, "__index__"):
        raise TypeError(f"threads must be an integer or None, not {type_name(threads)}")
    if threads < 1:
        raise ValueError("threads must be at least 1, or None for every CPU")
    return int(threads)


class Crew:
    """The threads of one batch. At the end of its `with` block, all chunks and helpers are done."""

    __slots__ = ("_helpers", "_pool", "_sent", "_workspaces")

    def __init__(self, threads: int | None) -> None:
        self._helpers = _thread_count(threads) - 1
        self._pool: Any = None

    def run(self, chunk: Chunk, *, at_once: bool) -> None:
        if at_once or not self._helpers or not self._hand_over(chunk):
            chunk(IDLE_WORKSPACES)

    def _hand_over(self, chunk: Chunk) -> bool:
        if not self._pool:
            from concurrent.futures import ThreadPoolExecutor  # It is slow to import.

            self._sent: deque[tuple[Any, Chunk]] = deque()
            self._workspaces: Workspaces = deque()
            self._pool = ThreadPoolExecutor(self._helpers, "nccsign")
        while self._sent and self._sent[0][0].done():
            self._sent.popleft()[0].result()
        if has_room := len(self._sent) < _CHUNKS_PER_HELPER * self._helpers:
            self._sent.append((self._pool.submit(chunk, self._workspaces), chunk))
        return has_room

    def _finish(self) -> None:
        for future, chunk in reversed(self._sent):
            if future.cancel():  # No helper has begun it.
                chunk(IDLE_WORKSPACES)
        for future, _ in self._sent:
            if not future.cancelled():
                future.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if not self._pool:
            return
        try:
            # An earlier chunk's error comes before the iterable's. Ctrl-C waits for no new chunk.
            if error is None or isinstance(error, Exception):
                self._finish()
        finally:
            self._pool.shutdown(cancel_futures=True)
            self._sent.clear()  # A traceback may keep this object.
            self._workspaces.clear()
