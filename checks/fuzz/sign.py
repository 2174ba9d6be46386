"""NCC-Sign against the tests' exact model. Coins repair an input, to get past the early checks."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from checks.fuzz.engine import FuzzTarget, Input, Trial, check_loading
from nccsign import PARAMETER_SETS, PrivateKey
from tools.schemes.base import expect
from tools.schemes.sign import Signing

exact = import_module("model")
SECRETS = 96  # Where s1 and s2 start in a private key.


def clamped(data: bytes, bits: int, least: int, most: int) -> bytes:
    return bytes(exact.pack(exact.unpack(data, bits).clip(least, most), bits))


def fitting_c_tilde(model: Any, public_key: bytes, signature: bytes, message: bytes) -> bytes:
    """The hash of the commitment that verification recovers."""
    z = model.gamma1 - exact.unpack(signature[32 : -model.n // 8], model.z_bits)
    t = exact.unpack(public_key[32:], model.t1_bits) << model.d
    c_t = model.times_a(model.ntt(t), model.challenge(signature[:32]))
    w = (model.times_a(model.expand_a(public_key[:32]), z) - c_t) % model.q
    w1 = model.use_hints(exact.unpack(signature[-model.n // 8 :], 1), *model.decompose(w))
    mu = exact.hashed(exact.hashed(public_key, 32) + message, 64)
    return bytes(exact.hashed(mu + exact.pack(w1, model.w1_bits), 32))


def verification(name: str, given: Input) -> Trial:
    model, sizes = exact.SCHEMES[name], PARAMETER_SETS[name]
    zeta, t1 = given.take(32), given.take(sizes.public_key_size - 32)
    c_tilde, z = given.take(32), given.take(model.n * model.z_bits // 8)
    hints, message = exact.unpack(given.take(model.n // 8), 1), given.rest()
    z_range = model.z_bits, model.beta + 1, 2 * model.gamma1 - model.beta - 1
    if not given.one_in(4):
        z = clamped(z, *z_range)
    if not given.one_in(4):
        hints[np.flatnonzero(hints)[exact.OMEGA + given.one_in(2) :]] = 0
    # With t1 = 0 the commitment does not depend on c_tilde, which can then be made to fit.
    fitted = given.one_in(4)
    public_key = zeta + clamped(t1, model.t1_bits, 0, 0 if fitted else model.t1_max)
    rest = z + exact.pack(hints, 1)
    digest = fitting_c_tilde(model, public_key, c_tilde + rest, message)
    signature = (digest if fitted else c_tilde) + rest
    verdict = "OK" if signature[:32] == digest else "HASH_DIFFERS"
    verdict = "TOO_MANY_HINTS" if hints.sum() > exact.OMEGA else verdict
    verdict = "Z_OUT_OF_RANGE" if z != clamped(z, *z_range) else verdict

    cut = zeta[0]

    def trial(scheme: Signing) -> None:
        expect(scheme.load_public(public_key))
        expect(scheme.verify(signature, message), verdict)
        if verdict == "HASH_DIFFERS":  # Wrong arithmetic would reach the same verdict.
            assert scheme.driver.variable("last_digest", 32).read() == digest, "wrong commitment"
        expect(scheme.verify(signature[: len(message) % len(signature)], message), "BAD_ARGUMENT")
        failed = scheme.verify_many([(key, signature, message) for key in (None, public_key)])
        assert failed.result == (0 if verdict == "OK" else 2), "a batch reaches another verdict"
        expect(scheme.once.verify(public_key, signature, message), verdict)
        scheme.once.verify_begin(state := scheme.once.message(), public_key)
        scheme.once.add(state, [message[:cut], message[cut:]])
        expect(scheme.once.verify_end(state, signature), verdict)

    return trial


def public_key(name: str, given: Input) -> Trial:
    model, size = exact.SCHEMES[name], PARAMETER_SETS[name].public_key_size
    encoded, verdict = given.of_any_length(size), "BAD_ARGUMENT"
    if len(encoded) == size:
        in_range = exact.unpack(encoded[32:], model.t1_bits).max() <= model.t1_max
        verdict = "OK" if in_range else "T1_OUT_OF_RANGE"

    def trial(scheme: Signing) -> None:
        check_loading(scheme, expect(scheme.load_public(encoded), verdict), encoded)
        refusal = scheme.once.verify(encoded, bytes(scheme.signature_size), b"")
        assert refusal.result < 0 and (verdict == "OK" or expect(refusal, verdict))

    return trial


def private_key(name: str, given: Input) -> Trial:
    model, size = exact.SCHEMES[name], PARAMETER_SETS[name].private_key_size
    encoded, verdict = given.of_any_length(size), "BAD_ARGUMENT"
    rnd, message, allow_weak = given.take(32 * given.one_in(2)), given.rest(), given.one_in(2)
    if len(encoded) == size:
        end = SECRETS + model.n * 6 // 8
        fields = exact.unpack(encoded[SECRETS:end], 3)
        fields = fields if given.one_in(4) else fields.clip(0, 2 + given.one_in(2))
        encoded, verdict = encoded[:SECRETS] + exact.pack(fields, 3) + encoded[end:], "OK"
        key = model.key(encoded[:32], encoded[32:64], *np.split(1 - fields, 2))
        encoded = encoded if given.one_in(4) else key.private
        verdict = "KEY_WEAK" if fields.max() == 3 and not allow_weak else verdict
        verdict = "KEY_INCONSISTENT" if encoded != key.private else verdict
        verdict = "SECRET_OUT_OF_RANGE" if fields.max() > 3 else verdict

    def trial(scheme: Signing) -> object:
        loading = expect(scheme.load_private(encoded, allow_weak), verdict)
        # A one-shot call takes any key of the right size, and must stay within its memory.
        trusting = scheme.once.sign(encoded, message, rnd or None) if len(encoded) == size else None
        if not check_loading(scheme, loading, encoded):
            return None
        assert scheme.export_public().output == key.public
        scheme.derive_public()
        signed = scheme.sign(message, rnd)
        if fields.max() < 3:  # Beta does not bound a weak key's c s2, so it may not verify.
            expect(scheme.verify(signed.output, message))
        assert scheme.sign_many([message], rnd).output == signed.output
        assert trusting and trusting.output == signed.output, "a one-shot call gives other bytes"
        return signed.result, signed.output

    return trial


def targets(name: str) -> list[FuzzTarget]:
    key, message = PrivateKey.from_seed(bytes(32), name), b"a message"
    public, signature = key.public_key().to_bytes(), key.sign(message, deterministic=True)
    return [
        FuzzTarget(public + signature + message, partial(verification, name)),
        FuzzTarget(public, partial(public_key, name)),
        FuzzTarget(key.to_bytes() + message, partial(private_key, name)),
    ]
