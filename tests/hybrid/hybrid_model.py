"""docs/formats.md's hybrid, on raw keys. It shares no code with nccsign.hybrid."""

from hashlib import sha3_256

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from nccsign import kem

BASE_POINT = (9).to_bytes(32, "little")


def x25519(scalar, point):
    key = X25519PrivateKey.from_private_bytes(scalar)
    return key.exchange(X25519PublicKey.from_public_bytes(point))


def combine(name, first, second, ciphertext, public, use):
    return sha3_256(first + second + ciphertext + public + f"{name} {use}".encode()).digest()


def generate(name, randbytes):
    key, scalar = kem.PrivateKey.generate(name[:-7], randbytes=randbytes), randbytes(32)
    return key.public_key().to_bytes() + x25519(scalar, BASE_POINT), key.to_bytes() + scalar


def encapsulate(name, public, randbytes, use="kem"):
    first, sent = kem.PublicKey.from_bytes(public[:-32], name[:-7]).encapsulate(randbytes=randbytes)
    scalar = randbytes(32)
    sent += x25519(scalar, BASE_POINT)
    return combine(name, first, x25519(scalar, public[-32:]), sent, public, use), sent


def decapsulate(name, private, sent, use="kem"):
    key, scalar = kem.PrivateKey.from_bytes(private[:-32], name[:-7]), private[-32:]
    public = key.public_key().to_bytes() + x25519(scalar, BASE_POINT)
    return combine(name, key.decapsulate(sent[:-32]), x25519(scalar, sent[-32:]), sent, public, use)


def encrypt(name, public, randbytes, message, associated_data):
    secret, sent = encapsulate(name, public, randbytes, "box")
    return sent + ChaCha20Poly1305(secret).encrypt(bytes(12), message, associated_data)


def decrypt(name, private, box, associated_data):
    size = kem.PARAMETER_SETS[name[:-7]].ciphertext_size + 32
    secret = decapsulate(name, private, box[:size], "box")
    return ChaCha20Poly1305(secret).decrypt(bytes(12), box[size:], associated_data)
