"""The compiled libraries: which ones this machine can run, and loading them."""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from itertools import count, takewhile

from nccsign._types import Any


def _import(name: str) -> Any:
    module = f"nccsign._{name}"
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module:
            raise
        raise ImportError(
            f"nccsign in {os.path.dirname(__file__)} has no compiled {name!r} library. "  # noqa: PTH120
            "If this is a source checkout, it hides any installed copy: build it in place with "
            "`pip install -e .`, or start Python in another directory."
        ) from None


class Backend:
    """One library, with its Keccak path chosen."""

    def __init__(self, name: str) -> None:
        module = _import(name)
        self.name, self.ffi, self.lib = name, module.ffi, module.lib
        self.allocate = self.ffi.new_allocator(should_clear_after_alloc=False)
        self.chars = self.ffi.typeof("char[]")
        names = takewhile(bool, map(self.lib.nccsign_keccak_path, count()))
        self.keccak_paths: tuple[str, ...] = tuple(self.ffi.string(n).decode() for n in names)
        forced = os.environ.get("NCCSIGN_KECCAK") if name == "neon" else None
        self.use_keccak_path(forced or self.keccak_paths[0])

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
    ref = _import("ref")
    vector = ref.lib.nccsign_vector_backend()
    return (ref.ffi.string(vector).decode(), "ref") if vector else ("ref",)


_USABLE = _usable()
_load = cache(Backend)


def backends() -> tuple[str, ...]:
    """The names of the backends that this machine can run, fastest first."""
    return _USABLE


def find_backend(name: str | None) -> Backend:
    origin = ""
    if name is None:
        name, origin = os.environ.get("NCCSIGN_BACKEND") or _USABLE[0], "NCCSIGN_BACKEND: "
    elif not isinstance(name, str):
        raise TypeError(f"backend must be a name or None, not {type(name).__name__}")
    if name not in _USABLE:
        raise ValueError(
            f"{origin}this machine has no backend {name!r}; it has {', '.join(_USABLE)}"
        )
    return _load(name)
