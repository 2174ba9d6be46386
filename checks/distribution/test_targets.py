"""The build follows the platform that it is for, whatever the host."""

from __future__ import annotations

import os
import re
import runpy
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

import build_ffi
from checks.distribution.support import ZIG, copy_project, run
from tools import cbuild


@pytest.mark.parametrize(
    ("platform", "archflags", "pointer_size", "expected"),
    [
        ("linux-x86_64", "", 8, ["avx2"]),
        ("linux-aarch64", "", 8, ["neon"]),
        ("linux-aarch64", "-arch x86_64", 8, ["neon"]),  # Left by a shell profile from a Mac.
        ("linux-aarch64", "", 4, []),  # 32-bit Raspberry Pi OS.
        ("linux-x86_64", "", 4, []),  # i686 or x32.
        ("linux-armv7l", "", 4, []),
        ("linux-aarch64_be", "", 8, []),
        ("linux-riscv64", "", 8, []),
        ("freebsd-14.1-RELEASE-amd64", "", 8, ["avx2"]),
        ("macosx-11.0-arm64", "", 8, ["neon"]),
        ("macosx-10.13-x86_64", "", 8, ["avx2"]),
        ("macosx-10.13-x86_64", "-arch arm64", 8, ["neon"]),
        ("macosx-10.13-universal2", "", 8, ["neon", "avx2"]),
        ("macosx-10.13-universal2", "-arch x86_64", 8, ["avx2"]),
        ("macosx-11.0-arm64", "-arch arm64 -arch x86_64", 8, ["neon", "avx2"]),
    ],
)
def test_backends_of_a_platform(
    platform: str,
    archflags: str,
    pointer_size: int,
    expected: list[str],
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    monkeypatch.setenv("_PYTHON_HOST_PLATFORM", platform)
    monkeypatch.setenv("ARCHFLAGS", archflags)
    monkeypatch.setitem(sysconfig.get_config_vars(), "SIZEOF_VOID_P", pointer_size)
    assert build_ffi.vector_backends() == expected


@pytest.mark.parametrize(("backend", "machine"), [("neon", "aarch64"), ("avx2", "x86_64")])
def test_only_a_built_backend_is_named(
    backend: str, machine: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    def is_named(platform: str) -> bool:
        monkeypatch.setenv("_PYTHON_HOST_PLATFORM", platform)
        target = cbuild.Target("ref", machine, flags=tuple(build_ffi.module_flags("ref")))
        return f'"{backend}"' in run(*target.command(), "-E", "csrc/common/cpu.c")

    assert is_named(f"linux-{machine}")
    assert not is_named("linux-unknown")


@pytest.mark.parametrize(("mebibytes", "compilers"), [(200, 1), (490, 1), (906, 3), (8192, 4)])
def test_memory_limits_the_compilers(
    mebibytes: int, compilers: int, monkeypatch: pytest.MonkeyPatch
) -> None:
    calls = []
    monkeypatch.setenv("_PYTHON_HOST_PLATFORM", "linux-aarch64")
    monkeypatch.setattr("setuptools.setup", lambda **settings: calls.append(settings))
    pages = {"SC_PAGE_SIZE": 1 << 14, "SC_PHYS_PAGES": mebibytes << 6}
    monkeypatch.setattr(os, "sysconf", pages.get)
    monkeypatch.chdir(build_ffi.ROOT)
    runpy.run_path("setup.py")
    assert [call["options"]["build_ext"]["parallel"] for call in calls] == [str(compilers)]


def portable_python_headers(folder: Path) -> Path:
    """This Python's headers, with a pyconfig.h that holds for any 64-bit POSIX system."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    wanted = ("SIZEOF_", "ALIGNOF_", "HAVE_SSIZE_T", "HAVE_PTHREAD_H", "HAVE_UNISTD_H")
    settings = sysconfig.get_config_vars().items()
    (folder / "pyconfig.h").write_text(
        "".join(f"#define {name} {value}\n" for name, value in settings if name.startswith(wanted))
    )
    return folder


def test_universal2(tmp_path: Path) -> None:
    """setup.py drives clang as it would on a Mac, with Apple's headers from Zig."""
    project, headers = copy_project(tmp_path), ZIG / "lib/libc/include/any-darwin-any"
    lipo, nm = (run("clang", f"-print-prog-name=llvm-{tool}").strip() for tool in ("lipo", "nm"))
    (tmp_path / "lipo").symlink_to(lipo)
    clang = ["clang", "--target=arm64-apple-macos11", "-arch", "arm64", "-arch", "x86_64"]
    clang += [f"-B{tmp_path}", f"-I{portable_python_headers(tmp_path / 'include')}"]
    # Debian 12's LLVM is too old for the _Float16 in Apple's math.h, and to read libSystem.tbd.
    compile_flags = ["-nostdlibinc", f"-isystem{headers}", "-D_Float16=float", "-Werror"]
    link_flags = ["-fuse-ld=lld", "-bundle", "-undefined", "dynamic_lookup", "-nostdlib"]
    run(
        *(sys.executable, "setup.py", "build_ext", "--inplace"),
        cwd=project,
        _PYTHON_HOST_PLATFORM="macosx-11.0-universal2",
        CC=shlex.join(clang + compile_flags),
        LDSHARED=shlex.join(clang + link_flags),
    )

    slices = {"_ref": "arm64 x86_64", "_neon": "arm64", "_avx2": "x86_64"}
    modules = list(project.glob("nccsign/**/*.so"))
    assert len(modules) == len(build_ffi.PACKAGES) * len(slices)
    for module in modules:
        name = module.name.partition(".")[0]
        assert sorted(run(lipo, "-archs", module).split()) == ["arm64", "x86_64"]
        for machine in ("arm64", "x86_64"):
            symbols = (nm, f"--arch={machine}", "--just-symbol-name", module)
            exported = run(*symbols, "--extern-only", "--defined-only").split()
            assert exported == ([f"_PyInit_{name}"] if machine in slices[name] else [])
            # dynamic_lookup would let a missing function of ours pass until the import.
            missing = run(*symbols, "--undefined-only")
            assert not re.search("nccsign|keccak|sha512|ntru", missing)
