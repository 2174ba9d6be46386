"""Each set's known answers, as the first 16 hexadecimal digits of their SHA-256.

They come from plain-integer models of the specifications, and not from this package's C code.
A hybrid's come from a second implementation of docs/formats.md, over the KEMs that these check.
"""

from __future__ import annotations

from hashlib import sha256, shake_256
from typing import NamedTuple

SEED = bytes(range(32))
MESSAGE = b"selftest"
encapsulation_source = shake_256(b"").digest


class SigningAnswers(NamedTuple):
    keys: str  # The public key and then the private key, from SEED.
    signature: str  # Of MESSAGE, deterministic.


class KemAnswers(NamedTuple):
    keys: str
    encapsulation: str  # The secret and then the ciphertext.
    rejection: str | None  # The secret once the ciphertext's first bit is flipped, if there is one.


class HybridAnswers(NamedTuple):
    keys: str
    encapsulation: str


def digest(*parts: bytes) -> str:
    return sha256(b"".join(parts)).hexdigest()[:16]


SIGNING = {
    "NCC-Sign-1": SigningAnswers("fbc8647804cd7adf", "cd3ef46ba7bc235d"),
    "NCC-Sign-3": SigningAnswers("628ea5da97bc2074", "57d1856ff60667ce"),
    "NCC-Sign-5p": SigningAnswers("a07980008e52c4ae", "8246c2872615975e"),
    "NCC-Sign-5": SigningAnswers("d2c4bfba216d285c", "c4a5858eff76d7f7"),
}
KEM = {
    "NTRU+768": KemAnswers("b1e89f127c2eb4b2", "e58d80be99595f0f", None),
    "NTRU+864": KemAnswers("e8f0ef37ab7746b5", "20f34bab15d1cdb1", None),
    "NTRU+1152": KemAnswers("d646dacee9b1648c", "c73ab15205a4b61e", None),
    "sntrup653": KemAnswers("6935c27c871bee30", "9c2c36648186d44a", "75acc009b85f2340"),
    "sntrup761": KemAnswers("b466821c1279346b", "61aea3a3b7f6457f", "d059c5620484be30"),
    "ntruhps2048509": KemAnswers("b1ee9a84f0f99aee", "32255c46a7766c4b", "cdd91d7a5f5d5660"),
    "ntruhps2048677": KemAnswers("423ba5902e4bfb7d", "8f37efe3d2c0654f", "682e708603290f4d"),
    "ntruhps4096821": KemAnswers("d4cc09f9bb50e0d3", "0f3a9a13196f4580", "fac1336826b3910f"),
    "ntruhrss701": KemAnswers("d290867aaf7e4fd6", "febad4ed1ae5523a", "6c9e4705c574ae47"),
}
HYBRID = {
    "NTRU+768-X25519": HybridAnswers("306a0f05504007d0", "d97f1c16d5ad8415"),
    "NTRU+864-X25519": HybridAnswers("09d94c9250409f03", "600d06369bf74e79"),
    "NTRU+1152-X25519": HybridAnswers("90b036938c441323", "714f5f2512205396"),
    "sntrup653-X25519": HybridAnswers("02c4c6314bd09b29", "37e0ffc3d71f415e"),
    "sntrup761-X25519": HybridAnswers("619af8e8c30bf38b", "0b2cbac959ec4f68"),
    "ntruhps2048509-X25519": HybridAnswers("8e0f836d0039835d", "9fcbcf73ea8ae88a"),
    "ntruhps2048677-X25519": HybridAnswers("2b5c12854f83cea8", "20f1df2af2f038d2"),
    "ntruhps4096821-X25519": HybridAnswers("cc646f0aa58fda4d", "b8091d8bc8819418"),
    "ntruhrss701-X25519": HybridAnswers("72cf912dafb90214", "bf35945cd1c385ea"),
}
