"""The NCC-Sign post-quantum signature."""

from nccsign._backends import backends
from nccsign._errors import InvalidKey, InvalidSignature, WeakKey
from nccsign._hasher import MuHasher
from nccsign._keys import PrivateKey, PublicKey
from nccsign._parameters import PARAMETER_SETS, ParameterSet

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
]
