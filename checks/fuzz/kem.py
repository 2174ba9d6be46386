"""The KEMs: the backends agree, what loads works, and no other ciphertext gives the secret."""

from __future__ import annotations

import io
from functools import partial

from checks.fuzz.engine import FuzzTarget, Input, Trial, check_loading
from nccsign import kem
from tools.driver.process import Reply
from tools.schemes.base import expect, seed
from tools.schemes.kem import STREAM_SIZE, Kem


def exchange(scheme: Kem, random: bytes) -> tuple[bytes, bytes]:
    sent = scheme.encapsulate(random[: scheme.random_size])
    return sent.output, sent.buffers[1].read()


def same(one_shot: Reply, status: int, *outputs: bytes) -> None:
    """A failure's outputs are zeros."""
    found = [each.read() for each in one_shot.buffers]
    assert one_shot.result == status, "a one-shot call gives another status"
    expected = [bytes(len(each)) for each in found] if status else list(outputs)
    assert found == expected, "a one-shot call gives other bytes"


def round_trip(scheme: Kem, random: bytes) -> object:
    scheme.derive_public()
    secret, ciphertext = exchange(scheme, random)
    assert scheme.decapsulate(ciphertext).output == secret, "the two sides' secrets differ"
    return scheme.encodings(), secret, ciphertext


def generation(given: Input) -> Trial:
    stream = given.take(STREAM_SIZE)
    longer = stream + seed(0, 4 * STREAM_SIZE)

    def trial(scheme: Kem) -> object:
        *_, last = scheme.generation(io.BytesIO(longer).read)
        same(scheme.once.keypair(longer), last.result, *(() if last.result else scheme.encodings()))
        if last.result:
            return expect(last, "KEM_SOURCE_STUCK").result
        expect(scheme.load_private(scheme.export_private().output))
        return round_trip(scheme, stream)

    return trial


def public_key(size: int, given: Input) -> Trial:
    encoded, random = given.of_any_length(size), given.take(STREAM_SIZE)

    def trial(scheme: Kem) -> object:
        loading = scheme.load_public(encoded)
        sent = exchange(scheme, random) if check_loading(scheme, loading, encoded) else ()
        same(scheme.once.encapsulate(encoded, random), loading.result, *sent)
        return sent, loading.result

    return trial


def private_key(size: int, given: Input) -> Trial:
    encoded, random = given.of_any_length(size), given.take(STREAM_SIZE)

    def trial(scheme: Kem) -> object:
        loading, ciphertext = scheme.load_private(encoded), random[: scheme.ciphertext_size]
        # A one-shot call takes any key of the right size, and must stay within its memory.
        trusting = scheme.once.decapsulate(encoded, ciphertext) if len(encoded) == size else None
        if not check_loading(scheme, loading, encoded):
            return loading.result
        assert trusting
        same(trusting, (checked := scheme.decapsulate(ciphertext)).result, checked.output)
        return round_trip(scheme, random)

    return trial


def decapsulation(key: bytes, secret: bytes, valid: bytes, given: Input) -> Trial:
    ciphertext = given.of_any_length(len(valid))

    def trial(scheme: Kem) -> object:
        expect(scheme.load_private(key))
        reply = scheme.decapsulate(ciphertext)
        assert (reply.output == secret) == (ciphertext == valid), "two ciphertexts give one secret"
        same(scheme.once.decapsulate(key, ciphertext), reply.result, reply.output)
        return reply.result, reply.output

    return trial


def targets(name: str) -> list[FuzzTarget]:
    key = kem.PrivateKey.from_seed(bytes(32), name)
    private, public = key.to_bytes(), key.public_key().to_bytes()
    secret, ciphertext = key.public_key().encapsulate(randbytes=partial(seed, 0))
    return [
        FuzzTarget(ciphertext, partial(decapsulation, private, secret, ciphertext)),
        FuzzTarget(public, partial(public_key, len(public))),
        FuzzTarget(private, partial(private_key, len(private))),
        FuzzTarget(seed(0, 1024), generation),
    ]
