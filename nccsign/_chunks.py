"""How much of a batch goes to C at once, and the memory that such a chunk needs."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from nccsign._backends import Backend
from nccsign._buffers import as_array, byte_view
from nccsign._sets import LONGEST_SIGNATURE
from nccsign._types import Any, Buffer

# A chunk ends at either limit. They bound its memory, and the wait for Ctrl-C.
MAX_ITEMS = 64  # In signing.
MAX_BYTES = 4 << 20
LONG = MAX_BYTES // 4  # A longer message counts as this, so that four such still share the lanes.
_SHORT = 1024  # On average, up to this size a copy is cheaper than a pointer from cffi.


def held(value: Buffer, name: str) -> bytes | memoryview:
    """The bytes of `value`, safe from an iterable that refills one buffer for each item."""
    if type(value) is bytes:
        return value
    view = byte_view(value, name)
    # One this large is not copied: see long_weight.
    return view.cast("B") if view.nbytes >= MAX_BYTES else view.tobytes()


def may_be_refilled(value: object, iterable: object) -> bool:
    """Whether C must be done with what `held` gave before the iterable is asked for more."""
    return type(value) is memoryview and type(iterable) not in (list, tuple)


def long_weight(message: bytes | memoryview, iterable: object) -> int:
    """A message that may be refilled ends its chunk."""
    return MAX_BYTES if may_be_refilled(message, iterable) else LONG


def pointers_to(ffi: Any, messages: Sequence[Any], sizes: list[int]) -> tuple[Any, object]:
    """The messages' addresses, and what must be kept for as long as those are in use."""
    if sum(sizes) > _SHORT * len(sizes):
        return list(map(as_array, messages)), None
    joined = ffi.from_buffer(b"".join(messages))
    pointers = ffi.new("void *[]", len(sizes))  # To C, each NULL means that a message follows on.
    pointers[0] = joined
    return pointers, joined


class Workspace:
    """Scratch memory, which C wipes, and room for a chunk's signatures.

    It is kept for the next chunk, since faulting in fresh pages would undo a short batch's gain.
    """

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self.scratch = backend.allocate("char[]", backend.lib.nccsign_batch_memory())
        self.signatures = backend.allocate("char[]", MAX_ITEMS * LONGEST_SIGNATURE)

    @staticmethod
    def take(backend: Backend, idle: Workspaces) -> Workspace:
        """One that no other thread has, until it is appended to `idle`."""
        try:
            last = idle.pop()
        except IndexError:
            return Workspace(backend)
        fits = last.backend is backend or len(last.scratch) >= backend.lib.nccsign_batch_memory()
        return last if fits else Workspace(backend)


Workspaces = deque[Workspace]
IDLE_WORKSPACES: Workspaces = deque(maxlen=1)  # All that outlasts a batch: under 1 MiB.
