"""The constant-time base64 in C, against Python's."""

import base64
import random
import re
import string

import pytest

from nccsign import _base64, _pem
from nccsign._backends import find_backend

DIGITS = (string.ascii_letters + string.digits + "+/").encode()


@pytest.mark.parametrize("size", [*range(8), 935, 5568])
def test_round_trip(size):
    body = random.Random(size).randbytes(size)
    text = base64.b64encode(body)
    assert _base64.encode(body) == text
    assert _base64.decode(memoryview(text), size) == body


def test_every_digit_in_every_place():
    for shift in range(4):
        text = DIGITS[shift:] + DIGITS[:shift]
        body = base64.b64decode(text)
        assert (_base64.decode(memoryview(text), 48), _base64.encode(body)) == (body, text)


def test_the_outline_of_every_byte():
    every = bytes(range(256))
    assert _base64.outline(every) == bytes(65 if byte in DIGITS else byte for byte in every)
    for byte in DIGITS:
        kept = byte if byte in b"nrt" else 65
        assert _base64.outline(bytes([92, byte, byte])) == bytes([92, kept, 65])


def test_decoding_skips_what_the_outline_shows():
    others = bytes(byte for byte in range(256) if byte not in DIGITS)
    assert _base64.decode(memoryview(rb"b\nn\r\tJ" + others + b"0"), 3) == b"nrt"


@pytest.mark.parametrize("mark", ["-----BEG", "-----END"])
def test_armour(mark):
    for encoding in "ascii", "utf-16", "utf-32-be":
        assert _base64.is_armoured(mark.encode(encoding))
        assert _base64.is_armoured(f"x-{mark} and more".encode(encoding))
    for at in range(8):
        assert not _base64.is_armoured(f"{mark[:at]}x{mark[at + 1 :]}".encode())


@pytest.mark.parametrize(
    ("call", "source", "size"),
    [("encode", b"abcd", 8), ("decode", b"YWJj ZA==", 4), ("outline", b"abcd", 4)],
)
def test_a_wrong_size_is_refused_without_a_write_past_it(backend, call, source, size):
    library = find_backend(backend)
    for room in range(13):
        out = library.ffi.new("uint8_t[]", 16)
        status = getattr(library.lib, f"nccsign_base64_{call}")(out, room, source, len(source))
        assert status == (0 if room == size else library.lib.NCCSIGN_BAD_ARGUMENT)
        assert not any(out[room:16])


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b" ", rb"\n", "\xa0".encode()])
def test_python_searches_the_same_text_whatever_the_key(newline):
    def searched(seed):
        block = _pem.wrap(_pem.Label(_pem.PRIVATE), random.Random(seed).randbytes(935), newline)
        text = _pem._Text(block)
        return text.outline, text.markers

    outline, markers = searched(1)
    assert (outline, markers) == searched(2)
    assert [marker.word for marker in markers] == ["BEGIN", "END"]
    assert not re.search(rb"[B-Z0-9+/]", outline)
