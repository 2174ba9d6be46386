"""Buffers for C's results. They are used again, since making one costs more than a call.

Whoever borrows one wipes any secret from it before giving it back.
"""

from __future__ import annotations

from collections import deque

from nccsign._backends import import_library
from nccsign._sets import LONGEST_SIGNATURE
from nccsign._types import Any

_SIZE = LONGEST_SIGNATURE  # No secret with its ciphertext is as long.
_MOST_IDLE = 16

_ffi = import_library("sign", "ref").ffi
_idle: deque[tuple[Any, Any]] = deque(maxlen=_MOST_IDLE)
give_back = _idle.append


def borrow() -> tuple[Any, Any]:
    """An array for C that no other thread has, and a view of it whose slices are `bytes`."""
    try:
        return _idle.pop()
    except IndexError:
        array = _ffi.new("uint8_t[]", _SIZE)
        return array, _ffi.buffer(array)
