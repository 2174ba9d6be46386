"""MuHasher, and the methods for mu and for files."""

import array
import copy
import io
import os
import random
import tempfile
import tracemalloc
import typing
from hashlib import shake_256

import pytest

from nccsign import InvalidSignature, MuHasher, PrivateKey, PublicKey

KEY = PrivateKey.from_seed(bytes(32), "NCC-Sign-1")
PUBLIC = KEY.public_key()
MESSAGE = random.Random(1).randbytes(1000)
SIGNATURE = KEY.sign(MESSAGE, deterministic=True)


def mu_of(public, *pieces):
    hasher = MuHasher(public)
    for piece in pieces:
        hasher.update(piece)
    return hasher.finalize()


@pytest.mark.parametrize("options", [{"deterministic": True}, {"randbytes": bytes}])
def test_same_signature_as_on_the_whole_message(key, options):
    public, expected = key.public_key(), key.sign(MESSAGE, **options)
    mu = mu_of(public, MESSAGE[:137], b"", MESSAGE[137:])
    assert key.sign_mu(mu, **options) == expected
    assert key.sign_file(io.BytesIO(MESSAGE), **options) == expected
    assert public.verify_mu(expected, mu) is None
    assert public.verify_file(expected, io.BytesIO(MESSAGE)) is None


@pytest.mark.parametrize("method", [MuHasher.__init__, PrivateKey.sign_file, PublicKey.verify_mu])
def test_annotations_resolve_at_run_time(method):
    assert typing.get_type_hints(method).keys() == method.__annotations__.keys()


def test_mu_is_the_schemes():
    tr = shake_256(PUBLIC.to_bytes()).digest(32)
    assert mu_of(PUBLIC, MESSAGE) == shake_256(tr + MESSAGE).digest(64)


def test_hedged_by_default():
    assert KEY.sign_mu(bytes(64)) != KEY.sign_mu(bytes(64))
    assert KEY.sign_file(io.BytesIO()) != KEY.sign_file(io.BytesIO())


def test_another_message_does_not_verify():
    with pytest.raises(InvalidSignature, match="does not match"):
        PUBLIC.verify_mu(SIGNATURE, mu_of(PUBLIC, MESSAGE, b"\0"))
    with pytest.raises(InvalidSignature, match="does not match"):
        PUBLIC.verify_file(SIGNATURE, io.BytesIO(MESSAGE[:-1]))


def test_any_contiguous_buffer_counts_by_its_bytes():
    mu = array.array("I", mu_of(PUBLIC, array.array("I", MESSAGE)))
    assert KEY.sign_mu(mu, deterministic=True) == SIGNATURE
    assert PUBLIC.verify_mu(array.array("I", SIGNATURE), mu) is None


@pytest.mark.parametrize("duplicate", [MuHasher.copy, copy.copy])
def test_a_copy_is_independent(duplicate):
    first = MuHasher(PUBLIC)
    first.update(b"shared ")
    second = duplicate(first)
    first.update(b"one")
    assert first.finalize() == mu_of(PUBLIC, b"shared one")
    assert second.finalize() == mu_of(PUBLIC, b"shared ")


@pytest.mark.parametrize("use", [MuHasher.finalize, MuHasher.copy, lambda each: each.update(b"")])
def test_a_finalized_hasher_is_spent(use):
    hasher = MuHasher(PUBLIC)
    hasher.finalize()
    with pytest.raises(ValueError, match="finalized"):
        use(hasher)


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: MuHasher(KEY), TypeError, "an nccsign.PublicKey, not nccsign.PrivateKey"),
        (lambda: MuHasher(PUBLIC).update("text"), TypeError, "encode it"),
        (lambda: MuHasher(PUBLIC).update(memoryview(MESSAGE)[::2]), TypeError, "contiguous"),
        (lambda: KEY.sign_mu(bytes(63)), ValueError, "64 bytes, not 63"),
        (lambda: KEY.sign_mu(None), TypeError, "mu must be bytes-like"),
        (lambda: PUBLIC.verify_mu(SIGNATURE, bytes(65)), ValueError, "64 bytes, not 65"),
        (lambda: PUBLIC.verify_mu(b"", bytes(64)), InvalidSignature, "wrong length"),
        (lambda: KEY.sign_file("path"), TypeError, "binary file object, not str"),
        (lambda: PUBLIC.verify_file(SIGNATURE, MESSAGE), TypeError, "file object, not bytes"),
    ],
)
def test_bad_arguments(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize("size", [0, (1 << 16) - 1, 1 << 16, (1 << 16) + 1, 200_000])
def test_files_around_the_size_of_a_read(size):
    message = random.Random(size).randbytes(size)
    assert PUBLIC.verify(KEY.sign_file(io.BytesIO(message)), message) is None


def test_short_reads():
    class Trickle(io.BytesIO):
        def read(self, size):
            return super().read(min(size, 7))

    assert KEY.sign_file(Trickle(MESSAGE), deterministic=True) == SIGNATURE


def test_a_file_is_read_from_its_position_and_left_open():
    file = io.BytesIO(b"skip" + MESSAGE)
    file.seek(4)
    assert KEY.sign_file(file, deterministic=True) == SIGNATURE
    assert file.read() == b""


@pytest.mark.parametrize("content", [b"", b"text", b"\xff"])
def test_text_mode(content):
    with tempfile.NamedTemporaryFile("r", encoding="utf-8") as file:
        os.pwrite(file.fileno(), content, 0)
        with pytest.raises(TypeError, match="text mode"):
            KEY.sign_file(file)


@pytest.mark.parametrize("buffering", [0, -1])
def test_a_pause_in_a_non_blocking_pipe_is_not_its_end(buffering):
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    with os.fdopen(reader, "rb", buffering) as pipe, os.fdopen(writer, "wb", 0) as source:
        source.write(b"the first half")
        with pytest.raises(BlockingIOError, match="non-blocking"):
            KEY.sign_file(pipe)


def test_a_signature_of_the_wrong_length_is_refused_before_reading():
    file = io.BytesIO(MESSAGE)
    with pytest.raises(InvalidSignature, match="wrong length"):
        PUBLIC.verify_file(SIGNATURE[:-1], file)
    assert file.tell() == 0


def test_memory_does_not_grow_with_the_file():
    with tempfile.TemporaryFile() as file:
        file.truncate(8 << 20)
        tracemalloc.start()
        try:
            signature = KEY.sign_file(file)
            file.seek(0)
            PUBLIC.verify_file(signature, file)
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert peak < 1 << 20
