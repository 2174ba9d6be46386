"""The compiled libraries: which ones this machine can run, and loading them.

Each backend has two libraries: "sign" and "kem".
"""

from __future__ import annotations

import os
from itertools import count, takewhile
from types import MethodType, ModuleType

from nccsign._types import Any
from nccsign._wording import quoted_if_like

_X86_PATHS = "avx512-x8", "avx512", "bmi-x4"


def _import_by_name(library: str, backend: str) -> Any:
    """PyInstaller and Nuitka bundle only what an import statement spells out."""
    match library, backend:
        case "sign", "ref":
            import nccsign._ref as module
        case "sign", "neon":
            import nccsign._neon as module
        case "sign", "avx2":
            import nccsign._avx2 as module
        case "kem", "ref":
            import nccsign.kem._ref as module
        case "kem", "neon":
            import nccsign.kem._neon as module
        case "kem", "avx2":
            import nccsign.kem._avx2 as module
    import _cffi_backend  # noqa: F401 (The libraries import it from C.)

    return module


def import_library(library: str, backend: str) -> Any:
    try:
        return _import_by_name(library, backend)
    except ModuleNotFoundError as error:
        if not str(error.name).startswith("nccsign."):
            raise
        raise ImportError(
            f"nccsign in {os.path.dirname(__file__)} lacks the compiled library {error.name}. "  # noqa: PTH120
            "If this is a source checkout, it hides any installed copy: build it in place with "
            "`pip install -e .`, or start Python in another directory."
        ) from None


def listed(entry: Any) -> list[Any]:
    """What a C function gives for 0, 1, 2 and so on, until NULL."""
    return list(takewhile(bool, map(entry, count())))


class Backend:
    """One library, with its Keccak path chosen."""

    def __init__(self, name: str, library: str = "sign") -> None:
        module = import_library(library, name)
        self.name, self.ffi, self.lib = name, module.ffi, module.lib
        self.calls: Any = ModuleType(name)  # As `lib`, for CPython finds a module's names sooner.
        vars(self.calls).update(vars(self.lib))
        self.allocate = self.ffi.new_allocator(should_clear_after_alloc=False)
        self.system_random = self.ffi.addressof(self.lib, "nccsign_system_random")
        names = listed(self.lib.nccsign_keccak_path)
        self.keccak_paths: tuple[str, ...] = tuple(self.ffi.string(n).decode() for n in names)
        forced = os.environ.get("NCCSIGN_KECCAK")
        # An x86-64 machine may share its settings with Arm machines, so it ignores their paths.
        applies = name == "neon" or (name == "avx2" and forced in _X86_PATHS)
        self.use_keccak_path(forced if forced and applies else self.keccak_paths[0])

    def use_keccak_path(self, path: str) -> None:
        if path not in self.keccak_paths:
            raise ValueError(
                f"NCCSIGN_KECCAK: this CPU has no Keccak path {path!r}; "
                f"it has {', '.join(self.keccak_paths)}"
            )
        self.lib.nccsign_use_keccak_path(self.keccak_paths.index(path))
        self.keccak_path = path


def _usable() -> tuple[str, ...]:
    # Only `ref` is safe to load before the CPU is known.
    ref = import_library("sign", "ref")
    vector = ref.lib.nccsign_vector_backend()
    return (ref.ffi.string(vector).decode(), "ref") if vector else ("ref",)


_USABLE = _usable()
FASTEST = _USABLE[0]
# Where this gives 0, the default is FASTEST. See csrc/python/environment.h.
default_may_differ = MethodType(
    import_library("sign", "ref").ffi.integer_const, "NCCSIGN_BACKEND_MAY_BE_SET"
)
_USUAL_NAMES = "ref", "neon", "avx", "sse", "sve"  # Safe to repeat in a message.
_loaded: dict[tuple[str, str], Backend] = {}


def backends() -> tuple[str, ...]:
    """The names of the backends that this machine can run, fastest first."""
    return _USABLE


def default_backend() -> str:
    name = (default_may_differ() and os.environ.get("NCCSIGN_BACKEND")) or FASTEST
    if name not in _USABLE:
        raise ValueError(f"NCCSIGN_BACKEND: {_lack_of(f' {name!r}')}")
    return name


def _lack_of(quoted: str) -> str:
    return f"this machine has no backend{quoted or ' of that name'}; it has {', '.join(_USABLE)}"


def find_backend(name: str | None, library: str = "sign") -> Backend:
    if name is None:
        name = default_backend()
    elif not isinstance(name, str):
        raise TypeError(f"backend must be a name or None, not {type(name).__name__}")
    elif name not in _USABLE:
        raise ValueError(_lack_of(quoted_if_like(name, _USUAL_NAMES)))
    return _loaded.get((name, library)) or _loaded.setdefault(
        (name, library), Backend(name, library)
    )
