"""Loading raw keys: sound, damaged and weak."""

import random

import numpy as np
import pytest
from model import pack, unpack

from nccsign import InvalidKey, PrivateKey, PublicKey, WeakKey

ZETA, K = bytes(32), bytes(range(32))


def private_fields(scheme):
    """The bit positions of each field of a private key."""
    sizes = {"zeta": 256, "K": 256, "tr": 256, "s1": 3 * scheme.n, "s2": 3 * scheme.n}
    fields, start = {}, 0
    for name, size in (sizes | {"t0": scheme.d * scheme.n}).items():
        fields[name] = range(start, start + size)
        start += size
    return fields


def flip(data, bit):
    flipped = bytearray(data)
    flipped[bit // 8] ^= 1 << bit % 8
    return flipped


def key_with(scheme, secret, index, value):
    """A consistent key whose secrets are zero but for one coefficient."""
    s = np.zeros((2, scheme.n), np.int64)
    s[secret, index] = value
    return scheme.key(ZETA, K, *s).private


def assert_damaged(data, backend, cause):
    for allow_weak in (False, True):
        with pytest.raises(InvalidKey, match=f"damaged private key.*{cause}") as caught:
            PrivateKey.from_bytes(data, allow_weak=allow_weak, backend=backend)
        assert not isinstance(caught.value, WeakKey)


def test_the_length_names_the_set(key):
    sizes = key.parameter_set
    for original, size in (
        (key, sizes.private_key_size),
        (key.public_key(), sizes.public_key_size),
    ):
        data = original.to_bytes()
        assert (type(data), len(data)) == (bytes, size)
        loaded = type(original).from_bytes(data, backend=key.backend)
        assert (loaded.parameter_set, loaded.to_bytes()) == (sizes, data)


def test_wrong_lengths(key):
    for original in (key, key.public_key()):
        data = original.to_bytes()
        for wrong in (b"", data[:32], data[:-1], data + b"\0", bytes(1 << 20)):
            with pytest.raises(InvalidKey, match=f"wrong length.*{len(data)}.* not {len(wrong)}$"):
                type(original).from_bytes(wrong, backend=key.backend)


def test_the_other_kind_of_key(key):
    with pytest.raises(InvalidKey, match="private key, but a public key is needed"):
        PublicKey.from_bytes(key.to_bytes(), backend=key.backend)
    with pytest.raises(InvalidKey, match="public key, but a private key is needed"):
        PrivateKey.from_bytes(key.public_key().to_bytes(), backend=key.backend)


def test_t1_is_checked_at_its_bound(backend, scheme):
    largest = np.full(scheme.n, scheme.t1_max)
    data = ZETA + pack(largest, scheme.t1_bits)
    assert PublicKey.from_bytes(data, backend=backend).to_bytes() == data
    for index in (0, scheme.n // 2 + 1, scheme.n - 1):
        for value in (scheme.t1_max + 1, 2**scheme.t1_bits - 1):
            t1 = np.where(np.arange(scheme.n) == index, value, largest)
            with pytest.raises(InvalidKey, match="damaged public key: t1 is out of range"):
                PublicKey.from_bytes(ZETA + pack(t1, scheme.t1_bits), backend=backend)


@pytest.mark.parametrize("name", ["zeta", "tr", "s1", "s2", "t0"])
def test_a_flipped_bit_in_each_private_field(key, scheme, name):
    bits = private_fields(scheme)[name]
    for bit in [bits[0], bits[-1], *random.Random(0).sample(bits, 10)]:
        too_large = name in ("s1", "s2") and (bit - bits[0]) % 3 == 2
        cause = "s1 or s2 is out of range" if too_large else "do not follow"
        assert_damaged(flip(key.to_bytes(), bit), key.backend, cause)


def test_damage_to_k_cannot_be_seen_and_does_not_spoil_signatures(key, scheme):
    data = flip(key.to_bytes(), private_fields(scheme)["K"][0])
    signature = PrivateKey.from_bytes(data, backend=key.backend).sign(b"", deterministic=True)
    assert signature != key.sign(b"", deterministic=True)
    key.public_key().verify(signature, b"")


def test_a_flipped_bit_that_makes_a_three_is_damage_and_not_weakness(key, scheme):
    data = key.to_bytes()
    s1 = private_fields(scheme)["s1"]
    two = np.flatnonzero(unpack(data[s1.start // 8 : s1.stop // 8], 3) == 2)[0]
    assert_damaged(flip(data, s1[3 * two]), key.backend, "do not follow")


def test_blank_private_keys(backend, parameter_set):
    assert_damaged(b"\0" * parameter_set.private_key_size, backend, "do not follow")
    assert_damaged(b"\xff" * parameter_set.private_key_size, backend, "out of range")


@pytest.mark.parametrize(("secret", "index"), [(0, 0), (0, -1), (1, 0), (1, -1)])
def test_one_coefficient_decides_a_consistent_keys_fate(backend, scheme, secret, index):
    sound, weak, damaged = (key_with(scheme, secret, index, value) for value in (-1, -2, -3))
    assert PrivateKey.from_bytes(sound, backend=backend).to_bytes() == sound
    with pytest.raises(WeakKey, match=r"KpqClean.*allow_weak=True"):
        PrivateKey.from_bytes(weak, backend=backend)
    assert PrivateKey.from_bytes(weak, allow_weak=True, backend=backend).to_bytes() == weak
    assert_damaged(damaged, backend, "out of range")


def test_the_weakest_key_signs_as_the_model_does(backend, scheme):
    s = np.full(scheme.n, -2)
    weakest = scheme.key(ZETA, K, s, s)
    key = PrivateKey.from_bytes(weakest.private, allow_weak=True, backend=backend)
    assert key.sign(b"", deterministic=True) == scheme.sign(weakest, b"")
