"""What every KEM has in common. Each scheme's own tests are in its folder."""

import io
import os
import random
from hashlib import shake_256

import pytest
from key_support import flipped, loader

import nccsign
from nccsign import InvalidKey, kem
from nccsign._results import borrow, give_back
from nccsign.kem import InvalidCiphertext, PrivateKey, PublicKey

SEED = bytes(range(32))


def rejects_explicitly(key):
    return key.parameter_set.name.startswith("NTRU+")


def test_the_parameter_sets():
    assert kem.ParameterSet._fields == (
        "name",
        "public_key_size",
        "private_key_size",
        "ciphertext_size",
        "shared_secret_size",
    )
    assert list(kem.PARAMETER_SETS.values()) == [
        ("NTRU+768", 1152, 2336, 1152, 32),
        ("NTRU+864", 1296, 2624, 1296, 32),
        ("NTRU+1152", 1728, 3488, 1728, 32),
        ("sntrup653", 994, 1518, 897, 32),
        ("sntrup761", 1158, 1763, 1039, 32),
        ("ntruhps2048509", 699, 935, 699, 32),
        ("ntruhps2048677", 930, 1234, 930, 32),
        ("ntruhps4096821", 1230, 1590, 1230, 32),
        ("ntruhrss701", 1138, 1450, 1138, 32),
    ]


def test_the_default_set():
    for key in (PrivateKey.generate(), PrivateKey.from_seed(SEED)):
        assert key.parameter_set.name == "NTRU+768"


def test_a_set_is_a_name_in_any_case_or_a_parameter_set(kem_set):
    key = PrivateKey.from_seed(SEED, kem_set.name)
    for spelling in (kem_set.name.lower(), kem_set.name.upper(), kem_set):
        assert PrivateKey.from_seed(SEED, spelling).to_bytes() == key.to_bytes()
        assert PublicKey.from_bytes(key.public_key().to_bytes(), spelling).parameter_set is kem_set


@pytest.mark.parametrize(
    ("wrong", "error", "cause"),
    [
        ("NTRU+576", ValueError, r"unknown parameter set 'NTRU\+576'; choose from NTRU\+768, "),
        ("ncc-sign-3", ValueError, "that is for signing"),
        (nccsign.PARAMETER_SETS["NCC-Sign-3"], TypeError, "kem.ParameterSet, not nccsign.Par"),
        (None, TypeError, "parameter_set must be .* not NoneType"),
        ([], TypeError, "parameter_set must be .* not list"),
    ],
)
def test_an_unknown_set(wrong, error, cause):
    with pytest.raises(error, match=cause):
        PrivateKey.generate(wrong)
    for load in (PrivateKey.from_seed, PrivateKey.from_bytes, PublicKey.from_bytes):
        with pytest.raises(error, match=cause):
            load(SEED, wrong)


def test_signing_says_where_a_kem_belongs(kem_set):
    with pytest.raises(ValueError, match=r"that is a KEM, in nccsign\.kem"):
        nccsign.PrivateKey.generate(kem_set.name)


def test_the_backend_is_chosen_as_for_signing(backend, monkeypatch):
    monkeypatch.setenv("NCCSIGN_BACKEND", backend)
    assert PrivateKey.generate().backend == backend
    monkeypatch.setenv("NCCSIGN_BACKEND", "sse2")
    assert PrivateKey.generate(backend=backend).backend == backend
    with pytest.raises(ValueError, match=r"^NCCSIGN_BACKEND: .*no backend 'sse2'"):
        PrivateKey.generate()
    with pytest.raises(ValueError, match=r"^this machine has no backend 'sse2'"):
        PrivateKey.generate(backend="sse2")
    with pytest.raises(TypeError, match="backend must be a name or None, not list"):
        PrivateKey.generate(backend=[])


# ---- Secrets


def test_both_sides_agree_on_every_pair_of_backends(kem_key, kem_set):
    for other in nccsign.backends():
        public = PublicKey.from_bytes(kem_key.public_key().to_bytes(), kem_set, backend=other)
        secret, ciphertext = public.encapsulate()
        assert (type(secret), len(secret)) == (bytes, kem_set.shared_secret_size)
        assert (type(ciphertext), len(ciphertext)) == (bytes, kem_set.ciphertext_size)
        for key in (kem_key, loader(kem_key)(kem_key.to_bytes())):
            assert key.decapsulate(ciphertext) == secret


def test_each_key_and_secret_is_new(backend, kem_set):
    first, second = (PrivateKey.generate(kem_set, backend=backend).public_key() for _ in range(2))
    assert first != second
    assert len({*first.encapsulate(), *first.encapsulate()}) == 4


