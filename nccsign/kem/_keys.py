"""KEM keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping

from nccsign._buffers import for_c
from nccsign._errors import InvalidCiphertext, failure
from nccsign._library import KEM_LIBRARY, load_kem_private
from nccsign._loaded_keys import LoadedPrivateKey, LoadedPublicKey, blank_private, load_public
from nccsign._mixups import wrong_length
from nccsign._randomness import RandomSource, draw, seeded_source, urandom
from nccsign._results import borrow, give_back
from nccsign._sets import DEFAULT_KEM, KEMS, KemSet
from nccsign._types import Buffer

ParameterSet = KemSet
PARAMETER_SETS: Mapping[str, ParameterSet] = KEMS.by_name

_SECRET_SIZE = 32  # In every set.
_SECRET = slice(_SECRET_SIZE)  # Its place in a result's buffer.
_NO_SECRET = bytes(_SECRET_SIZE)


class PublicKey(LoadedPublicKey[KemSet]):
    """Makes secrets for its private key's holder. Immutable, and safe to share between threads.

    >>> secret, ciphertext = PublicKey.from_bytes(data, "NTRU+768").encapsulate()
    """

    __module__ = "nccsign.kem"
    __slots__ = ()
    _family = KEMS

    @classmethod
    def from_bytes(
        cls, data: Buffer, parameter_set: str | ParameterSet, *, backend: str | None = None
    ) -> PublicKey:
        """Check and prepare a raw public key of this set."""
        instance = KEM_LIBRARY.instance(parameter_set, backend)
        encoded = data if type(data) is bytes else for_c(data, "data")
        if len(encoded) != instance.public_key_size:
            raise wrong_length(len(encoded), "public", instance.parameters)
        return load_public(cls, instance, encoded)

    def encapsulate(self, *, randbytes: RandomSource = os.urandom) -> tuple[bytes, bytes]:
        """A new shared secret, and the ciphertext that carries it."""
        instance, key = self._instance, self._expanded or self._memory
        size = instance.sent_size
        end = _SECRET_SIZE + size
        array, view = buffer = borrow()
        try:
            if randbytes is urandom:
                status = instance.lib.nccsign_python_encapsulate(
                    key, array, end, instance.system_random, instance.null
                )
            else:
                coins = draw(randbytes, instance.sizes.encapsulation_random_size)
                status = instance.lib.nccsign_kem_encapsulate(
                    key, array, _SECRET_SIZE, array + _SECRET_SIZE, size, coins, len(coins)
                )
            if status:
                raise failure(instance.ffi, status)
            return view[_SECRET], view[_SECRET_SIZE:end]
        finally:
            view[_SECRET] = _NO_SECRET
            give_back(buffer)

    def __reduce__(self) -> tuple[Callable[[bytes, str], PublicKey], tuple[bytes, str]]:
        # Without the backend, which the machine that unpickles it may lack.
        return PublicKey.from_bytes, (self.to_bytes(), self.parameter_set.name)


class PrivateKey(LoadedPrivateKey[KemSet]):
    """Recovers shared secrets. Immutable, and safe to share between threads.

    >>> key = PrivateKey.generate("NTRU+768")
    >>> secret, ciphertext = key.public_key().encapsulate()
    >>> assert key.decapsulate(ciphertext) == secret
    """

    __module__ = "nccsign.kem"
    __slots__ = ()
    _family = KEMS

    @classmethod
    def generate(
        cls,
        parameter_set: str | ParameterSet = DEFAULT_KEM,
        *,
        randbytes: RandomSource = os.urandom,
        backend: str | None = None,
    ) -> PrivateKey:
        """Make a key."""
        instance = KEM_LIBRARY.instance(parameter_set, backend)
        lib, size, scratch_size = instance.lib, instance.private_memory, instance.scratch_size
        key, null = blank_private(cls, instance), instance.null
        memory = key._memory
        scratch = instance.allocate(instance.scratch_array) if scratch_size else null
        if randbytes is urandom:
            status = lib.nccsign_kem_generate_from(
                memory, size, instance.index, instance.system_random, null, scratch, scratch_size
            )
        else:
            status = lib.nccsign_kem_begin(memory, size, instance.index)
        while status > 0:  # It is the size of the next request.
            random = draw(randbytes, status)
            status = lib.nccsign_kem_generate(memory, size, random, status, scratch, scratch_size)
        if status:
            raise key._refusal(status)
        return key

    @classmethod
    def from_seed(
        cls,
        seed: Buffer,
        parameter_set: str | ParameterSet = DEFAULT_KEM,
        *,
        backend: str | None = None,
    ) -> PrivateKey:
        """The key that a secret 32-byte seed stands for in this set."""
        name = KEMS.find(parameter_set).name
        return cls.generate(name, randbytes=seeded_source(seed, name), backend=backend)

    @classmethod
    def from_bytes(
        cls, data: Buffer, parameter_set: str | ParameterSet, *, backend: str | None = None
    ) -> PrivateKey:
        """Check and prepare a raw private key of this set."""
        instance = KEM_LIBRARY.instance(parameter_set, backend)
        encoded = data if type(data) is bytes else for_c(data, "data")
        if len(encoded) != instance.private_key_size:
            raise wrong_length(len(encoded), "private", instance.parameters)
        key = blank_private(cls, instance)
        if status := load_kem_private(instance, key._memory, encoded):
            raise key._refusal(status, encoded)
        return key

    def public_key(self) -> PublicKey:
        """The key that others encapsulate to."""
        public: PublicKey = self._public or self._derive(PublicKey)
        return public

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """The shared secret that `ciphertext` carries.

        NTRU+ raises InvalidCiphertext for a bad one. NTRU and Streamlined NTRU Prime reject
        implicitly: they raise only for a wrong length, and otherwise give an unrelated secret.
        """
        received = ciphertext if type(ciphertext) is bytes else for_c(ciphertext, "ciphertext")
        array, view = buffer = borrow()
        try:
            if status := self._instance.lib.nccsign_kem_decapsulate(
                self._memory, array, _SECRET_SIZE, received, len(received)
            ):
                raise self._rejection(len(received), status)
            secret: bytes = view[_SECRET]
            return secret
        finally:
            view[_SECRET] = _NO_SECRET
            give_back(buffer)

    def _rejection(self, length: int, status: int) -> Exception:
        name, size = self.parameter_set.name, self.parameter_set.ciphertext_size
        if length == size:
            return failure(self._instance.ffi, status)
        return InvalidCiphertext(
            f"wrong length: an {name} ciphertext has {size} bytes, not {length}"
        )
