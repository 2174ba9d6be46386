"""csrc/nccsign.h checks its arguments itself, whatever Python has checked before."""

import pytest

from nccsign._backends import find_backend
from nccsign._sets import SIGNING

UNKNOWN_SETS = (len(SIGNING.sets), 2**32 - 1)
SEED, MU = bytes(32), bytes(64)


@pytest.fixture
def ffi(backend):
    return find_backend(backend).ffi


@pytest.fixture
def lib(backend):
    return find_backend(backend).lib


@pytest.fixture
def index(parameter_set):
    return SIGNING.sets.index(parameter_set)


def sized(data):
    return data, len(data)


def wrong_sizes(data):
    return [sized(bytes(size)) for size in (1, len(data) - 1, len(data) + 1)]


@pytest.fixture
def fillers(lib, index, key):
    """Each function that makes a key: the kind it makes, and right arguments after the memory."""
    return [
        (lib.nccsign_generate, lib.NCCSIGN_PRIVATE, (index, *sized(SEED), *sized(SEED))),
        (lib.nccsign_load_private, lib.NCCSIGN_PRIVATE, (index, *sized(key.to_bytes()), 0)),
        (lib.nccsign_load_public, lib.NCCSIGN_PUBLIC, (index, *sized(key.public_key().to_bytes()))),
        (lib.nccsign_derive_public, lib.NCCSIGN_PUBLIC, (key._memory,)),
    ]


@pytest.fixture
def assert_not_filled(ffi, lib):
    def check(fill, size, *arguments, status=lib.NCCSIGN_BAD_ARGUMENT):
        memory = ffi.new("uint8_t[]", size)
        ffi.buffer(memory)[:] = b"\x55" * size
        assert fill(memory, size, *arguments) == status
        assert ffi.buffer(memory)[:] == bytes(size)

    return check


@pytest.fixture
def assert_not_written(ffi, lib):
    def check(write, key, size, *arguments):
        out = ffi.new("uint8_t[]", size)
        assert write(key, out, size, *arguments) == lib.NCCSIGN_BAD_ARGUMENT
        assert ffi.buffer(out)[:] == bytes(size)

    return check


def test_unknown_sets_and_kinds_have_no_size_and_no_probe(ffi, lib):
    for unknown in UNKNOWN_SETS:
        assert lib.nccsign_key_memory(unknown, lib.NCCSIGN_PUBLIC) == 0
        assert lib.nccsign_set_info(unknown) == ffi.NULL
        assert lib.nccsign_probe_kernel(unknown, 0) == ffi.NULL
    for kind in (0, 3, 2**32 - 1):
        assert lib.nccsign_key_memory(0, kind) == 0


def test_the_headers_constants_are_the_librarys_sizes(lib, index, parameter_set):
    info, prefix = (
        lib.nccsign_set_info(index),
        parameter_set.name.upper().replace("-SIGN-", "SIGN_"),
    )
    for name in ("public_key_size", "private_key_size", "signature_size"):
        assert getattr(lib, f"{prefix}_{name.upper()}") == getattr(info, name)
    assert max(info.public_memory, info.private_memory) <= lib.NCCSIGN_MAX_KEY_MEMORY


def test_a_key_fits_its_memory_at_any_alignment(ffi, lib, index, fillers):
    for fill, kind, arguments in fillers:
        size = lib.nccsign_key_memory(index, kind)
        for offset in (0, 1, 15, 17, 33, 63):
            memory = ffi.new("uint8_t[]", offset + size + 64)
            assert fill(memory + offset, size, *arguments) == lib.NCCSIGN_OK
            after = ffi.buffer(memory)
            assert after[:offset] + after[offset + size :] == bytes(offset + 64)


def test_too_little_memory(lib, index, fillers, assert_not_filled):
    for fill, kind, arguments in fillers:
        for size in (0, 1, lib.nccsign_key_memory(index, kind) - 1):
            assert_not_filled(fill, size, *arguments)


