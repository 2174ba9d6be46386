"""Keys that own the memory in which C has expanded them: those for signing, and the KEMs'."""

from __future__ import annotations

from _weakref import ref  # `weakref` itself would slow down `import nccsign`.

from nccsign._backends import Backend
from nccsign._base_keys import BasePrivateKey, BasePublicKey, _Key
from nccsign._errors import failure
from nccsign._library import Instance
from nccsign._mixups import with_other_causes
from nccsign._sets import SetT
from nccsign._types import Any, Self


def _refusal(instance: Instance[SetT], status: int, kind: str, encoded: Any) -> Exception:
    return with_other_causes(failure(instance.ffi, status), encoded, instance.parameters, kind)


def _public_bytes(instance: Instance[SetT], memory: Any) -> bytes:
    size = instance.parameters.public_key_size
    encoded = instance.allocate(instance.chars, size)
    if status := instance.export_public(memory, encoded, size):
        raise failure(instance.ffi, status)
    raw: bytes = instance.ffi.unpack(encoded, size)
    return raw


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

    @classmethod
    def _load(cls, instance: Instance[SetT], encoded: Any) -> Self:
        size = instance.public_memory
        memory = instance.allocate(instance.chars, size)
        if status := instance.load_public(memory, size, instance.index, encoded, len(encoded)):
            raise _refusal(instance, status, "public", encoded)
        key = object.__new__(cls)
        key._instance, key._expanded = instance, memory
        key._encoded = encoded if type(encoded) is bytes else _public_bytes(instance, memory)
        return key

    @property
    def _memory(self) -> Any:
        # Threads that race here each make an equal one.
        if self._expanded is None:
            instance = self._instance
            if private := self._private():
                memory = instance.allocate(instance.chars, instance.public_memory)
                if status := instance.derive_public(memory, len(memory), private._memory):
                    raise failure(instance.ffi, status)
            else:
                memory = self._load(instance, self._encoded)._expanded
            self._expanded = memory
        return self._expanded


class LoadedPrivateKey(_LoadedKey[SetT], BasePrivateKey[SetT]):
    __slots__ = ("_instance", "_memory", "_public")
    _memory: Any
    _public: Any

    @classmethod
    def _adopt(cls, instance: Instance[SetT], memory: Any, status: int, encoded: Any = b"") -> Self:
        """The key that C has just generated in `memory`, or loaded there from `encoded`."""
        if status:
            raise _refusal(instance, status, "private", encoded)
        key = object.__new__(cls)
        key._instance, key._memory, key._public = instance, memory, None
        return key

    def _derive(self, public_type: type[LoadedPublicKey[SetT]]) -> Any:
        # Threads that race here each make an equal key.
        public = object.__new__(public_type)
        public._instance, public._expanded, public._private = self._instance, None, ref(self)
        public._encoded = _public_bytes(self._instance, self._memory)
        self._public = public
        return public

    def to_bytes(self) -> bytes:
        """The raw key. Python cannot wipe the `bytes` that this returns."""
        instance = self._instance
        size = instance.parameters.private_key_size
        encoded = instance.allocate(instance.chars, size)
        try:
            if status := instance.export(self._memory, encoded, size):
                raise failure(instance.ffi, status)
            raw: bytes = instance.ffi.unpack(encoded, size)
            return raw
        finally:
            instance.wipe(encoded, size)
