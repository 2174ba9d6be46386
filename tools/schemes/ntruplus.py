"""The inputs that reach each exit of NTRU+."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from tools.schemes.base import flipped, replaced
from tools.schemes.kem import Kem

# The chance that a candidate for f or g is not invertible.
FAILURE = {"NTRU+768": 3.2e-5, "NTRU+864": 7e-9, "NTRU+1152": 0.283}
OUT_OF_RANGE = b"\xff\xff"


class NtruPlus(Kem):
    folder, sets = "ntruplus", tuple(FAILURE)
    rejection, verdict_size = "KEM_CIPHERTEXT_REJECTED", 4
    has_small_stack_order = True
    kernels = ("ntt", "intt", "multiply", "divide_both_ways")
    mean_retries: ClassVar = {name: 2 * p / (1 - p) for name, p in FAILURE.items()}

    @cached_property
    def _draws(self) -> list[list[bytes]]:
        """Three for each of two edge cases: a bad f, f and g; and f, a bad g and g."""
        streams = [
            next(case["random"] for case in self.edge["keygen"] if f"first {name} " in case["why"])
            for name in "fg"
        ]
        return [[stream[:32], stream[32:64], stream[64:]] for stream in streams]

    def clean_stream(self, secret: int) -> bytes:
        return self._draws[secret][1 - secret] + self._draws[secret][2]

    def retrying_streams(self, secret: int) -> list[bytes]:
        clean = self.clean_stream(secret)
        return [self._draws[0][0] + clean, clean[:32] + self._draws[1][1] + clean[32:]]

    def stuck_draw(self, size: int, secret: int) -> bytes:
        return self._draws[0][0]

    @staticmethod
    def damaged_keys(set_name: str, sound: bytes) -> dict[str, bytes]:
        return {
            "KEM_KEY_OUT_OF_RANGE": replaced(sound, len(sound) - 34, OUT_OF_RANGE),  # Ends 1 / h.
            "KEM_KEY_DAMAGED": flipped(sound, -1),
        }

    def bad_ciphertexts(self, valid: bytes) -> dict[str, bytes]:
        return super().bad_ciphertexts(valid) | {"out of range": replaced(valid, 0, OUT_OF_RANGE)}

    def edge_keys(self) -> Iterator[tuple[bytes, bool]]:
        return ((case["sk"], case["pk_sha256"] is not None) for case in self.edge["load"])