def test_keys_of_unknown_sets(lib, index, fillers, assert_not_filled):
    for fill, kind, (_, *arguments) in fillers[:3]:
        for unknown in UNKNOWN_SETS:
            assert_not_filled(fill, lib.nccsign_key_memory(index, kind), unknown, *arguments)


def test_key_material_of_the_wrong_size(lib, index, key, assert_not_filled):
    size = lib.nccsign_key_memory(index, lib.NCCSIGN_PRIVATE)
    for wrong in wrong_sizes(SEED):
        assert_not_filled(lib.nccsign_generate, size, index, *wrong, *sized(SEED))
        assert_not_filled(lib.nccsign_generate, size, index, *sized(SEED), *wrong)
    for wrong in wrong_sizes(key.to_bytes()):
        assert_not_filled(lib.nccsign_load_private, size, index, *wrong, 0)
    for wrong in wrong_sizes(key.public_key().to_bytes()):
        assert_not_filled(lib.nccsign_load_public, size, index, *wrong)


def test_a_refused_private_key_leaves_nothing_behind(lib, index, key, assert_not_filled):
    size = lib.nccsign_key_memory(index, lib.NCCSIGN_PRIVATE)
    damaged, status = bytes(32) + key.to_bytes()[32:], lib.NCCSIGN_KEY_INCONSISTENT
    assert_not_filled(lib.nccsign_load_private, size, index, *sized(damaged), 0, status=status)


def test_signing_with_wrong_sizes(lib, key, assert_not_written):
    size = key.parameter_set.signature_size
    for sign in (lib.nccsign_sign, lib.nccsign_sign_mu):
        for wrong in (0, size - 1, size + 1):
            assert_not_written(sign, key._memory, wrong, *sized(MU), *sized(SEED))
        for wrong in wrong_sizes(SEED):
            assert_not_written(sign, key._memory, size, *sized(MU), *wrong)
    for wrong in wrong_sizes(MU):
        assert_not_written(lib.nccsign_sign_mu, key._memory, size, *wrong, *sized(SEED))


def test_verifying_with_wrong_sizes(lib, key):
    public, signature = key.public_key()._memory, key.sign(MU)
    for verify in (lib.nccsign_verify, lib.nccsign_verify_mu):
        for wrong in wrong_sizes(signature):
            assert verify(public, *wrong, *sized(MU)) == lib.NCCSIGN_BAD_ARGUMENT
    for wrong in wrong_sizes(MU):
        assert lib.nccsign_verify_mu(public, *sized(signature), *wrong) == lib.NCCSIGN_BAD_ARGUMENT


def test_exporting_to_the_wrong_size(lib, key, assert_not_written):
    private, public = key.parameter_set.private_key_size, key.parameter_set.public_key_size
    for size in (0, private - 1, private + 1, public):
        assert_not_written(lib.nccsign_export, key._memory, size)
    for size in (0, public - 1, public + 1, private):
        assert_not_written(lib.nccsign_export, key.public_key()._memory, size)
        assert_not_written(lib.nccsign_export_public, key._memory, size)


def test_the_wrong_kind_of_key_or_a_wiped_one(
    ffi, lib, index, key, assert_not_filled, assert_not_written
):
    signature, size = key.sign(MU), lib.nccsign_key_memory(index, lib.NCCSIGN_PRIVATE)
    wiped = ffi.new("uint8_t[]", size)
    for not_private in (key.public_key()._memory, wiped):
        assert_not_filled(lib.nccsign_derive_public, size, not_private)
        for sign in (lib.nccsign_sign, lib.nccsign_sign_mu):
            assert_not_written(sign, not_private, len(signature), *sized(MU), *sized(SEED))
    for not_public in (key._memory, wiped):
        for verify in (lib.nccsign_verify, lib.nccsign_verify_mu):
            assert verify(not_public, *sized(signature), *sized(MU)) == lib.NCCSIGN_BAD_ARGUMENT
    assert_not_written(lib.nccsign_export, wiped, key.parameter_set.private_key_size)
