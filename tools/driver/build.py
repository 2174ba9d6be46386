"""The driver, linked with one parameter set: the others need not be compiled."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

import build_ffi
from tools import cbuild
from tools.cbuild import Target

SMALL_STACK = "m4/portable"  # The backend that has only the one-shot calls, as firmware does.


def library_sources(backend: str, library: str, folder: str, set_id: str) -> list[str]:
    if backend == SMALL_STACK:
        shared = ("common/*", "hash/*", "ref/keccak", f"{backend}/{folder}/*")
        own = ("message", f"sets/{set_id}")
        patterns = (*shared, *(f"schemes/{folder}/{name}" for name in own))
        found = [name for each in patterns for name in build_ffi.files(f"csrc/{each}.c")]
        return [name for name in found if "sha512" not in name and "base64" not in name]
    paths = map(PurePosixPath, build_ffi.sources(backend, library) + build_ffi.glue(library))
    return [str(path) for path in paths if path.parent.name != "sets" or path.stem == set_id]


def link(
    target: Target, library: Sequence[str], extras: Sequence[str] = (), flags: Sequence[str] = ()
) -> Path:
    """The program's addresses are fixed, and a set that was left out has the address 0."""
    if any(flag.startswith("-fsanitize=") for flag in target.flags):
        own, linking = replace(target, flags=(*target.flags, "-fno-sanitize=undefined")), "-no-pie"
        linker = target
    else:  # One build and one C library serve every compiler. Valgrind starts it sooner if static.
        linker = own = Target(target.backend, target.machine, "gcc", ("-O2",))
        linking = "-static"
    objects = cbuild.compile_sources(target, library)
    objects += cbuild.compile_sources(own, build_ffi.files("tools/driver/*.c"))
    objects += cbuild.compile_sources(linker, extras)
    left_out = "-Wl,--unresolved-symbols=ignore-in-object-files"
    return cbuild.link(linker, objects, [linking, "-pthread", left_out, *flags])
