"""Check that each header under csrc/ compiles alone, or write the database that editors read."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import build_ffi
from tools.cbuild import HOST, ROOT, Target

MACHINES = {"neon": "aarch64", "avx2": "x86_64", "ref": HOST, "m4/portable": HOST}
# A header defines what its includers use, and may declare what they define.
ALONE = [
    "-xc",
    "-DNCCSIGN_EDITOR",
    "-iquoteexamples/nist",
    "-Wall",
    "-Wextra",
    "-Wno-unused",
    "-Wno-undefined-internal",
]


def backend_of(path: str) -> str:
    """The backend that a file belongs to. Shared files are read as NEON's."""
    words = {*Path(path).parts, *Path(path).stem.split("_")}
    if words & {"m4", "small"}:
        return "m4/portable"
    return next((backend for backend in ("ref", "avx2") if backend in words), "neon")


def command(path: str) -> list[str]:
    backend = backend_of(path)
    return [*Target(backend, MACHINES[backend], "clang").command(), *ALONE, path]


def errors_of(path: str) -> str:
    arguments = [*command(path), "-Werror", "-fsyntax-only"]
    return subprocess.run(arguments, cwd=ROOT, capture_output=True, text=True, check=False).stderr


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.headers", description=__doc__)
    parser.add_argument("headers", nargs="*", default=build_ffi.files("csrc/**/*.h"))
    parser.add_argument("--database", action="store_true", help="write compile_commands.json")
    options = parser.parse_args()
    if options.database:
        entries = [
            {"directory": str(ROOT), "file": path, "arguments": command(path)}
            for path in build_ffi.files("csrc/**/*.[ch]")
        ]
        (ROOT / "compile_commands.json").write_text(json.dumps(entries, indent=1), "utf-8")
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if errors := "".join(pool.map(errors_of, options.headers)):
            sys.exit(errors)
    print(f"Each of {len(options.headers)} headers compiles alone.")


if __name__ == "__main__":
    main()
