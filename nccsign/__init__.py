"""The NCC-Sign post-quantum signature.

>>> import nccsign
>>> key = nccsign.PrivateKey.generate("NCC-Sign-3")
>>> signature = key.sign(b"hello")
>>> public = nccsign.PublicKey.from_bytes(key.public_key().to_bytes())
>>> public.verify(signature, b"hello")  # Returns None, or raises InvalidSignature.

To encrypt to a key, import nccsign.hybrid; for key encapsulation alone, nccsign.kem.
"""

try:
    from nccsign._backends import backends
    from nccsign._errors import InvalidKey, InvalidSignature, WeakKey
    from nccsign._hasher import MuHasher
    from nccsign._keyring import load_keyring
    from nccsign._keys import PARAMETER_SETS, ParameterSet, PrivateKey, PublicKey
    from nccsign._verify_many import verify_many
except Exception as _error:
    from nccsign._broken import exit_if_running

    exit_if_running(_error)
    raise

__version__ = "0.1.0"

__all__ = [
    "PARAMETER_SETS",
    "InvalidKey",
    "InvalidSignature",
    "MuHasher",
    "ParameterSet",
    "PrivateKey",
    "PublicKey",
    "WeakKey",
    "backends",
    "load_keyring",
    "verify_many",
]
