"""Signing and verifying: against the model, between backends, and on wrong signatures."""

import io
import random
from functools import cache

import numpy as np
import pytest
from model import OMEGA, pack, unpack

import nccsign
from nccsign import PARAMETER_SETS, InvalidSignature, PrivateKey, PublicKey

MESSAGE = b"a message"


@cache
def modelled(scheme, seed):
    """Random inputs, with the key and the two signatures that the model makes of them."""
    zeta, xi, rnd, message = map(random.Random(seed).randbytes, (32, 32, 32, 100 * seed))
    key = scheme.generate(zeta, xi)
    return zeta + xi + rnd, message, key, scheme.sign(key, message), scheme.sign(key, message, rnd)


@pytest.mark.keccak
def test_keys_and_signatures_equal_the_models(backend, parameter_set, scheme):
    for seed in range(2):
        draws, message, expected, deterministic, hedged = modelled(scheme, seed)
        randbytes = io.BytesIO(draws).read
        key = PrivateKey.generate(parameter_set, randbytes=randbytes, backend=backend)
        assert key.to_bytes() == expected.private
        assert key.public_key().to_bytes() == expected.public
        assert key.sign(message, deterministic=True) == deterministic
        assert key.sign(message, randbytes=randbytes) == hedged


@pytest.mark.keccak
def test_backends_agree_and_accept_each_others_signatures(key):
    for name in nccsign.backends():
        other = PrivateKey.from_bytes(key.to_bytes(), backend=name)
        public = PublicKey.from_bytes(key.public_key().to_bytes(), backend=name)
        assert (other.backend, public.backend) == (name, name)
        for message in map(random.Random(0).randbytes, range(0, 400, 25)):
            assert key.sign(message, deterministic=True) == other.sign(message, deterministic=True)
            public.verify(key.sign(message), message)
            key.public_key().verify(other.sign(message), message)


def test_signatures_are_hedged_by_default(key):
    signatures = {key.sign(MESSAGE), key.sign(MESSAGE), key.sign(MESSAGE, deterministic=True)}
    assert len(signatures) == 3
    for signature in signatures:
        assert type(signature) is bytes
        assert len(signature) == key.parameter_set.signature_size
        assert key.public_key().verify(signature, MESSAGE) is None


def test_signing_fails_when_no_attempt_can_succeed(key, kernels, scheme):
    """With a = 1 / 2m, half of w lies so near a rounding boundary that it needs too many hints."""
    doomed = PrivateKey.from_bytes(key.to_bytes(), backend=key.backend)
    memory = doomed._backend.ffi.buffer(doomed._memory, doomed._instance.private_memory)
    a = np.zeros(scheme.n, np.int64)
    a[0] = pow(2 * scheme.m, -1, scheme.q)
    a_hat = kernels.a_operand(scheme.expand_a(key.to_bytes()[:32])).tobytes()
    start = bytes(memory).index(a_hat)
    memory[start : start + len(a_hat)] = kernels.a_operand(scheme.ntt(a)).tobytes()
    with pytest.raises(RuntimeError, match="1000 attempts"):
        doomed.sign(MESSAGE, deterministic=True)


@pytest.fixture(scope="module")
def signature(key):
    return key.sign(MESSAGE, deterministic=True)


@pytest.fixture
def fields(signature, scheme):
    hints_start = len(signature) - scheme.n // 8
    return {"c": signature[:32], "z": signature[32:hints_start], "h": signature[hints_start:]}


def assert_refused(key, signature, cause, message=MESSAGE):
    with pytest.raises(InvalidSignature, match=cause):
        key.public_key().verify(signature, message)


@pytest.mark.parametrize("name", "czh")
def test_a_flipped_bit_in_each_field(key, fields, name):
    size, value = len(fields[name]), int.from_bytes(fields[name], "little")
    for bit in [0, 8 * size - 1, *random.Random(0).sample(range(8 * size), 40)]:
        damaged = fields | {name: (value ^ 1 << bit).to_bytes(size, "little")}
        assert_refused(key, b"".join(damaged.values()), "does not match|z is out of range")


def test_z_is_checked_at_its_bound(key, fields, scheme):
    bound = scheme.gamma1 - scheme.beta
    causes = dict.fromkeys([bound, -bound, scheme.gamma1, 1 - scheme.gamma1], "z is out of range")
    causes |= dict.fromkeys([bound - 1, 1 - bound], "does not match")
    for z, cause in causes.items():
        for index in (0, scheme.n - 1):
            packed = unpack(fields["z"], scheme.z_bits)
            packed[index] = scheme.gamma1 - z
            assert_refused(key, fields["c"] + pack(packed, scheme.z_bits) + fields["h"], cause)


def test_hints_are_counted(key, fields, scheme):
    for weight in (OMEGA, OMEGA + 1, 256, scheme.n):
        cause = "too many hints" if weight > OMEGA else "does not match"
        hints = (np.arange(scheme.n) < weight).astype(np.int64)
        for placed in (hints, hints[::-1]):
            assert_refused(key, fields["c"] + fields["z"] + pack(placed, 1), cause)


def test_a_signature_of_the_wrong_length(key, signature):
    for wrong in (b"", signature[:32], signature[:-1], signature + b"\0", signature + MESSAGE):
        assert_refused(key, wrong, f"wrong length.* {len(signature)} bytes, not {len(wrong)}$")


def test_another_message(key, signature):
    for message in (b"", MESSAGE[:-1], MESSAGE + b"\0", MESSAGE.upper()):
        assert_refused(key, signature, "does not match", message)


@pytest.mark.parametrize("other_set", PARAMETER_SETS)
def test_another_key_or_set(key, signature, other_set):
    other = PrivateKey.from_seed(bytes(32), other_set, backend=key.backend)
    same_set = other.parameter_set == key.parameter_set
    assert_refused(other, signature, "does not match" if same_set else f"length.*{other_set} ")
