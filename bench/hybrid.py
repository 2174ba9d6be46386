"""A hybrid box, against the KEM, X25519 and AEAD calls that it cannot do without."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha3_256

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from nccsign import hybrid, kem
from nccsign._measure.survey import Samples, compare
from nccsign._measure.timing import Effort, Gain, Job, gain, microseconds
from nccsign._measure.workload import SEED
from tools.markdown import table, times

MESSAGE, NONCE = bytes(1024), bytes(12)
PARTS, IN_A_ROW, HASH, WHOLE = ("KEM", "X25519", "AEAD"), "in a row", "SHA3-256", "whole"
READING = (
    "A message of 1 KiB, with loaded keys, in µs. X25519 and the AEAD are `cryptography`'s, with "
    "the key objects that each box needs. The three are timed each alone, and in a row, where they "
    "share the caches as in a box. The whole adds hashlib's SHA3-256, and our Python."
)


def _sides(kem_name: str) -> dict[str, dict[str, Job]]:
    whole = hybrid.PrivateKey.from_seed(SEED, f"{kem_name}-X25519")
    lattice = kem.PrivateKey.from_seed(SEED, kem_name)
    classical = X25519PrivateKey.generate()
    public, point = whole.public_key(), classical.public_key()
    box, (secret, ciphertext) = public.encrypt(MESSAGE), lattice.public_key().encapsulate()
    sealed = ChaCha20Poly1305(secret).encrypt(NONCE, MESSAGE, b"")

    def send_point() -> tuple[bytes, bytes]:
        one_time = X25519PrivateKey.from_private_bytes(os.urandom(32))
        return one_time.public_key().public_bytes_raw(), one_time.exchange(point)

    sent = send_point()[0]
    calls: dict[str, tuple[Callable[[], object], Callable[[], object]]] = {
        WHOLE: (lambda: public.encrypt(MESSAGE), lambda: whole.decrypt(box)),
        "KEM": (lattice.public_key().encapsulate, lambda: lattice.decapsulate(ciphertext)),
        "X25519": (send_point, lambda: classical.exchange(X25519PublicKey.from_public_bytes(sent))),
        "AEAD": (
            lambda: ChaCha20Poly1305(secret).encrypt(NONCE, MESSAGE, b""),
            lambda: ChaCha20Poly1305(secret).decrypt(NONCE, sealed, b""),
        ),
    }

    def in_a_row(which: int) -> Callable[[], object]:
        first, second, third = (calls[part][which] for part in PARTS)
        return lambda: (first(), second(), third())

    hashed = bytes(64) + ciphertext + sent + public.to_bytes() + f"{kem_name}-X25519 box".encode()
    calls[HASH] = (lambda: sha3_256(hashed).digest(),) * 2
    calls[IN_A_ROW] = in_a_row(0), in_a_row(1)
    return {side: {"encrypt": Job(a, 1), "decrypt": Job(b, 1)} for side, (a, b) in calls.items()}


def measure(sets: Iterable[str], effort: Effort) -> dict[str, Samples]:
    """For those of `sets` that are KEMs."""
    return {name: compare(_sides(name), effort) for name in sets if name in kem.PARAMETER_SETS}


def overheads(sides: Mapping[str, Sequence[float]]) -> tuple[Gain, Gain]:
    """How many times longer a box takes than the sum of its parts, and than they do in a row."""
    parts = [sum(each) for each in zip(*(sides[part] for part in PARTS), strict=True)]
    return gain(sides[WHOLE], parts), gain(sides[WHOLE], sides[IN_A_ROW])


def as_table(by_set: Mapping[str, Samples]) -> str:
    rows, columns = [], (*PARTS, IN_A_ROW, HASH, WHOLE)
    for name, samples in by_set.items():
        for operation, sides in samples.items():
            costs = [f"{microseconds(sides[side]):,.1f}" for side in columns]
            shown = [f"{times(ratio.median)} ± {ratio.spread:.0%}" for ratio in overheads(sides)]
            rows.append([name, operation, *costs, *shown])
    return table(["set", "operation", *columns, "over the sum", "over the row"], rows, labels=2)
