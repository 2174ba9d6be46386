"""Base64 in constant time. csrc/common/base64.h says what each call does."""

from __future__ import annotations

from nccsign._backends import find_backend
from nccsign._buffers import as_array

_C = find_backend("ref")


def _convert(name: str, source: bytes | memoryview, size: int) -> bytes:
    result = _C.ffi.new("uint8_t[]", size)
    try:
        if getattr(_C.lib, name)(result, size, as_array(source), len(source)):
            raise RuntimeError("the C library refused its arguments")
        return bytes(_C.ffi.buffer(result))
    finally:
        _C.lib.nccsign_wipe(result, size)


def encode(body: bytes) -> bytes:
    return _convert("nccsign_base64_encode", body, (len(body) + 2) // 3 * 4)


def decode(text: memoryview, size: int) -> bytes:
    return _convert("nccsign_base64_decode", text, size)


def outline(text: bytes) -> bytes:
    return _convert("nccsign_base64_outline", text, len(text))


def is_armoured(data: bytes) -> bool:
    return bool(_C.lib.nccsign_base64_is_armoured(data, len(data)))
