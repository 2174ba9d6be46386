"""Hybrid keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from hashlib import sha3_256
from typing import TypeVar

try:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
except ImportError as error:
    raise ImportError(
        "nccsign.hybrid needs the cryptography package: pip install 'nccsign[hybrid]'",
        name="cryptography",
    ) from error

from nccsign import kem
from nccsign._base_keys import BasePrivateKey, BasePublicKey
from nccsign._buffers import byte_view
from nccsign._errors import InvalidCiphertext, InvalidKey
from nccsign._mixups import with_other_causes, wrong_length
from nccsign._randomness import RandomSource, draw, seeded_source
from nccsign._sets import DEFAULT_HYBRID, HYBRIDS, X25519_SIZE, HybridSet, kem_of, key_size
from nccsign._types import Buffer

ParameterSet = HybridSet
PARAMETER_SETS: Mapping[str, ParameterSet] = HYBRIDS.by_name

_NONCE = bytes(12)  # Each secret encrypts one message.
_TAG_SIZE = 16
_MAX_SIZE = 2**31 - 1  # What cryptography takes, of a message and of associated data.
_SHORT = 8192  # Of a box this long, a copy costs less than a view.
_EMPTY_HASH = sha3_256()  # Copying it is quicker than OpenSSL's search for the algorithm.
_REJECTED = "the ciphertext is damaged, or the key or the associated data is wrong"

_point = X25519PublicKey.from_public_bytes
_KemKey = TypeVar("_KemKey", kem.PublicKey, kem.PrivateKey)


def _combined(exchanged: bytes, bound_to: bytes) -> bytes:
    """The hash of both. Each is under 2 KiB, so hashlib spares the cost of releasing the GIL."""
    state = _EMPTY_HASH.copy()
    state.update(exchanged)
    state.update(bound_to)
    return state.digest()


def _limited(value: Buffer, name: str) -> bytes:
    """A copy of what could change, since the cipher and its MAC each read it."""
    if type(value) is bytes and len(value) <= _MAX_SIZE:
        return value
    view = byte_view(value, name)
    if view.nbytes > _MAX_SIZE:
        raise ValueError(f"{name} has {view.nbytes} bytes, and the limit is {_MAX_SIZE}")
    return view.tobytes()


def _halves(
    key_type: type[_KemKey], kind: str, data: Buffer, parameters: HybridSet, backend: str | None
) -> tuple[_KemKey, bytes]:
    """The KEM's key in a raw one, loaded, and X25519's bytes."""
    view = byte_view(data, "data")
    if view.nbytes != key_size(parameters, kind):
        raise wrong_length(view.nbytes, kind, parameters)
    raw = view.cast("B")
    try:
        loaded = key_type.from_bytes(raw[:-X25519_SIZE], kem_of(parameters), backend=backend)
    except InvalidKey:  # Its guesses go by the length of the half.
        error = InvalidKey(f"damaged {kind} key: its {kem_of(parameters).name} half does not load")
        raise with_other_causes(error, raw.tobytes(), parameters, kind) from None
    return loaded, raw[-X25519_SIZE:].tobytes()


class PublicKey(BasePublicKey[HybridSet]):
    """Encrypts to its private key's holder. Immutable, and safe to share between threads.

    >>> box = PublicKey.from_bytes(data, "NTRU+768-X25519").encrypt(b"hello")
    """

    __module__ = "nccsign.hybrid"
    __slots__ = ("_for_box", "_for_kem", "_kem", "_parameters", "_x25519")
    _family = HYBRIDS
    _parameters: HybridSet
    _kem: kem.PublicKey
    _x25519: X25519PublicKey
    _for_kem: bytes  # How the input of a secret's hash ends: the raw key, and the label.
    _for_box: bytes

    @classmethod
    def _of(cls, parameters: HybridSet, lattice: kem.PublicKey, point: bytes) -> PublicKey:
        key = object.__new__(cls)
        key._parameters, key._kem = parameters, lattice
        key._x25519 = _point(point)
        key._encoded = lattice.to_bytes() + point
        key._for_kem = key._encoded + f"{parameters.name} kem".encode()
        key._for_box = key._encoded + f"{parameters.name} box".encode()
        return key

    @classmethod
    def from_bytes(
        cls, data: Buffer, parameter_set: str | ParameterSet, *, backend: str | None = None
    ) -> PublicKey:
        """Check and prepare a raw public key of this set."""
        parameters = HYBRIDS.find(parameter_set)
        return cls._of(parameters, *_halves(kem.PublicKey, "public", data, parameters, backend))

    @property
    def parameter_set(self) -> ParameterSet:
        return self._parameters

    @property
    def backend(self) -> str:
        """The name of the backend that this key's KEM runs on."""
        return self._kem.backend

    def _encapsulate(self, randbytes: RandomSource, bound_to: bytes) -> tuple[bytes, bytes]:
        lattice, ciphertext = self._kem.encapsulate(randbytes=randbytes)
        one_time = X25519PrivateKey.from_private_bytes(draw(randbytes, X25519_SIZE))
        ciphertext += one_time.public_key().public_bytes_raw()
        try:
            classical = one_time.exchange(self._x25519)
        except ValueError:  # It is all zeros: the point has a low order.
            raise InvalidCiphertext(_REJECTED) from None
        return _combined(lattice + classical + ciphertext, bound_to), ciphertext

    def encapsulate(self, *, randbytes: RandomSource = os.urandom) -> tuple[bytes, bytes]:
        """A new shared secret, and the ciphertext that carries it."""
        return self._encapsulate(randbytes, self._for_kem)

    def encrypt(self, message: Buffer, *, associated_data: Buffer = b"") -> bytes:
        """A box that only the private key opens, and only with the same `associated_data`."""
        plain, bound = _limited(message, "message"), _limited(associated_data, "associated_data")
        secret, ciphertext = self._encapsulate(os.urandom, self._for_box)
        return ciphertext + ChaCha20Poly1305(secret).encrypt(_NONCE, plain, bound)

    def __reduce__(self) -> tuple[Callable[[bytes, str], PublicKey], tuple[bytes, str]]:
        # Without the backend, which the machine that unpickles it may lack.
        return PublicKey.from_bytes, (self._encoded, self._parameters.name)


