"""How each backend becomes an extension module. The measuring tools build from the same lists."""

from __future__ import annotations

import os
import re
import sysconfig
from pathlib import Path

import cffi

ROOT = Path(__file__).resolve().parent
# These follow, and so overrule, the flags that Python itself was built with.
FLAGS = ["-std=c11", "-O3", "-g0", "-fno-wrapv", "-fvisibility=hidden"]
BACKEND_FOLDERS = {"ref": ["ref"], "neon": ["neon", "fips202x2"], "avx2": ["avx2"]}
INSTRUCTION_SETS = {"avx2": ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]}
VECTOR_BACKENDS = {"aarch64": "neon", "arm64": "neon", "x86_64": "avx2"}
HEADERS = ["nccsign.h", "probe.h"]


def files(pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern))


def sources(backend: str) -> list[str]:
    """The C files of a backend's library, relative to ROOT."""
    folders = [".", "scheme", "sets", "keccak", *BACKEND_FOLDERS[backend]]
    return [name for folder in folders for name in files(f"csrc/{folder}/*.c")]


def flags(backend: str) -> list[str]:
    """The compiler flags of a backend's library, for a compiler that runs in ROOT."""
    return [*FLAGS, *INSTRUCTION_SETS.get(backend, []), f"-Icsrc/{backend}", "-Icsrc"]


def target_backends() -> list[str]:
    """The backends for the platform being built for, which need not be the host's."""
    target = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
    return ["ref", *(name for machine, name in VECTOR_BACKENDS.items() if machine in target)]


def builder(backend: str) -> cffi.FFI:
    ffi = cffi.FFI()
    for header in HEADERS:
        text = (ROOT / "csrc" / header).read_text(encoding="utf-8")
        ffi.cdef(re.sub(r"^#.*", "", text, flags=re.MULTILINE))
    ffi.set_source(
        f"nccsign._{backend}",
        "".join(f'#include "{header}"\n' for header in HEADERS),
        sources=sources(backend),
        depends=files("csrc/**/*.h"),
        extra_compile_args=flags(backend),
    )
    return ffi


ref, neon, avx2 = map(builder, BACKEND_FOLDERS)
