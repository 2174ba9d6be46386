"""The C interface at the edges of its sizes: nothing is accepted, or written, one byte too far."""

import ctypes
import mmap
import sys

import pytest
import test_c_interface

from nccsign import PrivateKey
from nccsign._sets import SIGNING

GUARD, LARGEST_SIZE = 0x55, 2 * sys.maxsize + 1
MESSAGE = b"a message"
ffi, lib = test_c_interface.ffi, test_c_interface.lib  # Fixtures.


@pytest.fixture
def guarded(ffi):
    """Makes memory with a byte after it, which must still be there when the test ends."""

    def make(size):
        made.append(ffi.from_buffer("uint8_t[]", bytearray([GUARD]) * (size + 1)))
        return made[-1], size

    made = []
    yield make
    assert [each[len(each) - 1] for each in made] == [GUARD] * len(made)


def test_a_key_that_fails_wipes_no_more_than_its_memory(lib, key, guarded):
    for status in [
        lib.nccsign_generate(*guarded(100), 0, b"", 0, b"", 0),
        lib.nccsign_load_private(*guarded(100), 0, b"", 0, 0),
        lib.nccsign_load_public(*guarded(100), 0, b"", 0),
        lib.nccsign_derive_public(*guarded(100), key._memory),
    ]:
        assert status == lib.NCCSIGN_BAD_ARGUMENT


def test_exporting_writes_the_key_and_no_more(lib, key, guarded):
    public = key.public_key()
    for export, source, expected in [
        (lib.nccsign_export, key, key.to_bytes()),
        (lib.nccsign_export, public, public.to_bytes()),
        (lib.nccsign_export_public, key, public.to_bytes()),
        (lib.nccsign_export_public, public, public.to_bytes()),
    ]:
        out, size = guarded(len(expected))
        assert (export(source._memory, out, size), bytes(out)[:size]) == (0, expected)


def test_a_key_whose_header_names_no_set(ffi, lib, key, guarded):
    damaged = PrivateKey.from_bytes(key.to_bytes(), backend=key.backend)
    start = int(ffi.cast("uintptr_t", damaged._memory))
    header = ffi.cast("unsigned *", start + -start % 64)
    assert (header[0], header[1]) == (lib.NCCSIGN_PRIVATE, SIGNING.sets.index(key.parameter_set))
    header[1] = len(SIGNING.sets)
    size = key.parameter_set.private_key_size
    assert lib.nccsign_export(damaged._memory, *guarded(size)) == lib.NCCSIGN_BAD_ARGUMENT


def test_the_largest_size_of_rnd_is_not_taken_for_none(lib, key, guarded):
    out = guarded(key.parameter_set.signature_size)
    status = lib.nccsign_sign(key._memory, *out, b"", 0, bytes(32), LARGEST_SIZE)
    assert status == lib.NCCSIGN_BAD_ARGUMENT


@pytest.fixture
def sign_many(ffi, lib, guarded):
    """Returns the result, and what is left in the scratch memory, which all calls share."""
    scratch, scratch_size = guarded(lib.nccsign_batch_memory())

    def call(key, count, *, extra_signatures=0, rnd_size=None, extra_scratch=0):
        signatures = guarded(count * key.parameter_set.signature_size + extra_signatures)
        result = lib.nccsign_sign_many(
            key._memory,
            *signatures,
            count,
            [ffi.from_buffer(MESSAGE)] * count,
            [len(MESSAGE)] * count,
            bytes(32 * count + 32),
            32 * count if rnd_size is None else rnd_size,
            scratch,
            scratch_size + extra_scratch,
        )
        return result, bytes(ffi.buffer(scratch))

    return call


def test_signing_a_batch_with_wrong_sizes(backend, lib, sign_many):
    key = PrivateKey.from_seed(bytes(32), "NCC-Sign-1", backend=backend)
    assert sign_many(key, lib.NCCSIGN_MAX_BATCH)[0] >= lib.NCCSIGN_MAX_BATCH
    assert sign_many(key, lib.NCCSIGN_MAX_BATCH + 1)[0] == lib.NCCSIGN_BAD_ARGUMENT
    for wrong in [
        *({"extra_signatures": extra} for extra in (-1, 1)),
        *({"rnd_size": size} for size in (1, 32, 63, 65, LARGEST_SIZE)),
        {"extra_scratch": -1},
    ]:
        assert sign_many(key, 2, **wrong)[0] == lib.NCCSIGN_BAD_ARGUMENT, wrong


@pytest.mark.keccak
def test_a_batch_makes_each_attempt_once(lib, key, sign_many, guarded):
    out = guarded(key.parameter_set.signature_size)
    attempts = lib.nccsign_sign(key._memory, *out, MESSAGE, len(MESSAGE), bytes(32), 32)
    assert sign_many(key, 6)[0] == 6 * attempts