class PrivateKey(BasePrivateKey[HybridSet]):
    """Opens boxes, and recovers shared secrets. Immutable, and safe to share between threads.

    >>> key = PrivateKey.generate("NTRU+768-X25519")
    >>> assert key.decrypt(key.public_key().encrypt(b"hello")) == b"hello"
    """

    __module__ = "nccsign.hybrid"
    __slots__ = ("_kem", "_public", "_size", "_x25519")
    _family = HYBRIDS
    _kem: kem.PrivateKey
    _x25519: X25519PrivateKey
    _public: PublicKey
    _size: int  # Of a ciphertext.

    @classmethod
    def _of(cls, parameters: HybridSet, lattice: kem.PrivateKey, scalar: bytes) -> PrivateKey:
        key = object.__new__(cls)
        key._kem, key._x25519 = lattice, X25519PrivateKey.from_private_bytes(scalar)
        point = key._x25519.public_key().public_bytes_raw()
        key._size = parameters.ciphertext_size
        key._public = PublicKey._of(parameters, lattice.public_key(), point)
        return key

    @classmethod
    def generate(
        cls,
        parameter_set: str | ParameterSet = DEFAULT_HYBRID,
        *,
        randbytes: RandomSource = os.urandom,
        backend: str | None = None,
    ) -> PrivateKey:
        """Make a key."""
        parameters = HYBRIDS.find(parameter_set)
        lattice = kem.PrivateKey.generate(kem_of(parameters), randbytes=randbytes, backend=backend)
        return cls._of(parameters, lattice, draw(randbytes, X25519_SIZE))

    @classmethod
    def from_seed(
        cls,
        seed: Buffer,
        parameter_set: str | ParameterSet = DEFAULT_HYBRID,
        *,
        backend: str | None = None,
    ) -> PrivateKey:
        """The key that a secret 32-byte seed stands for in this set."""
        name = HYBRIDS.find(parameter_set).name
        return cls.generate(name, randbytes=seeded_source(seed, name), backend=backend)

    @classmethod
    def from_bytes(
        cls, data: Buffer, parameter_set: str | ParameterSet, *, backend: str | None = None
    ) -> PrivateKey:
        """Check and prepare a raw private key of this set."""
        parameters = HYBRIDS.find(parameter_set)
        return cls._of(parameters, *_halves(kem.PrivateKey, "private", data, parameters, backend))

    @property
    def parameter_set(self) -> ParameterSet:
        return self._public._parameters

    @property
    def backend(self) -> str:
        """The name of the backend that this key's KEM runs on."""
        return self._kem.backend

    def to_bytes(self) -> bytes:
        """The raw key. Python cannot wipe the `bytes` that this returns."""
        return self._kem.to_bytes() + self._x25519.private_bytes_raw()

    def public_key(self) -> PublicKey:
        """The key that others encrypt to."""
        return self._public

    def _decapsulate(self, data: bytes, bound_to: bytes) -> bytes | None:
        """The secret of the ciphertext that `data` starts with.

        None for a failure, so that no traceback or chained error tells which half it was.
        """
        end = self._size
        middle = end - X25519_SIZE
        try:
            lattice = self._kem.decapsulate(data[:middle])
            classical = self._x25519.exchange(_point(data[middle:end]))
        except ValueError:  # NTRU+ rejects, or X25519's secret is all zeros.
            return None
        return _combined(lattice + classical + data[:end], bound_to)

    def _wrong_length(self, needed: str, length: int) -> InvalidCiphertext:
        name = self.parameter_set.name
        return InvalidCiphertext(f"wrong length: an {name} {needed} bytes, not {length}")

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """The shared secret that `ciphertext` carries.

        A bad ciphertext either raises InvalidCiphertext or gives an unrelated secret.
        """
        view = byte_view(ciphertext, "ciphertext")
        if view.nbytes != self._size:
            raise self._wrong_length(f"ciphertext has {self._size}", view.nbytes)
        if (secret := self._decapsulate(view.tobytes(), self._public._for_kem)) is None:
            raise InvalidCiphertext(_REJECTED)
        return secret

    def decrypt(self, box: Buffer, *, associated_data: Buffer = b"") -> bytes:
        """The message in `box`. Raises InvalidCiphertext, with one text whatever the fault."""
        bound, size = _limited(associated_data, "associated_data"), self._size
        length = len(box) if type(box) is bytes else byte_view(box, "box").nbytes
        if length < size + _TAG_SIZE:
            raise self._wrong_length(f"box has at least {size + _TAG_SIZE}", length)
        if length - size <= _MAX_SIZE + _TAG_SIZE:
            # A copy of what could change after its tag was checked.
            whole = box if type(box) is bytes else memoryview(box).tobytes()
            if (secret := self._decapsulate(whole, self._public._for_box)) is not None:
                sealed = whole[size:] if length < _SHORT else memoryview(whole)[size:]
                try:
                    return ChaCha20Poly1305(secret).decrypt(_NONCE, sealed, bound)
                except InvalidTag:
                    pass
        raise InvalidCiphertext(_REJECTED)
