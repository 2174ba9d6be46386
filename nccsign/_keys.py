"""NCC-Sign keys."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping

from nccsign._buffers import for_c, is_one_message
from nccsign._chunks import LONG, MAX_BYTES, MAX_ITEMS, held, long_weight, pointers_to, workspace
from nccsign._errors import InvalidSignature, failure
from nccsign._library import SIGNING_LIBRARY, Instance
from nccsign._loaded_keys import LoadedPrivateKey, LoadedPublicKey
from nccsign._mixups import wrong_length
from nccsign._mu import checked_mu, mu_of_file
from nccsign._randomness import SEED_SIZE, RandomSource, draw, draw_seeds, seeded_source
from nccsign._sets import DEFAULT_SIGNING, SETS_BY_KEY_SIZE, SIGNING, SigningSet
from nccsign._types import Any, BinaryFile, Buffer

ParameterSet = SigningSet
PARAMETER_SETS: Mapping[str, ParameterSet] = SIGNING.by_name

_MAX_REDRAWS = 31  # A sound source needs another zeta with probability under 2^-11 each time.


def _instance_for(
    size: int, kind: str, wanted: str | SigningSet | None, backend: str | None
) -> Instance[SigningSet]:
    """The length of a raw key names its set."""
    needed = None if wanted is None else SIGNING.find(wanted)
    found = SETS_BY_KEY_SIZE[kind].get(size)
    if not found or (needed and found != needed):
        raise wrong_length(size, kind, needed)
    return SIGNING_LIBRARY.instance(found.name, backend)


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
        encoded = for_c(data, "data")
        return cls._load(_instance_for(len(encoded), "public", parameter_set, backend), encoded)

    def verify(self, signature: Buffer, message: Buffer) -> None:
        """Raise InvalidSignature unless `signature` is this key's signature of `message`."""
        self._verify(self._instance.lib.nccsign_verify, signature, for_c(message, "message"))

    def verify_mu(self, signature: Buffer, mu: Buffer) -> None:
        """As `verify`, for the message that a MuHasher of this key turned into `mu`."""
        self._verify(self._instance.lib.nccsign_verify_mu, signature, checked_mu(mu))

    def verify_file(self, signature: Buffer, file: BinaryFile) -> None:
        """As `verify`, for the rest of a binary file, in constant memory."""
        self._checked_signature(signature)  # Before a long read.
        self.verify_mu(signature, mu_of_file(self.to_bytes(), file))

    def _checked_signature(self, signature: Buffer) -> Any:
        encoded = for_c(signature, "signature")
        if len(encoded) != self.parameter_set.signature_size:
            raise InvalidSignature(
                f"wrong length: an {self.parameter_set.name} signature has "
                f"{self.parameter_set.signature_size} bytes, not {len(encoded)}"
            )
        return encoded

    def _verify(self, verify: Any, signature: Buffer, signed: Any) -> None:
        size = self._instance.parameters.signature_size
        if type(signature) is not bytes or len(signature) != size:
            signature = self._checked_signature(signature)
        if status := verify(self._expanded or self._memory, signature, size, signed, len(signed)):
            raise failure(self._instance.ffi, status)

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
        generate, memory = instance.lib.nccsign_generate, instance.new_private_memory()
        size, seeds, redraws = instance.private_memory, draw_seeds(randbytes, 2), 0
        zeta, xi = seeds[:SEED_SIZE], seeds[SEED_SIZE:]
        while status := generate(memory, size, instance.index, zeta, SEED_SIZE, xi, SEED_SIZE):
            if status != instance.lib.NCCSIGN_ZETA_MEETS_ZERO or redraws == _MAX_REDRAWS:
                break
            zeta, xi, redraws = xi, draw(randbytes, SEED_SIZE), redraws + 1
        return cls._adopt(instance, memory, status)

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
        encoded = for_c(data, "data")
        instance = _instance_for(len(encoded), "private", parameter_set, backend)
        memory, size = instance.new_private_memory(), instance.private_memory
        status = instance.lib.nccsign_load_private(
            memory, size, instance.index, encoded, len(encoded), bool(allow_weak)
        )
        return cls._adopt(instance, memory, status)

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
        signed = for_c(message, "message")
        return self._sign(self._instance.lib.nccsign_sign, signed, deterministic, randbytes)

    def sign_mu(
        self, mu: Buffer, *, deterministic: bool = False, randbytes: RandomSource = os.urandom
    ) -> bytes:
        """As `sign`, for the message that a MuHasher of this key turned into `mu`."""
        sign = self._instance.lib.nccsign_sign_mu
        return self._sign(sign, checked_mu(mu), deterministic, randbytes)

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
    ) -> list[bytes]:
        """What `sign` gives for each message in turn, but faster."""
        if is_one_message(messages):
            raise TypeError("messages must be an iterable of messages: for just one, use sign()")
        signatures: list[bytes] = []
        chunk, room = [], MAX_BYTES
        for index, message in enumerate(messages):
            chunk.append(message if type(message) is bytes else held(message, f"message {index}"))
            size = len(chunk[-1])
            room -= size if size < LONG else long_weight(chunk[-1], messages)
            if room <= 0 or len(chunk) == MAX_ITEMS:
                signatures += self._sign_chunk(chunk, deterministic, randbytes)
                chunk, room = [], MAX_BYTES
        if chunk:
            signatures += self._sign_chunk(chunk, deterministic, randbytes)
        return signatures

    def _sign_chunk(
        self, messages: list[Any], deterministic: bool, randbytes: RandomSource
    ) -> list[bytes]:
        instance = self._instance
        ffi, size = instance.ffi, instance.parameters.signature_size
        rnd = b"" if deterministic else draw_seeds(randbytes, len(messages))
        total, sizes = size * len(messages), list(map(len, messages))
        pointers, _kept = pointers_to(ffi, messages, sizes)
        with workspace(instance.backend) as work:
            status = instance.lib.nccsign_sign_many(
                self._memory,
                work.signatures,
                total,
                len(messages),
                pointers,
                sizes,
                rnd,
                len(rnd),
                work.scratch,
                len(work.scratch),
            )
            if status < 0:
                raise failure(ffi, status)
            whole = ffi.buffer(work.signatures)
            return [whole[start : start + size] for start in range(0, total, size)]

    def _sign(self, sign: Any, signed: Any, deterministic: bool, randbytes: RandomSource) -> bytes:
        instance = self._instance
        size = instance.parameters.signature_size
        rnd = b"" if deterministic else draw(randbytes, SEED_SIZE)
        signature = instance.allocate(instance.chars, size)
        status = sign(self._memory, signature, size, signed, len(signed), rnd, len(rnd))
        if status < 0:
            raise failure(instance.ffi, status)
        result: bytes = instance.ffi.unpack(signature, size)
        return result
