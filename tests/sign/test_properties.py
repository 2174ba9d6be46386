"""Properties of the Python API, on inputs that Hypothesis draws alike in every run."""

import io
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import nccsign
from nccsign import InvalidKey, InvalidSignature, MuHasher, PrivateKey, PublicKey

seeded = settings(
    max_examples=15,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
seeds = st.binary(min_size=32, max_size=32)
messages = st.builds(lambda piece, times: piece * times, st.binary(max_size=9), st.integers(0, 50))
places = st.integers(-10_000, 10_000)  # Modulo the length, so that both ends are favoured.
damages = st.lists(st.tuples(places, st.integers(1, 255)), min_size=1, max_size=3)


def damaged(data, damage):
    changed = bytearray(data)
    for place, bits in damage:
        changed[place % len(data)] = data[place % len(data)] ^ bits
    return bytes(changed)


def loaded_everywhere(kind, data):
    """The key on each backend, or nothing if each gives the same error."""
    keys, errors = [], []
    for backend in nccsign.backends():
        try:
            keys.append(kind.from_bytes(data, backend=backend))
        except InvalidKey as error:
            errors.append(repr(error))
    assert not errors or errors == errors[:1] * len(nccsign.backends())
    assert all(key.to_bytes() == data for key in keys)
    return keys


@pytest.fixture(scope="module")
def default_key(parameter_set):
    return PrivateKey.from_seed(bytes(32), parameter_set)


@seeded
@given(seed=seeds, rnd=seeds, message=messages)
def test_every_backend_signs_alike_and_verifies(parameter_set, seed, rnd, message):
    made = PrivateKey.from_seed(seed, parameter_set)
    keys = loaded_everywhere(PrivateKey, made.to_bytes())
    (signature,) = {key.sign(message, randbytes=lambda size: rnd) for key in keys}
    for key in keys:
        assert key.public_key() == made.public_key()
        key.public_key().verify(signature, message)


@seeded
@given(message=messages, damage=damages)
def test_any_change_is_rejected(key, message, damage):
    signature = key.sign(message + b".", deterministic=True)
    with pytest.raises(InvalidSignature):
        key.public_key().verify(damaged(signature, damage), message + b".")
    with pytest.raises(InvalidSignature):
        key.public_key().verify(signature, damaged(message + b".", damage))


@seeded
@given(pieces=st.lists(messages, max_size=4))
def test_pieces_and_files_sign_as_the_whole_message(key, pieces):
    hasher, message = MuHasher(key.public_key()), b"".join(pieces)
    for piece in pieces:
        hasher.update(piece)
    signature = key.sign_mu(hasher.finalize(), deterministic=True)
    assert signature == key.sign(message, deterministic=True)
    key.public_key().verify_file(signature, io.BytesIO(message))


@seeded
@given(damage=damages)
def test_a_damaged_public_key_is_refused_or_rejects_the_signature(default_key, damage):
    signature = default_key.sign(b"", deterministic=True)
    for key in loaded_everywhere(PublicKey, damaged(default_key.public_key().to_bytes(), damage)):
        with pytest.raises(InvalidSignature):
            key.verify(signature, b"")


@seeded
@given(damage=damages)
def test_a_damaged_private_key_loads_only_if_the_damage_is_in_k(default_key, damage):
    sound = default_key.to_bytes()
    data = damaged(sound, damage)
    only_k = data[:32] + data[64:] == sound[:32] + sound[64:]
    assert bool(loaded_everywhere(PrivateKey, data)) == only_k


@seeded
@given(pattern=st.binary(min_size=1, max_size=9), excess=st.integers(-1, 1))
def test_patterns_are_neither_signatures_nor_private_keys(key, pattern, excess):
    def filled(size):
        return (pattern * (size + 1))[: size + excess]

    with pytest.raises(InvalidSignature):
        key.public_key().verify(filled(key.parameter_set.signature_size), b"")
    with pytest.raises(InvalidKey):
        PrivateKey.from_bytes(filled(key.parameter_set.private_key_size), backend=key.backend)


@seeded
@given(place=places, removed=st.integers(0, 4), inserted=st.binary(max_size=4))
def test_edited_pem_is_refused_or_is_the_same_key(default_key, place, removed, inserted):
    text = default_key.to_pem().encode()
    start = place % len(text)
    with suppress(InvalidKey):
        loaded = PrivateKey.from_pem(text[:start] + inserted + text[start + removed :])
        assert loaded.public_key() == default_key.public_key()


def test_a_verifier_that_ignores_the_hints_would_show(monkeypatch):
    key = PrivateKey.from_seed(bytes(32))
    verify = PublicKey.verify

    def lenient(public, signature, message):
        right = key.sign(message, deterministic=True)
        verify(public, signature[:-100] + right[-100:], message)

    monkeypatch.setattr(PublicKey, "verify", lenient)
    unshrunk = settings(seeded, max_examples=1000, phases=[Phase.generate])
    check = test_any_change_is_rejected.hypothesis.inner_test
    with pytest.raises(pytest.fail.Exception, match="DID NOT RAISE"):
        unshrunk(given(message=messages, damage=damages)(check))(key)
