"""NCC-Sign keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from nccsign._buffers import for_c
from nccsign._errors import InvalidSignature, failure
from nccsign._library import SIGNING_LIBRARY, Instance
from nccsign._loaded_keys import LoadedPrivateKey, LoadedPublicKey, blank_private, load_public
from nccsign._mixups import wrong_length
from nccsign._mu import checked_mu, mu_of_file
from nccsign._randomness import SEED_SIZE, RandomSource, draw, seeded_source, urandom
from nccsign._results import borrow, give_back
from nccsign._sets import DEFAULT_SIGNING, SETS_BY_KEY_SIZE, SIGNING, SigningSet
from nccsign._sign_many import sign_many
from nccsign._types import Any, BinaryFile, Buffer

ParameterSet = SigningSet
PARAMETER_SETS: Mapping[str, ParameterSet] = SIGNING.by_name

_MAX_TRIES = 32  # A sound source needs another zeta with probability under 2^-11 each time.
_PUBLIC_NAMES, _PRIVATE_NAMES = (
    {size: each.name for size, each in SETS_BY_KEY_SIZE[kind].items()}
    for kind in ("public", "private")
)


def _checked_name(found: str | None, wanted: str | SigningSet | None, size: int, kind: str) -> str:
    """`found` is the set that the length of a raw key names."""
    needed = None if wanted is None else SIGNING.find(wanted)
    if not found or (needed and found != needed.name):
        raise wrong_length(size, kind, needed)
    return found


def _generate_from(instance: Instance[SigningSet], memory: Any, randbytes: RandomSource) -> int:
    """As nccsign_generate_from, but the source is called from Python, where it may raise."""
    size, xi = instance.private_memory, draw(randbytes, SEED_SIZE)
    for _ in range(_MAX_TRIES):
        zeta, xi = xi, draw(randbytes, SEED_SIZE)
        status: int = instance.lib.nccsign_generate(
            memory, size, instance.index, zeta, SEED_SIZE, xi, SEED_SIZE
        )
        if status != instance.lib.NCCSIGN_ZETA_MEETS_ZERO:
            break
    return status


class PublicKey(LoadedPublicKey[SigningSet]):
    """Verifies signatures. Immutable, and safe to share between threads.

    >>> PublicKey.from_bytes(data).verify(signature, b"hello")  # Or raises InvalidSignature.
    """

    __module__ = "nccsign"
    __slots__ = ()
    _family = SIGNING

    @classmethod
    def from_bytes(
        cls,
        data: Buffer,
        parameter_set: str | ParameterSet | None = None,
        *,
        backend: str | None = None,
    ) -> PublicKey:
        """Check and expand a raw public key, whose length names its set.

        With `parameter_set`, a key of any other set is an InvalidKey.
        """
        encoded = data if type(data) is bytes else for_c(data, "data")
        name = _PUBLIC_NAMES.get(len(encoded))
        if not name or parameter_set is not None:
            name = _checked_name(name, parameter_set, len(encoded), "public")
        return load_public(cls, SIGNING_LIBRARY.instance(name, backend), encoded)

    def verify(self, signature: Buffer, message: Buffer) -> None:
        """Raise InvalidSignature unless `signature` is this key's signature of `message`."""
        if type(message) is not bytes or type(signature) is not bytes:
            message, signature = for_c(message, "message"), for_c(signature, "signature")
        if status := self._instance.lib.nccsign_verify(
            self._expanded or self._memory, signature, len(signature), message, len(message)
        ):
            raise self._rejection(signature, status)

    def verify_mu(self, signature: Buffer, mu: Buffer) -> None:
        """As `verify`, for the message that a MuHasher of this key turned into `mu`."""
        signed, encoded = checked_mu(mu), for_c(signature, "signature")
        verify = self._instance.lib.nccsign_verify_mu
        if status := verify(self._memory, encoded, len(encoded), signed, len(signed)):
            raise self._rejection(encoded, status)

    def verify_file(self, signature: Buffer, file: BinaryFile) -> None:
        """As `verify`, for the rest of a binary file, in constant memory."""
        self._check_length(for_c(signature, "signature"))  # Before a long read.
        self.verify_mu(signature, mu_of_file(self.to_bytes(), file))

    def _check_length(self, signature: Any) -> None:
        if len(signature) != self.parameter_set.signature_size:
            raise InvalidSignature(
                f"wrong length: an {self.parameter_set.name} signature has "
                f"{self.parameter_set.signature_size} bytes, not {len(signature)}"
            )

    def _rejection(self, signature: Any, status: int) -> Exception:
        self._check_length(signature)  # C refuses a wrong one, but does not say why.
        return failure(self._instance.ffi, status)

    def __reduce__(self) -> tuple[Callable[[bytes], PublicKey], tuple[bytes]]:
        # Without the backend, which the machine that unpickles it may lack.
        return PublicKey.from_bytes, (self.to_bytes(),)