def test_a_bad_ciphertext_never_gives_the_secret(kem_key):
    secret, good = kem_key.public_key().encapsulate()
    stranger = PrivateKey.generate(kem_key.parameter_set).public_key()
    bad = [flipped(good, at) for at in (0, len(good) // 2, len(good) - 1)]
    bad += [stranger.encapsulate()[1], b"\xff" * len(good)]
    if rejects_explicitly(kem_key):
        for ciphertext in bad:
            with pytest.raises(InvalidCiphertext) as caught:
                kem_key.decapsulate(ciphertext)
            assert caught.value.args == ("the ciphertext is damaged, or was not made for this key",)
    else:
        secrets = [kem_key.decapsulate(ciphertext) for ciphertext in bad]
        assert len({secret, *secrets}) == 1 + len(bad)
        assert [kem_key.decapsulate(ciphertext) for ciphertext in bad] == secrets


def test_a_ciphertext_of_the_wrong_length(kem_key):
    _, good = kem_key.public_key().encapsulate()
    for wrong in (b"", good[:-1], good + b"\0", bytes(1 << 20)):
        with pytest.raises(InvalidCiphertext, match=f"has {len(good)} bytes, not {len(wrong)}$"):
            kem_key.decapsulate(wrong)


def test_no_secret_is_left_in_the_buffer_for_results(kem_key):
    def left():
        _, view = buffer = borrow()
        give_back(buffer)
        return view[: 32 + len(ciphertext)]

    for randbytes in os.urandom, random.randbytes:
        _, ciphertext = kem_key.public_key().encapsulate(randbytes=randbytes)
        assert left() == bytes(32) + ciphertext
        kem_key.decapsulate(ciphertext)
        kem_key.to_bytes()
        assert left() == bytes(32) + ciphertext


def test_a_public_key_outlives_its_private_key(kem_key):
    public = loader(kem_key)(kem_key.to_bytes()).public_key()
    secret, ciphertext = public.encapsulate()
    assert kem_key.decapsulate(ciphertext) == secret


# ---- Sources of random bytes


def test_a_seed_stands_for_a_stream(kem_key, kem_set):
    stream = io.BytesIO(shake_256(SEED + kem_set.name.encode()).digest(1 << 15))
    assert PrivateKey.generate(kem_set, randbytes=stream.read).to_bytes() == kem_key.to_bytes()


@pytest.mark.parametrize("size", [0, 31, 33])
def test_a_seed_of_the_wrong_size(size):
    with pytest.raises(ValueError, match=f"seed must have 32 bytes, not {size}"):
        PrivateKey.from_seed(bytes(size))


@pytest.mark.parametrize("excess", [-1, 1])
def test_random_bytes_of_the_wrong_size(kem_key, excess):
    def randbytes(size):
        return bytes(size + excess)

    with pytest.raises(ValueError, match=r"randbytes returned \d+ bytes, not the \d+ asked for"):
        PrivateKey.generate(kem_key.parameter_set, randbytes=randbytes, backend=kem_key.backend)
    with pytest.raises(ValueError, match="randbytes returned"):
        kem_key.public_key().encapsulate(randbytes=randbytes)


def test_an_error_in_a_later_request_reaches_the_caller(backend, kem_set):
    sources = iter([random.Random(0).randbytes])

    def randbytes(size):
        for source in sources:
            return source(size)
        raise OSError("no entropy")

    with pytest.raises(OSError, match="no entropy"):
        PrivateKey.generate(kem_set, randbytes=randbytes, backend=backend)


@pytest.mark.parametrize("byte", [b"\x00", b"\x55", b"\xff"])
def test_a_stuck_source_gives_an_error_or_a_key_that_works(kem_set, byte):
    try:
        key = PrivateKey.generate(kem_set, randbytes=lambda size: byte * size)
    except ValueError as error:
        assert "randbytes is not random" in str(error)
    else:
        secret, ciphertext = key.public_key().encapsulate()
        assert loader(key)(key.to_bytes()).decapsulate(ciphertext) == secret


def test_a_source_that_never_gives_an_invertible_polynomial_is_given_up(backend):
    requests = []

    def gives_zero(size):  # Words of 2^29 are the coefficient 0.
        requests.append(size)
        return b"\0\0\0\x20" * (size // 4)

    with pytest.raises(ValueError, match="randbytes is not random"):
        PrivateKey.generate("sntrup653", randbytes=gives_zero, backend=backend)
    assert 1 < len(requests) <= 256


# ---- Loading


def test_from_bytes_needs_the_set():
    for kind in (PrivateKey, PublicKey):
        with pytest.raises(TypeError, match="parameter_set"):
            kind.from_bytes(bytes(1152))


def test_keys_of_the_wrong_length(kem_key):
    for original in (kem_key, kem_key.public_key()):
        data = original.to_bytes()
        for wrong in (b"", data[:-1], data + b"\0", bytes(1 << 20)):
            with pytest.raises(InvalidKey, match=f"has {len(data)} bytes, not {len(wrong)}$"):
                loader(original)(wrong)


def test_a_damaged_private_key(kem_key):
    for damaged in (flipped(kem_key.to_bytes(), 3), b"\xff" * len(kem_key.to_bytes())):
        with pytest.raises(InvalidKey, match="damaged"):
            loader(kem_key)(damaged)


def test_an_ntruplus_key_out_of_range_may_be_from_round_2(backend):
    for name in ("NTRU+768", "NTRU+864", "NTRU+1152"):
        key = PrivateKey.generate(name, backend=backend)
        for original in (key, key.public_key()):
            with pytest.raises(InvalidKey, match=r"round-2 version of NTRU\+"):
                loader(original)(b"\xff\xff" + original.to_bytes()[2:])


def test_the_fingerprint(kem_key):
    public = kem_key.public_key()
    assert public.fingerprint == shake_256(public.to_bytes()).hexdigest(32)
