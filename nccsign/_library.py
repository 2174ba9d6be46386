"""What it takes to call C for one parameter set."""

from __future__ import annotations

from nccsign._backends import Backend, default_backend, find_backend
from nccsign._sets import KEMS, SIGNING, Family, KemSet, SetT
from nccsign._types import Any, Generic

# Each library's function that lists its sets, and the prefix of the others.
_C_NAMES = {"sign": ("nccsign_set_info", "nccsign_"), "kem": ("nccsign_kem_set", "nccsign_kem_")}


class Instance(Generic[SetT]):
    """One parameter set on one backend. It looks up in advance what calls need."""

    def __init__(self, library: Library[SetT], backend: Backend, parameters: SetT) -> None:
        self.backend, self.parameters = backend, parameters
        self.index = library.family.sets.index(parameters)
        self.ffi, self.lib = backend.ffi, backend.lib
        self.allocate, self.chars, self.wipe = (
            backend.allocate,
            backend.chars,
            self.lib.nccsign_wipe,
        )
        describe, prefix = _C_NAMES[library.name]
        self.load_public, self.derive_public, self.export, self.export_public = (
            getattr(self.lib, prefix + name)
            for name in ("load_public", "derive_public", "export", "export_public")
        )
        self.sizes = getattr(self.lib, describe)(self.index)
        self.public_memory: int = self.sizes.public_memory
        self.private_memory: int = self.sizes.private_memory
        self._wipe_key = lambda memory: self.wipe(memory, self.private_memory)

    def new_private_memory(self) -> Any:
        """It is wiped when it is freed."""
        return self.ffi.gc(self.allocate(self.chars, self.private_memory), self._wipe_key)


class Library(Generic[SetT]):
    """Signing, or the KEMs."""

    def __init__(self, name: str, family: Family[SetT]) -> None:
        self.name, self.family = name, family
        self._instances: dict[tuple[str, str], Instance[SetT]] = {}

    def instance(self, parameter_set: str | SetT, backend: str | None) -> Instance[SetT]:
        if backend is None:
            backend = default_backend()
        find = self.family.find
        name = parameter_set if type(parameter_set) is str else find(parameter_set).name
        try:
            return self._instances[name, backend]
        except (KeyError, TypeError):
            pass
        found = Instance(self, find_backend(backend, self.name), find(name))
        return self._instances.setdefault((name, backend), found)


SIGNING_LIBRARY, KEM_LIBRARY = Library("sign", SIGNING), Library("kem", KEMS)


def load_kem_private(instance: Instance[KemSet], encoded: Any) -> tuple[Any, int]:
    """A key's memory, and C's verdict on it."""
    memory, size = instance.new_private_memory(), instance.private_memory
    scratch = instance.allocate(instance.chars, instance.sizes.scratch_size)
    return memory, instance.lib.nccsign_kem_load_private(
        memory, size, instance.index, encoded, len(encoded), scratch, len(scratch)
    )
