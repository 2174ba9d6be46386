"""The inputs that reach each exit of NTRU-HPS and NTRU-HRSS."""

from __future__ import annotations

from collections.abc import Iterator

from tools.schemes.base import ONE_SHOT, flipped, replaced, seed
from tools.schemes.kem import Kem


class Ntru(Kem):
    folder, sets = "ntru", ("ntruhps2048509", "ntruhps2048677", "ntruhps4096821", "ntruhrss701")
    deeper_in_public = (f"{ONE_SHOT}encapsulate",)  # It prepares h, and then is "encapsulate".

    def stuck_draw(self, size: int, secret: int) -> bytes:
        """Every byte is a multiple of 3, so f is 0."""
        return bytes(byte - byte % 3 for byte in seed(secret, size))

    @staticmethod
    def damaged_keys(set_name: str, sound: bytes) -> dict[str, bytes]:
        return {
            "KEM_KEY_ENCODING": replaced(sound, 0, b"\xff"),
            "KEM_KEY_INVERSE": replaced(sound, 0, bytes([(sound[0] + 1) % 243])),
            "KEM_KEY_SHAPE": flipped(sound, -40),  # In h_q, which only s follows.
        }

    def edge_keys(self) -> Iterator[tuple[bytes, bool]]:
        for case in self.edge["private_key"]:
            yield replaced(self.edge_key(), case["offset"], case["bytes"]), case["fault"] is None
