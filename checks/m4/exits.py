"""Each way in which a call with a secret ends, with secrets that the caller chooses by number."""

from __future__ import annotations

import io
from collections.abc import Iterator
from hashlib import shake_256
from itertools import chain, repeat

import nccsign
from nccsign import kem
from tools.m4_cost.calls import KEMS, Calls, Reply
from tools.m4_cost.machine import Source
from tools.schemes.base import replaced, seed, vectors

Exits = Iterator[tuple[str, Reply]]  # Each call is made just before it is yielded.
SEED_SIZE = 32
ZETA = bytes(range(SEED_SIZE))  # It meets no zero in any set.
TR_OFFSET = 2 * SEED_SIZE  # In a private key for signing.


def giving(*draws: bytes) -> Source:
    """A source that then fails."""
    rest = chain(draws, repeat(None))
    return lambda _: next(rest)


def edge_source(set_name: str) -> Source:
    """It gives the key of the edge cases."""
    stream = shake_256(vectors(set_name)["key"]["seed"] + set_name.encode()).digest(1024)
    return io.BytesIO(stream).read


def invertible_pair(set_name: str, secret: int) -> tuple[bytes, bytes, kem.PrivateKey]:
    """The seeds of an f and a g that need no retry, and their key."""
    for index in range(100 * secret, 100 * secret + 100):
        source = io.BytesIO(data := seed(index, 2048))
        key = kem.PrivateKey.generate(set_name, randbytes=source.read)
        if source.tell() == 2 * SEED_SIZE:
            break
    return data[:SEED_SIZE], data[SEED_SIZE : 2 * SEED_SIZE], key


def of_a_kem(calls: Calls, secret: int) -> Exits:
    f, g, key = invertible_pair(calls.name, secret)
    public_key, private_key = key.public_key().to_bytes(), key.to_bytes()
    bad_f = vectors(calls.name)["keygen"][0]["random"][:SEED_SIZE]
    yield "keygen", calls.keygen(giving(f, g))
    yield "keygen with a retry", calls.keygen(giving(bad_f, f, g))
    yield "keygen, and the source fails", calls.keygen(giving(f))
    yield "encapsulate", (sent := calls.encapsulate(public_key, lambda n: seed(secret, n)))
    out_of_range = replaced(public_key, len(public_key) - 2, b"\xff\xff")
    yield "encapsulate to a bad key", calls.encapsulate(out_of_range, lambda n: seed(secret, n))
    ciphertext, _ = sent.results
    yield "decapsulate", calls.decapsulate(private_key, ciphertext)
    yield "decapsulate a bad ciphertext", calls.decapsulate(private_key, bytes(len(ciphertext)))
    out_of_range = replaced(ciphertext, len(ciphertext) - 2, b"\xff\xff")
    yield "decapsulate out of range", calls.decapsulate(private_key, out_of_range)


def signing_key(set_name: str, secret: int) -> bytes:
    """All have one tr, so that they give one mu, which is public and is not wiped."""
    key = nccsign.PrivateKey.generate(set_name, randbytes=io.BytesIO(ZETA + seed(secret)).read)
    return replaced(key.to_bytes(), TR_OFFSET, bytes(SEED_SIZE))


def of_a_signature(calls: Calls, secret: int) -> Exits:
    bad_zeta = next(c for c in vectors(calls.name)["keygen"] if "a zero" in c["why"])["random"]
    yield "keygen", calls.keygen(giving(ZETA, seed(secret)))
    yield "keygen, and the source fails", calls.keygen(giving(bad_zeta[:SEED_SIZE], seed(secret)))
    private_key = signing_key(calls.name, secret)
    yield "sign", calls.sign(private_key, b"message")
    yield "hedged sign", calls.sign(private_key, b"message", giving(seed(100 + secret)))
    out_of_range = replaced(private_key, TR_OFFSET + SEED_SIZE, b"\xff")
    yield "sign out of range", calls.sign(out_of_range, b"message")


def exits(calls: Calls, secret: int) -> Exits:
    for name, reply in (of_a_kem if calls.name in KEMS else of_a_signature)(calls, secret):
        fails = any(word in name for word in ("fails", "bad", "out of range"))
        assert (reply.status != 0) == fails, name
        yield name, reply
