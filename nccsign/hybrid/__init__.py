"""Encrypting to a key that pairs a KEM with X25519, and is safe while either of them holds.

>>> from nccsign import hybrid
>>> key = hybrid.PrivateKey.generate("NTRU+768-X25519")
>>> public = hybrid.PublicKey.from_pem(key.public_key().to_pem())
>>> box = public.encrypt(b"hello")
>>> key.decrypt(box)  # Or raises nccsign.kem.InvalidCiphertext.
b'hello'

A box does not tell who made it, and no other software reads one. docs/formats.md has the bytes.
"""

from nccsign.hybrid._keys import PARAMETER_SETS, ParameterSet, PrivateKey, PublicKey

__all__ = ["PARAMETER_SETS", "ParameterSet", "PrivateKey", "PublicKey"]
