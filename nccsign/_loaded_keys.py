"""Keys that own the memory in which C has expanded them: those for signing, and the KEMs'."""

from __future__ import annotations

from _weakref import ref  # `weakref` itself would slow down `import nccsign`.

from nccsign._backends import Backend
from nccsign._base_keys import BasePrivateKey, BasePublicKey, _Key
from nccsign._errors import failure
from nccsign._library import Instance
from nccsign._mixups import with_other_causes
from nccsign._sets import SetT
from nccsign._types import Any, TypeVar

_PUBLIC, _PRIVATE = 1, 2  # enum nccsign_kind
_PublicT = TypeVar("_PublicT", bound="LoadedPublicKey[Any]")
_PrivateT = TypeVar("_PrivateT", bound="LoadedPrivateKey[Any]")
_new = object.__new__


def _refusal(instance: Instance[SetT], status: int, kind: str, encoded: Any) -> Exception:
    return with_other_causes(failure(instance.ffi, status), encoded, instance.parameters, kind)


class _LoadedKey(_Key[SetT]):
    __slots__ = ()
    _instance: Instance[SetT]

    @property
    def parameter_set(self) -> SetT:
        """The set that this key is of."""
        return self._instance.parameters

    @property
    def backend(self) -> str:
        """The name of the backend that this key runs on."""
        return self._backend.name

    @property
    def _backend(self) -> Backend:
        return self._instance.backend


class LoadedPublicKey(_LoadedKey[SetT], BasePublicKey[SetT]):
    """One that comes from a private key is expanded on first use, since most are only sent."""

    __slots__ = ("_expanded", "_instance", "_private")
    _expanded: Any
    _private: ref[LoadedPrivateKey[SetT]]  # Weak, so as not to put off its wiping.

    @property
    def _memory(self) -> Any:
        # Threads that race here each make an equal one.
        if self._expanded is None:
            instance = self._instance
            if private := self._private():
                memory = instance.allocate(instance.public_array)
                if status := instance.derive_public(memory, len(memory), private._memory):
                    raise failure(instance.ffi, status)
            else:
                memory = load_public(type(self), instance, self._encoded)._expanded
            self._expanded = memory
        return self._expanded


class LoadedPrivateKey(_LoadedKey[SetT], BasePrivateKey[SetT]):
    __slots__ = ("_instance", "_memory", "_public")
    _memory: Any
    _public: Any

    def _refusal(self, status: int, encoded: Any = b"") -> Exception:
        return _refusal(self._instance, status, "private", encoded)

    def _derive(self, public_type: type[LoadedPublicKey[SetT]]) -> Any:
        # Threads that race here each make an equal key.
        instance = self._instance
        encoding = instance.lib.nccsign_python_encoding(self._memory, _PUBLIC)
        public = _new(public_type)
        public._instance, public._expanded, public._private = instance, None, ref(self)
        public._encoded = instance.unpack(encoding, instance.public_key_size)
        self._public = public
        return public

    def to_bytes(self) -> bytes:
        """The raw key. Python cannot wipe the `bytes` that this returns."""
        instance = self._instance
        encoding = instance.lib.nccsign_python_encoding(self._memory, _PRIVATE)
        raw: bytes = instance.unpack(encoding, instance.private_key_size)  # It raises for NULL.
        return raw


# These two are not class methods, which cost more to call.


def load_public(kind: type[_PublicT], instance: Instance[Any], encoded: Any) -> _PublicT:
    if type(encoded) is not bytes:
        encoded = instance.ffi.buffer(encoded)[:]  # The key keeps it, so it must not change.
    memory = instance.allocate(instance.public_array)
    if status := instance.load_public(
        memory, instance.public_memory, instance.index, encoded, len(encoded)
    ):
        raise _refusal(instance, status, "public", encoded)
    key = _new(kind)
    key._instance, key._expanded, key._encoded = instance, memory, encoded
    return key


def blank_private(kind: type[_PrivateT], instance: Instance[Any]) -> _PrivateT:
    """A key whose memory C has yet to fill. That is wiped when it is freed."""
    key = _new(kind)
    key._instance, key._public = instance, None
    key._memory = instance.gc(instance.allocate(instance.private_array), instance.wipe_key)
    return key