class PrivateKey(LoadedPrivateKey[SigningSet]):
    """Makes signatures. Immutable, and safe to share between threads.

    >>> key = PrivateKey.generate("NCC-Sign-3")
    >>> signature = key.sign(b"hello")
    """

    __module__ = "nccsign"
    __slots__ = ()
    _family = SIGNING

    @classmethod
    def generate(
        cls,
        parameter_set: str | ParameterSet = DEFAULT_SIGNING,
        *,
        randbytes: RandomSource = os.urandom,
        backend: str | None = None,
    ) -> PrivateKey:
        """Make a key. `randbytes` is asked for 32 bytes at a time."""
        instance = SIGNING_LIBRARY.instance(parameter_set, backend)
        key = blank_private(cls, instance)
        if randbytes is urandom:
            status = instance.lib.nccsign_generate_from(
                key._memory,
                instance.private_memory,
                instance.index,
                instance.system_random,
                instance.null,
            )
        else:
            status = _generate_from(instance, key._memory, randbytes)
        if status:
            raise key._refusal(status)
        return key

    @classmethod
    def from_seed(
        cls,
        seed: Buffer,
        parameter_set: str | ParameterSet = DEFAULT_SIGNING,
        *,
        backend: str | None = None,
    ) -> PrivateKey:
        """The key that a secret 32-byte seed stands for in this set."""
        name = SIGNING.find(parameter_set).name
        return cls.generate(name, randbytes=seeded_source(seed, name), backend=backend)

    @classmethod
    def from_bytes(
        cls,
        data: Buffer,
        parameter_set: str | ParameterSet | None = None,
        *,
        allow_weak: bool = False,
        backend: str | None = None,
    ) -> PrivateKey:
        """Check and expand a raw private key, whose length names its set.

        With `parameter_set`, a key of any other set is an InvalidKey.
        """
        encoded = data if type(data) is bytes else for_c(data, "data")
        name = _PRIVATE_NAMES.get(len(encoded))
        if not name or parameter_set is not None:
            name = _checked_name(name, parameter_set, len(encoded), "private")
        instance = SIGNING_LIBRARY.instance(name, backend)
        key, size = blank_private(cls, instance), instance.private_memory
        if status := instance.lib.nccsign_load_private(
            key._memory, size, instance.index, encoded, len(encoded), bool(allow_weak)
        ):
            raise key._refusal(status)
        return key

    @classmethod
    def from_pem(
        cls,
        text: str | Buffer,
        *,
        parameter_set: str | ParameterSet | None = None,
        passphrase: str | Buffer | None = None,
        allow_weak: bool = False,
        backend: str | None = None,
    ) -> PrivateKey:
        """Load the one private signing key in `text`, which must be of `parameter_set` if given.

        Give `passphrase` only if it is encrypted.
        """
        raw, _ = cls._read_pem(text, "private", parameter_set, passphrase)
        return cls.from_bytes(raw, allow_weak=allow_weak, backend=backend)

    def public_key(self) -> PublicKey:
        """The key that verifies this one's signatures."""
        public: PublicKey = self._public or self._derive(PublicKey)
        return public

    def sign(
        self, message: Buffer, *, deterministic: bool = False, randbytes: RandomSource = os.urandom
    ) -> bytes:
        """Sign `message`, hedged with 32 bytes from `randbytes` unless `deterministic`."""
        signed = message if type(message) is bytes else for_c(message, "message")
        instance = self._instance
        if deterministic or randbytes is not urandom:
            rnd = b"" if deterministic else draw(randbytes, SEED_SIZE)
            return self._sign(instance.lib.nccsign_sign, signed, rnd, len(rnd))
        sign = instance.lib.nccsign_python_sign
        return self._sign(sign, signed, instance.system_random, instance.null)

    def sign_mu(
        self, mu: Buffer, *, deterministic: bool = False, randbytes: RandomSource = os.urandom
    ) -> bytes:
        """As `sign`, for the message that a MuHasher of this key turned into `mu`."""
        signed, instance = checked_mu(mu), self._instance
        if deterministic or randbytes is not urandom:
            rnd = b"" if deterministic else draw(randbytes, SEED_SIZE)
            return self._sign(instance.lib.nccsign_sign_mu, signed, rnd, len(rnd))
        sign = instance.lib.nccsign_python_sign_mu
        return self._sign(sign, signed, instance.system_random, instance.null)

    def sign_file(
        self, file: BinaryFile, *, deterministic: bool = False, randbytes: RandomSource = os.urandom
    ) -> bytes:
        """As `sign`, for the rest of a binary file, in constant memory."""
        mu = mu_of_file(self.public_key().to_bytes(), file)
        return self.sign_mu(mu, deterministic=deterministic, randbytes=randbytes)

    def sign_many(
        self,
        messages: Iterable[Buffer],
        *,
        deterministic: bool = False,
        randbytes: RandomSource = os.urandom,
        threads: int | None = 1,
    ) -> list[bytes]:
        """What `sign` gives for each message in turn, but faster.

        `threads` chunks of them run at once; None is one for each CPU that the process may use.
        """
        return sign_many(self._instance, self._memory, messages, deterministic, randbytes, threads)

    def _sign(self, sign: Any, signed: Any, hedge: Any, detail: Any) -> bytes:
        """`sign` ends in rnd and its size, or in a source of rnd and its context."""
        size = self._instance.sent_size
        array, view = buffer = borrow()
        status = sign(self._memory, array, size, signed, len(signed), hedge, detail)
        if status < 0:
            raise failure(self._instance.ffi, status)
        signature: bytes = view[:size]
        give_back(buffer)
        return signature
