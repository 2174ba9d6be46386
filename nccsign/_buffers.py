"""Checking bytes arguments."""

from __future__ import annotations

from nccsign._types import Any, Buffer


def byte_view(value: Buffer, name: str) -> memoryview:
    """A view of `value`, which keeps it from being resized. Its size is `nbytes`, not `len`."""
    if isinstance(value, str):
        raise TypeError(f"{name} must be bytes, not str: encode it first")
    try:
        view = memoryview(value)
    except TypeError:
        raise TypeError(f"{name} must be bytes-like, not {type(value).__name__}") from None
    if not view.c_contiguous:
        raise TypeError(f"{name} must be a contiguous buffer: copy it with bytes() first")
    return view


def for_c(ffi: Any, value: Buffer, name: str) -> Any:
    """`value` as cffi takes it for a pointer, without a copy. Its `len` is its size in bytes."""
    if type(value) is bytes:
        return value
    view = byte_view(value, name)
    return ffi.from_buffer("uint8_t[]", view) if view.nbytes else b""
