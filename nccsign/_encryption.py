"""Private keys under a passphrase, as docs/formats.md defines them."""

from __future__ import annotations

import os
import struct
import unicodedata
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from nccsign._buffers import byte_view
from nccsign._errors import InvalidKey
from nccsign._types import Buffer

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305


class Cost(NamedTuple):
    """scrypt's parameters."""

    log_n: int
    r: int
    p: int

    @property
    def memory(self) -> int:
        return 128 * self.r << self.log_n


DEFAULT_COST = Cost(log_n=16, r=8, p=2)  # 64 MiB, an eighth of a Raspberry Pi Zero's memory.
_MAX_MEMORY = 256 << 20
_MAX_WORK = 1 << 30  # Time grows as memory * p. This is 8 times the default.

_VERSION = 1
_SALT_SIZE = 16
_HEADER = struct.Struct(f"4B{_SALT_SIZE}s")  # version, log_n, r, p, salt
_TAG_SIZE = 16
OVERHEAD = _HEADER.size + _TAG_SIZE
_NONCE = bytes(12)  # The fresh salt makes a cipher key that is used once.


def require_cryptography() -> None:
    try:
        import cryptography  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "a passphrase needs the cryptography package: pip install 'nccsign[passphrase]'",
            name="cryptography",
        ) from error


def _passphrase_bytes(passphrase: str | Buffer) -> bytes:
    if not isinstance(passphrase, str):
        return byte_view(passphrase, "passphrase").tobytes()
    if any(unicodedata.category(character) == "Cs" for character in passphrase):
        # A UnicodeEncodeError would carry the passphrase.
        raise ValueError("the passphrase is not valid Unicode: it has a lone surrogate")
    return unicodedata.normalize("NFC", passphrase).encode()


def _cipher(passphrase: bytes, cost: Cost, salt: bytes) -> ChaCha20Poly1305:
    require_cryptography()
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
    from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

    scrypt = Scrypt(salt=salt, length=32, n=1 << cost.log_n, r=cost.r, p=cost.p)
    return ChaCha20Poly1305(scrypt.derive(passphrase))


def encrypt(key: bytes, context: bytes, passphrase: str | Buffer) -> bytes:
    """`context` is authenticated, but not stored."""
    if not (secret := _passphrase_bytes(passphrase)):
        raise ValueError("the passphrase is empty: pass None for a key that is not encrypted")
    salt = os.urandom(_SALT_SIZE)
    header = _HEADER.pack(_VERSION, *DEFAULT_COST, salt)
    return header + _cipher(secret, DEFAULT_COST, salt).encrypt(_NONCE, key, header + context)


def check_header(body: bytes, key_sizes: Collection[int]) -> tuple[Cost, bytes]:
    """The cost and salt, after every check that needs no passphrase."""
    if body and body[0] != _VERSION:
        raise InvalidKey(f"the encrypted key has version {body[0]}; this release reads {_VERSION}")
    if len(body) - OVERHEAD not in key_sizes:
        raise InvalidKey(f"truncated or damaged encrypted key: no set's has {len(body)} bytes")
    _, log_n, r, p, salt = _HEADER.unpack_from(body)
    cost, described = Cost(log_n, r, p), f"N = 2^{log_n}, r = {r}, p = {p}"
    if cost.memory > _MAX_MEMORY:
        raise InvalidKey(f"excessive scrypt cost: {described} needs over 256 MiB of memory")
    if cost.memory * p > _MAX_WORK:
        raise InvalidKey(f"excessive scrypt cost: {described} takes too much time")
    if not (0 < log_n < 16 * r and p):  # RFC 7914, section 2.
        raise InvalidKey(f"damaged encrypted key: scrypt does not allow {described}")
    return cost, salt


def decrypt(
    body: bytes, key_sizes: Collection[int], context: bytes, passphrase: str | Buffer | None
) -> bytes:
    cost, salt = check_header(body, key_sizes)
    if passphrase is None:
        raise InvalidKey("this key is encrypted, and needs its passphrase")
    cipher = _cipher(_passphrase_bytes(passphrase), cost, salt)
    from cryptography.exceptions import InvalidTag

    try:
        return cipher.decrypt(_NONCE, body[_HEADER.size :], body[: _HEADER.size] + context)
    except InvalidTag:
        raise InvalidKey("wrong passphrase, or the encrypted key is damaged") from None