@pytest.mark.keccak
def test_what_a_batch_leaves_in_its_scratch_memory_does_not_depend_on_k(key, sign_many):
    def left_by(k):
        raw = key.to_bytes()
        twin = PrivateKey.from_bytes(raw[:32] + bytes([k]) * 32 + raw[64:], backend=key.backend)
        return sign_many(twin, 5)[1]

    assert left_by(1) == left_by(2)


def test_verifying_a_batch_with_wrong_sizes(ffi, lib, key, guarded):
    raw, signature = key.public_key().to_bytes(), key.sign(MESSAGE)

    def verify(extra_key=0, extra_signature=0, extra_scratch=0):
        statuses = ffi.new("int[]", [99])
        failed = lib.nccsign_verify_many(
            statuses,
            1,
            [ffi.from_buffer(raw + b"\0")],
            [len(raw) + extra_key],
            signature + b"\0",
            [len(signature) + extra_signature],
            [ffi.from_buffer(MESSAGE)],
            [len(MESSAGE)],
            *guarded(lib.nccsign_batch_memory() + extra_scratch),
        )
        return failed, statuses[0]

    assert verify() == (0, lib.NCCSIGN_OK)
    assert verify(extra_scratch=-1) == (lib.NCCSIGN_BAD_ARGUMENT, 99)
    for extra in -1, 1:
        refused = 1, lib.NCCSIGN_BAD_ARGUMENT
        assert verify(extra_key=extra) == verify(extra_signature=extra) == refused


@pytest.fixture
def fenced(ffi):
    """Copies bytes to just before a page that cannot be read, and gives their address and size."""

    def make(data):
        size = len(data) + -len(data) % mmap.PAGESIZE
        pages = ffi.from_buffer("uint8_t[]", mmap.mmap(-1, size + mmap.PAGESIZE))
        made.append(pages)
        pages[size - len(data) : size] = data
        fence = ctypes.c_void_p(int(ffi.cast("uintptr_t", pages + size)))
        assert ctypes.CDLL(None).mprotect(fence, ctypes.c_size_t(mmap.PAGESIZE), 0) == 0
        return pages + size - len(data), len(data)

    made = []
    return make


def test_nothing_is_read_past_an_input(ffi, lib, key, fenced, guarded):
    """A `bytes` has a spare zero at its end, which hides such a read from every other test."""
    index, seed, mu = SIGNING.sets.index(key.parameter_set), fenced(bytes(32)), fenced(bytes(64))
    private = guarded(lib.nccsign_key_memory(index, lib.NCCSIGN_PRIVATE))
    public = guarded(lib.nccsign_key_memory(index, lib.NCCSIGN_PUBLIC))
    raw_public, message = fenced(key.public_key().to_bytes()), fenced(MESSAGE)
    signature = fenced(bytes(key.parameter_set.signature_size))
    assert lib.nccsign_generate(*private, index, *seed, *seed) == 0
    assert lib.nccsign_load_private(*private, index, *fenced(key.to_bytes()), 0) == 0
    assert lib.nccsign_load_public(*public, index, *raw_public) == 0
    assert lib.nccsign_sign_mu(private[0], *signature, *mu, *seed) > 0
    assert lib.nccsign_verify_mu(public[0], *signature, *mu) == 0
    assert lib.nccsign_sign(private[0], *signature, *message, *seed) > 0
    assert lib.nccsign_verify(public[0], *signature, *message) == 0
    keys, messages = ([[part] for part in each] for each in (raw_public, message))
    scratch, statuses = guarded(lib.nccsign_batch_memory()), ffi.new("int[1]")
    assert lib.nccsign_sign_many(private[0], *signature, 1, *messages, *seed, *scratch) > 0
    signatures = signature[0], [signature[1]]
    assert lib.nccsign_verify_many(statuses, 1, *keys, *signatures, *messages, *scratch) == 0


def test_a_message_without_a_pointer_follows_the_one_before(ffi, lib, key):
    scratch = ffi.new("uint8_t[]", lib.nccsign_batch_memory())
    out = ffi.new("uint8_t[]", 3 * key.parameter_set.signature_size)

    def sign(pointers, sizes):
        arguments = out, len(out), 3, pointers, sizes, b"", 0, scratch, len(scratch)
        return lib.nccsign_sign_many(key._memory, *arguments)

    assert sign([ffi.NULL, ffi.from_buffer(b"abc"), ffi.NULL], [0, 1, 2]) >= 3
    assert bytes(out) == b"".join(key.sign(each, deterministic=True) for each in (b"", b"a", b"bc"))
    assert sign([ffi.NULL] * 3, [0, 1, 0]) == lib.NCCSIGN_BAD_ARGUMENT
