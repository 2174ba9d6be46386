"""Edges of the scheme that ordinary keys and messages almost never reach.

Each test fails if one comparison, length or bound in csrc/schemes/sign/ is changed by one.
"""

import copy
import io
from functools import cache
from itertools import count

import numpy as np
import pytest
from kernels import Kernels, LocalProbe, assert_same
from model import OMEGA, SCHEMES, hashed, pack, secret_coefficients, unpack

from nccsign import InvalidSignature, PrivateKey, PublicKey, verify_many
from nccsign._backends import find_backend

MESSAGE = b"a message"
# For what is written once for all sets, and takes a search or long to test.
SMALLEST = SCHEMES["NCC-Sign-1"]


def altered(scheme, **methods):
    twin = copy.copy(scheme)
    vars(twin).update(methods)
    return twin


@cache
def model_key(scheme):
    return scheme.generate(bytes(32), bytes(32))


def flipped(data, byte):
    return data[:byte] + bytes([data[byte] ^ 1 << byte % 8]) + data[byte + 1 :]


@cache
def nearly_valid(scheme, byte):
    """A signature that is honest, but for one bit of the c_tilde that its challenge came from."""
    signer = altered(scheme, challenge=lambda c_tilde: scheme.challenge(flipped(c_tilde, byte)))
    return flipped(signer.sign(model_key(scheme), MESSAGE), byte)


def check_c_tilde(backend, scheme, byte):
    key, signature = model_key(scheme), nearly_valid(scheme, byte)
    # The verifier's hash is right in all but that bit, so only comparing it can refuse this.
    public = PublicKey.from_bytes(key.public, backend=backend)
    mu = hashed(hashed(key.public, 32) + MESSAGE, 64)
    assert flipped(recomputed_c_tilde(scheme, key, signature, mu), byte) == signature[:32]
    with pytest.raises(InvalidSignature, match="does not match"):
        public.verify(signature, MESSAGE)
    with pytest.raises(InvalidSignature, match="does not match"):
        public.verify_mu(signature, mu)
    with pytest.raises(InvalidSignature) as caught:
        verify_many([(each, signature, MESSAGE) for each in (public, key.public)], backend=backend)
    assert list(caught.value.indices) == [0, 1]


def recomputed_c_tilde(scheme, key, signature, mu):
    hints_start = len(signature) - scheme.n // 8
    z = scheme.gamma1 - unpack(signature[32:hints_start], scheme.z_bits)
    t1 = unpack(key.public[32:], scheme.t1_bits)
    c_t1 = scheme.multiply(scheme.challenge(signature[:32]), t1 << scheme.d)
    w = (scheme.times_a(scheme.expand_a(key.zeta), z) - c_t1) % scheme.q
    w1 = scheme.use_hints(unpack(signature[hints_start:], 1), *scheme.decompose(w))
    return hashed(mu + pack(w1, scheme.w1_bits), 32)


def test_every_byte_of_c_tilde_is_compared(backend):
    for byte in range(32):
        check_c_tilde(backend, SMALLEST, byte)


def test_both_ends_of_c_tilde_are_compared_in_every_set(backend, scheme):
    for byte in 0, 31:
        check_c_tilde(backend, scheme, byte)


def key_memory(key):
    return key._backend.ffi.buffer(key._memory, key._instance.private_memory)


def test_every_coefficient_of_s2_is_negated(backend, scheme, kernels):
    """A wrong sign moves r0 by 2, which changes a signature only where r0 is at its bound."""
    ones = np.ones(scheme.n, np.int64)
    key = PrivateKey.from_bytes(
        scheme.key(bytes(32), bytes(32), 0 * ones, ones).private, backend=backend
    )
    assert kernels.secret_operand(-ones).tobytes() in bytes(key_memory(key))


def signed(key, message):
    """The number of attempts or a status, and the signature: alone, and as a batch."""
    ffi, lib, size = key._backend.ffi, key._backend.lib, key.parameter_set.signature_size
    alone, batch = (ffi.new("uint8_t[]", size) for _ in range(2))
    scratch = ffi.new("uint8_t[]", lib.nccsign_batch_memory())
    results = [
        lib.nccsign_sign(key._memory, alone, size, message, len(message), b"", 0),
        lib.nccsign_sign_many(
            key._memory,
            batch,
            size,
            1,
            [ffi.from_buffer(message)],
            [len(message)],
            b"",
            0,
            scratch,
            len(scratch),
        ),
    ]
    assert (results[0], bytes(alone)) == (results[1], bytes(batch))
    return results[0], bytes(alone)


