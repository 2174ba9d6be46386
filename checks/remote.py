"""Stand-ins that send the calls of nccsign and of tests/ to a driver, in place of the extension."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from checks.driver import PRIVATE, PUBLIC, Driver
from nccsign._backends import find_backend
from nccsign._parameters import SETS


class RemoteLibrary:
    """The functions of nccsign.h. The driver holds one key of each kind, so keys take turns."""

    def __init__(self, driver: Driver) -> None:
        self._driver, self._local = driver, find_backend("ref")
        self._keys: dict[Any, tuple[int, int, bytes]] = {}
        self.backend = SimpleNamespace(**{**vars(self._local), "lib": self})

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("NCCSIGN_") and name != "nccsign_wipe":
            raise AttributeError(f"{name} would not run in the driver")
        return getattr(self._local.lib, name)

    def _bytes(self, data: Any, size: int) -> bytes:
        return data if isinstance(data, bytes) else bytes(self._local.ffi.buffer(data, size))

    def _address(self, key: Any) -> int:
        return int(self._local.ffi.cast("uintptr_t", key))

    def _make(self, key: Any, index: int, kind: int, name: str, *arguments: bytes | int) -> int:
        self._driver.parameter_set = SETS[index]
        status = self._driver.call(name, *arguments).result
        self._keys[self._address(key)] = index, kind, self._driver.key_memory(kind)
        return status

    def _select(self, key: Any) -> tuple[int, int]:
        index, kind, memory = self._keys[self._address(key)]
        self._driver.parameter_set = SETS[index]
        self._driver.call("write_key", memory, kind)
        return index, kind

    def _fill(self, out: Any, size: int, name: str, *arguments: bytes) -> int:
        reply = self._driver.call(name, bytes(size), *arguments)
        self._local.ffi.memmove(out, reply.buffers[0], size)
        return reply.result

    def nccsign_key_memory(self, index: int, kind: int) -> int:
        return 1  # The key lives elsewhere; its memory here only names it.

    def nccsign_generate(
        self, key: Any, _: int, index: int, zeta: Any, zeta_size: int, xi: Any, xi_size: int
    ) -> int:
        seeds = self._bytes(zeta, zeta_size), self._bytes(xi, xi_size)
        return self._make(key, index, PRIVATE, "generate", *seeds)

    def nccsign_load_private(
        self, key: Any, _: int, index: int, data: Any, size: int, allow_weak: bool
    ) -> int:
        return self._make(key, index, PRIVATE, "load_private", self._bytes(data, size), allow_weak)

    def nccsign_load_public(self, key: Any, _: int, index: int, data: Any, size: int) -> int:
        return self._make(key, index, PUBLIC, "load_public", self._bytes(data, size))

    def nccsign_derive_public(self, key: Any, _: int, private_key: Any) -> int:
        index, _ = self._select(private_key)
        return self._make(key, index, PUBLIC, "derive_public")

    def nccsign_export(self, key: Any, out: Any, size: int) -> int:
        _, kind = self._select(key)
        return self._fill(out, size, "export_private" if kind == PRIVATE else "export_public")

    def nccsign_sign(
        self, key: Any, out: Any, size: int, message: Any, length: int, rnd: Any, rnd_size: int
    ) -> int:
        self._select(key)
        inputs = self._bytes(message, length), self._bytes(rnd, rnd_size)
        return self._fill(out, size, "sign", *inputs)

    def nccsign_verify(self, key: Any, signature: Any, size: int, message: Any, length: int) -> int:
        self._select(key)
        inputs = self._bytes(signature, size), self._bytes(message, length)
        return self._driver.call("verify", *inputs).result


def redirect_kernels(kernels: Any, driver: Driver) -> None:
    """Make a Kernels of tests/kernels.py run the driver's."""

    def call(name: str, *arguments: Any) -> int:
        arrays = [each for each in arguments if isinstance(each, np.ndarray)]
        sent = (each.tobytes() if isinstance(each, np.ndarray) else int(each) for each in arguments)
        reply = driver.call(name, *sent)
        for array, contents in zip(arrays, reply.buffers, strict=False):
            array[:] = np.frombuffer(contents, array.dtype)
        return reply.result

    sizes = [f"{kind}_operand_size" for kind in ("challenge", "secret", "t")]
    kernels.probe = SimpleNamespace(n=kernels.probe.n, **{name: call(name) for name in sizes})
    kernels.call = call
