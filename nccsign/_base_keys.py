"""What the keys of every family share: PEM, comparing, copying, and showing no secret."""

from __future__ import annotations

from nccsign._errors import InvalidKey
from nccsign._mu import tr_of
from nccsign._sets import PRIVATE, PUBLIC, Family, Label, SetT
from nccsign._types import Buffer, Generic, NoReturn, Self

# The methods import _pem when they need it: with `re`, it would slow down `import nccsign`.


class _Key(Generic[SetT]):
    """A subclass gives `_family`, and whatever raises NotImplementedError here."""

    __slots__ = ("__weakref__",)
    _family: Family[SetT]

    def __init__(self) -> None:
        raise TypeError(f"make a {type(self).__name__} with a class method, such as from_bytes()")

    @classmethod
    def from_bytes(
        cls, data: Buffer, parameter_set: str | SetT, *, backend: str | None = None
    ) -> Self:
        raise NotImplementedError

    def to_bytes(self) -> bytes:
        raise NotImplementedError

    @property
    def parameter_set(self) -> SetT:
        raise NotImplementedError

    @property
    def backend(self) -> str:
        raise NotImplementedError

    @classmethod
    def _read_pem(
        cls,
        text: str | Buffer,
        kind: str,
        wanted: str | SetT | None,
        passphrase: str | Buffer | None,
    ) -> tuple[bytes, SetT]:
        """The one raw key of this family and kind in `text`, and its set."""
        from nccsign import _pem

        needed = None if wanted is None else cls._family.find(wanted)
        block = _pem.unwrap(text, [kind], [cls._family.use])
        found = cls._family.by_name[_pem.set_of(block).name]
        if needed and found != needed:
            raise InvalidKey(f"this is an {found.name} key, but an {needed.name} key is needed")
        return block.body if kind == "public" else _pem.open_private(block, passphrase), found

    def __repr__(self) -> str:
        kind = f"{self._family.package}.{type(self).__name__}"
        return f"<{kind} {self.parameter_set.name} on {self.backend}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class BasePublicKey(_Key[SetT]):
    __slots__ = ("_encoded",)
    _encoded: bytes

    @classmethod
    def from_pem(
        cls,
        text: str | Buffer,
        *,
        parameter_set: str | SetT | None = None,
        backend: str | None = None,
    ) -> Self:
        """Load the one such public key in `text`, which must be of `parameter_set` if given."""
        return cls.from_bytes(*cls._read_pem(text, "public", parameter_set, None), backend=backend)

    def to_bytes(self) -> bytes:
        """The raw key."""
        return self._encoded

    def to_pem(self) -> str:
        """The key as text."""
        from nccsign import _pem

        return _pem.as_text(_pem.Block(Label.of(PUBLIC, self.parameter_set), self._encoded))

    @property
    def fingerprint(self) -> str:
        """64 hexadecimal digits that identify this key, as `nccsign info` shows them."""
        return tr_of(self._encoded).hex()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BasePublicKey):
            return NotImplemented
        return self.parameter_set == other.parameter_set and self._encoded == other._encoded

    def __hash__(self) -> int:
        return hash(self._encoded)


class BasePrivateKey(_Key[SetT]):
    __slots__ = ()

    @classmethod
    def from_pem(
        cls,
        text: str | Buffer,
        *,
        parameter_set: str | SetT | None = None,
        passphrase: str | Buffer | None = None,
        backend: str | None = None,
    ) -> Self:
        """Load the one such private key in `text`, which must be of `parameter_set` if given.

        Give `passphrase` only if it is encrypted.
        """
        raw, found = cls._read_pem(text, "private", parameter_set, passphrase)
        return cls.from_bytes(raw, found, backend=backend)

    def to_pem(self, *, passphrase: str | Buffer | None = None) -> str:
        """The key as text, encrypted if there is a `passphrase`."""
        from nccsign import _pem

        named = Label.of(PRIVATE, self.parameter_set).kem_set
        return _pem.as_text(_pem.seal_private(self.to_bytes(), passphrase, named))

    def __reduce__(self) -> NoReturn:
        raise TypeError("a private key is not pickled; store it on purpose, with to_bytes()")