def traced(scheme, key, message):
    """The model's signature, its number of attempts, and each weight of hints that it counted."""

    def challenge(c_tilde):
        next(attempts)
        return scheme.challenge(c_tilde)

    def make_hints(*arguments):
        hints = scheme.make_hints(*arguments)
        weights.append(hints.sum())
        return hints

    attempts, weights = count(), []
    signature = altered(scheme, challenge=challenge, make_hints=make_hints).sign(key, message)
    return signature, next(attempts), weights


def with_constant_a(backend, numerator, denominator):
    """A key and a model whose a is a small fraction, which crowds w near rounding boundaries."""
    scheme, kernels = SMALLEST, Kernels(LocalProbe(find_backend(backend), 0))
    key = PrivateKey.from_bytes(model_key(scheme).private, backend=backend)
    a = np.zeros(scheme.n, np.int64)
    a[0] = numerator * pow(denominator, -1, scheme.q)
    a_hat, memory = scheme.ntt(a), key_memory(key)
    genuine = kernels.a_operand(scheme.expand_a(bytes(32))).tobytes()
    start = bytes(memory).index(genuine)
    memory[start : start + len(genuine)] = kernels.a_operand(a_hat).tobytes()
    return key, altered(scheme, expand_a=lambda zeta: a_hat)


def test_attempts_are_counted_as_the_model_counts_them(backend, scheme):
    """A mask that is tried twice changes no signature, only this count."""
    key = PrivateKey.from_bytes(model_key(scheme).private, backend=backend)
    signature, attempts, _ = traced(scheme, model_key(scheme), MESSAGE)
    assert signed(key, MESSAGE) == (attempts, signature)


@pytest.mark.keccak
@pytest.mark.parametrize(("message", "weights"), [(35, [OMEGA]), (6, [OMEGA + 1, 62])])
def test_the_signer_allows_omega_hints_and_no_more(backend, message, weights):
    key, model = with_constant_a(backend, 5, 64)
    signature, attempts, counted = traced(model, model_key(SMALLEST), bytes([message]))
    assert counted == weights
    assert signed(key, bytes([message])) == (attempts, signature)


def test_the_last_attempt_is_the_thousandth():
    """A search found these messages. The second would be signed at attempt 1,001."""
    library = find_backend(None)
    key, _ = with_constant_a(library.name, 1, 1024)
    assert signed(key, b"1150")[0] == 1000
    assert signed(key, b"2820")[0] == library.lib.NCCSIGN_TOO_MANY_ATTEMPTS


def test_a_secret_that_lacks_one_coefficient_after_a_block(backend):
    zeta, xi = bytes(32), (320150).to_bytes(32, "little")
    three_blocks = hashed(hashed(xi, 96)[32:] + bytes(2), 3 * 136)
    assert len(secret_coefficients(three_blocks)) == SMALLEST.n - 1
    key = PrivateKey.generate("NCC-Sign-1", randbytes=io.BytesIO(zeta + xi).read, backend=backend)
    assert key.to_bytes() == SMALLEST.generate(zeta, xi).private


@pytest.mark.keccak
def test_expand_a_drops_each_zero_and_nothing_else(scheme, kernels):
    n, zeta = scheme.n, bytes(32)
    following = scheme.expand_a(zeta)
    room = kernels.sizes["resume_a"][1] // 4
    ends = [quarter * n // 4 + end for quarter in range(4) for end in (0, n // 4 - 1)]
    for zeros in [], [n], *([at] for at in ends), [0, 1], [n - 1, n], list(range(60)):
        for kept_so_far in n - 1, n, n + 1, n + 2:
            kept = np.arange(1, room + 1)
            kept[ends] = 1
            kept[zeros] = 0
            candidates = np.concatenate([kept[:kept_so_far], following])
            a_hat = kernels.blank(n)
            met_zero = kernels.call(
                "resume_a", a_hat, kernels.array(kept), kernels.bytes(zeta), kept_so_far
            )
            assert met_zero == (0 in candidates[:n])
            assert_same(a_hat, kernels.ordered(candidates[candidates != 0][:n]))
