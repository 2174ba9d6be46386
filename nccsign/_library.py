"""What it takes to call C for one parameter set."""

from __future__ import annotations

from types import MethodType

from nccsign._backends import FASTEST, Backend, default_backend, default_may_differ, find_backend
from nccsign._sets import KEMS, SIGNING, Family, KemSet, SetT
from nccsign._types import Any, Generic

# Each library's function that lists its sets, the others' prefix, and the size of its output.
_C_NAMES = {
    "sign": ("nccsign_set_info", "nccsign_", "signature_size"),
    "kem": ("nccsign_kem_set", "nccsign_kem_", "ciphertext_size"),
}


class Instance(Generic[SetT]):
    """One parameter set on one backend. It looks up in advance what calls need."""

    def __init__(self, library: Library[SetT], backend: Backend, parameters: SetT) -> None:
        self.backend, self.parameters = backend, parameters
        self.index = library.family.sets.index(parameters)
        self.ffi, self.lib, self.allocate = backend.ffi, backend.calls, backend.allocate
        self.system_random, self.null = backend.system_random, self.ffi.NULL
        describe, prefix, sent = _C_NAMES[library.name]
        self.load_public = getattr(self.lib, prefix + "load_public")
        self.derive_public = getattr(self.lib, prefix + "derive_public")
        self.sizes = getattr(self.lib, describe)(self.index)
        self.public_key_size = parameters.public_key_size
        self.private_key_size = parameters.private_key_size
        self.sent_size: int = getattr(parameters, sent)
        self.public_memory: int = self.sizes.public_memory
        self.private_memory: int = self.sizes.private_memory
        self.scratch_size: int = getattr(self.sizes, "scratch_size", 0)  # Only KEMs need any.
        self.public_array, self.private_array, self.scratch_array = (
            self.ffi.typeof(f"char[{size}]")
            for size in (self.public_memory, self.private_memory, self.scratch_size)
        )
        self.gc, self.unpack = self.ffi.gc, self.ffi.unpack
        self.wipe_key: Any = MethodType(self.lib.nccsign_python_wipe, self.private_memory)


class Library(Generic[SetT]):
    """Signing, or the KEMs."""

    def __init__(self, name: str, family: Family[SetT]) -> None:
        self.name, self.family = name, family
        self._instances: dict[str, dict[str, Instance[SetT]]] = {}  # By backend, then by name.

    def instance(self, parameter_set: str | SetT, backend: str | None) -> Instance[SetT]:
        if backend is None:
            backend = default_backend() if default_may_differ() else FASTEST
        name = parameter_set if type(parameter_set) is str else self.family.find(parameter_set).name
        try:
            return self._instances[backend][name]
        except (KeyError, TypeError):
            pass
        found = Instance(self, find_backend(backend, self.name), self.family.find(name))
        return self._instances.setdefault(backend, {}).setdefault(name, found)


SIGNING_LIBRARY, KEM_LIBRARY = Library("sign", SIGNING), Library("kem", KEMS)


def load_kem_private(instance: Instance[KemSet], memory: Any, encoded: Any) -> int:
    """C's verdict on a key, which it loads into `memory`."""
    size, scratch_size = instance.private_memory, instance.scratch_size
    scratch = instance.allocate(instance.scratch_array) if scratch_size else instance.null
    status: int = instance.lib.nccsign_kem_load_private(
        memory, size, instance.index, encoded, len(encoded), scratch, scratch_size
    )
    return status
