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
WITH_PROBES = "-DNCCSIGN_PROBES"  # For tests and measurements: see csrc/probe.h.
BACKENDS = ("ref", "neon", "avx2")
INSTRUCTION_SETS = {"avx2": ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]}
MACHINE_NAMES = {
    "neon": ("aarch64", "arm64", "universal2"),
    "avx2": ("x86_64", "amd64", "universal2"),
}
PACKAGES = {"sign": "nccsign", "kem": "nccsign.kem"}
HEADERS = {
    "sign": ["library.h", "nccsign.h", "probe.h", "common/base64.h", "python/sign_glue.h"],
    "kem": ["library.h", "kem.h", "probe.h", "hash/sha512.h", "python/kem_glue.h"],
}
SHARED_HEADERS = ["python/keys.h", "python/environment.h"]


def files(pattern: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob(pattern))


def sources(backend: str, library: str = "sign") -> list[str]:
    """The C and assembly files of a library, relative to ROOT."""
    found = []
    for line in (ROOT / "csrc" / "sources.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            backends, libraries, *patterns = line.replace("BACKEND", backend).split()
            if backend in backends.split(",") and library in libraries.split(","):
                found += [name for pattern in patterns for name in files(f"csrc/{pattern}")]
    return found


def glue(library: str) -> list[str]:
    """What only Python needs, beside a library's sources."""
    return [f"csrc/python/{library}_glue.c", "csrc/python/wipe.c"]


def flags(backend: str) -> list[str]:
    """The compiler flags of a backend's library, for a compiler that runs in ROOT."""
    # Unlike -I, -iquote wins over a stray config.h in a folder that the user's CFLAGS name.
    return [*FLAGS, *INSTRUCTION_SETS.get(backend, []), f"-iquotecsrc/{backend}", "-iquotecsrc"]


def vector_backends() -> list[str]:
    """The vector backends of the platform being built for, which need not be the host's."""
    # On Linux the platform names the kernel's machine, even in a 32-bit Python.
    if sysconfig.get_config_var("SIZEOF_VOID_P") == 4:
        return []
    platform = sysconfig.get_platform()
    archflags = os.environ.get("ARCHFLAGS", "") if platform.startswith("macosx") else ""
    targets = archflags.split() or [platform]
    return [
        backend
        for backend, machines in MACHINE_NAMES.items()
        if any(target.endswith(machines) for target in targets)
    ]


def module_flags(backend: str) -> list[str]:
    """flags(), fitted to the platform being built for."""
    built = vector_backends()
    # A universal2 build compiles for both machines in one command.
    x86_only = INSTRUCTION_SETS["avx2"] if len(built) > 1 else []
    fitted = [f"-DNCCSIGN_WITHOUT_{name.upper()}" for name in MACHINE_NAMES if name not in built]
    fitted.append(WITH_PROBES)
    for flag in flags(backend):
        fitted += ["-Xarch_x86_64", flag] if flag in x86_only else [flag]
    return fitted


def declarations(header: str) -> str:
    """A header as cffi takes it: without the preprocessor's lines, and what they hide from C."""
    text = (ROOT / "csrc" / header).read_text(encoding="utf-8")
    return re.sub(r"(?ms)^#ifdef __cplusplus.*?^#endif|^#.*?$", "", text)


def builder(backend: str, library: str) -> cffi.FFI:
    ffi = cffi.FFI()
    headers = HEADERS[library] + SHARED_HEADERS
    for header in headers:
        ffi.cdef(declarations(header))
    ffi.cdef("#define NCCSIGN_BACKEND_MAY_BE_SET ...")
    ffi.set_source(
        f"{PACKAGES[library]}._{backend}",
        "".join(f'#include "{header}"\n' for header in headers),
        sources=sources(backend, library) + glue(library),
        depends=[
            "build_ffi.py",
            "csrc/sources.txt",
            *files("csrc/**/*.h"),
            *files("csrc/**/*.inc"),
        ],
        extra_compile_args=module_flags(backend),
    )
    return ffi


sign_ref, sign_neon, sign_avx2 = (builder(backend, "sign") for backend in BACKENDS)
kem_ref, kem_neon, kem_avx2 = (builder(backend, "kem") for backend in BACKENDS)
