"""How much of a batch goes to C at once, and the memory that such a chunk needs."""

from __future__ import annotations

from collections.abc import Sequence

from nccsign._backends import Backend
from nccsign._buffers import byte_view
from nccsign._sets import SIGNING
from nccsign._types import Any, Buffer

# A chunk ends at either limit. They bound its memory, and the wait for Ctrl-C.
MAX_ITEMS = 64
MAX_BYTES = 4 << 20
LONG = MAX_BYTES // 4  # A longer message counts as this, so that four such still share the lanes.
_SHORT = 1024  # On average, up to this size a copy is cheaper than a pointer from cffi.


def held(value: Buffer, name: str) -> bytes | memoryview:
    """The bytes of `value`, safe from an iterable that refills one buffer for each item."""
    view = byte_view(value, name)
    # One this large is not copied: see long_weight.
    return view.cast("B") if view.nbytes >= MAX_BYTES else view.tobytes()


def long_weight(message: bytes | memoryview, iterable: object) -> int:
    """A view ends its chunk where the iterable may refill it, so that C is done with it first."""
    return LONG if type(message) is bytes or type(iterable) in (list, tuple) else MAX_BYTES


def pointers_to(ffi: Any, messages: Sequence[Any], sizes: list[int]) -> tuple[Any, object]:
    """The messages' addresses, and what must be kept for as long as those are in use."""
    if sum(sizes) > _SHORT * len(sizes):
        return list(map(ffi.from_buffer, messages)), None
    joined = ffi.from_buffer(b"".join(messages))
    pointers = ffi.new("void *[]", len(sizes))  # To C, each NULL means that a message follows on.
    pointers[0] = joined
    return pointers, joined


class Workspace:
    """Scratch memory, which C wipes, and room for a chunk's signatures.

    It is kept for the next chunk, since faulting in fresh pages would undo a short batch's gain.
    """

    def __init__(self, backend: Backend) -> None:
        longest = max(each.signature_size for each in SIGNING.sets)
        self.scratch = backend.allocate(backend.chars, backend.lib.nccsign_batch_memory())
        self.signatures = backend.allocate(backend.chars, MAX_ITEMS * longest)
        self._idle = _idle.setdefault(backend, [])

    def __enter__(self) -> Workspace:
        return self

    def __exit__(self, *_: object) -> None:
        self._idle.append(self)


_idle: dict[Backend, list[Workspace]] = {}


def workspace(backend: Backend) -> Workspace:
    """One that no other thread has, until its `with` block ends."""
    try:
        return _idle[backend].pop()
    except LookupError:
        return Workspace(backend)
