"""KEM keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping

from nccsign._buffers import for_c
from nccsign._errors import InvalidCiphertext, failure
from nccsign._library import KEM_LIBRARY, Instance, load_kem_private
from nccsign._loaded_keys import LoadedPrivateKey, LoadedPublicKey
from nccsign._mixups import wrong_length
from nccsign._randomness import RandomSource, draw, seeded_source
from nccsign._sets import DEFAULT_KEM, KEMS, KemSet
from nccsign._types import Any, Buffer

ParameterSet = KemSet
PARAMETER_SETS: Mapping[str, ParameterSet] = KEMS.by_name


def _raw_key(instance: Instance[KemSet], data: Buffer, kind: str, size: int) -> Any:
    encoded = for_c(data, "data")
    if len(encoded) != size:
        raise wrong_length(len(encoded), kind, instance.parameters)
    return encoded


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
        size = instance.parameters.public_key_size
        return cls._load(instance, _raw_key(instance, data, "public", size))

    def encapsulate(self, *, randbytes: RandomSource = os.urandom) -> tuple[bytes, bytes]:
        """A new shared secret, and the ciphertext that carries it."""
        instance = self._instance
        _, _, _, size, secret_size = instance.parameters
        random = draw(randbytes, instance.sizes.encapsulation_random_size)
        ciphertext = instance.allocate(instance.chars, size)
        secret = instance.allocate(instance.chars, secret_size)
        try:
            if status := instance.lib.nccsign_kem_encapsulate(
                self._memory, secret, secret_size, ciphertext, size, random, len(random)
            ):
                raise failure(instance.ffi, status)
            return instance.ffi.unpack(secret, secret_size), instance.ffi.unpack(ciphertext, size)
        finally:
            instance.wipe(secret, secret_size)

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
        lib, size, scratch_size = instance.lib, instance.private_memory, instance.sizes.scratch_size
        memory = instance.new_private_memory()
        scratch = instance.allocate(instance.chars, scratch_size)
        # A positive status is the size of the next request.
        status = lib.nccsign_kem_begin(memory, size, instance.index)
        while status > 0:
            random = draw(randbytes, status)
            status = lib.nccsign_kem_generate(memory, size, random, status, scratch, scratch_size)
        return cls._adopt(instance, memory, status)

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
        encoded = _raw_key(instance, data, "private", instance.parameters.private_key_size)
        return cls._adopt(instance, *load_kem_private(instance, encoded), encoded)

    def public_key(self) -> PublicKey:
        """The key that others encapsulate to."""
        public: PublicKey = self._public or self._derive(PublicKey)
        return public

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """The shared secret that `ciphertext` carries.

        NTRU+ raises InvalidCiphertext for a bad one. NTRU and Streamlined NTRU Prime reject
        implicitly: they raise only for a wrong length, and otherwise give an unrelated secret.
        """
        instance = self._instance
        name, _, _, size, secret_size = instance.parameters
        received = for_c(ciphertext, "ciphertext")
        if len(received) != size:
            raise InvalidCiphertext(
                f"wrong length: an {name} ciphertext has {size} bytes, not {len(received)}"
            )
        secret = instance.allocate(instance.chars, secret_size)
        try:
            if status := instance.lib.nccsign_kem_decapsulate(
                self._memory, secret, secret_size, received, size
            ):
                raise failure(instance.ffi, status)
            shared: bytes = instance.ffi.unpack(secret, secret_size)
            return shared
        finally:
            instance.wipe(secret, secret_size)
