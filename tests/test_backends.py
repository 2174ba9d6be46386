"""Choosing a backend and a Keccak path, here and on CPUs that lack the vector instructions."""

import os
import platform
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import nccsign
from nccsign import PrivateKey, PublicKey
from nccsign._backends import Backend, find_backend

MISSING = [name for name in ("neon", "avx2", "sse2", "REF") if name not in nccsign.backends()]


@pytest.fixture
def makers(monkeypatch):
    """Every way to make a key."""
    monkeypatch.delenv("NCCSIGN_BACKEND", raising=False)
    key = PrivateKey.generate()
    return [
        PrivateKey.generate,
        partial(PrivateKey.from_seed, bytes(32)),
        partial(PrivateKey.from_bytes, key.to_bytes()),
        partial(PublicKey.from_bytes, key.public_key().to_bytes()),
    ]


def test_the_backends_of_this_machine():
    if sys.maxsize < 2**32:  # The machine is the kernel's, which may have 64 bits all the same.
        assert nccsign.backends() == ("ref",)
    elif platform.machine() in ("aarch64", "arm64"):
        assert nccsign.backends() == ("neon", "ref")
    else:
        assert nccsign.backends() in (("avx2", "ref"), ("ref",))


def test_the_default_is_the_fastest(makers, monkeypatch):
    assert {make().backend for make in makers} == {nccsign.backends()[0]}
    monkeypatch.setenv("NCCSIGN_BACKEND", "")
    assert {make().backend for make in makers} == {nccsign.backends()[0]}


def test_the_environment_chooses_unless_the_call_does(makers, monkeypatch, backend):
    monkeypatch.setenv("NCCSIGN_BACKEND", backend)
    assert {make().backend for make in makers} == {backend}
    monkeypatch.setenv("NCCSIGN_BACKEND", MISSING[0])
    assert {make(backend=backend).backend for make in makers} == {backend}


@pytest.mark.parametrize("name", MISSING)
def test_a_missing_backend_is_never_replaced_by_another(makers, monkeypatch, name):
    cause = f"no backend '{name}'; it has {', '.join(nccsign.backends())}$"
    monkeypatch.setenv("NCCSIGN_BACKEND", name)
    for make in makers:
        with pytest.raises(ValueError, match=f"^this machine has {cause}"):
            make(backend=name)
        with pytest.raises(ValueError, match=f"^NCCSIGN_BACKEND: .*{cause}"):
            make()


def test_a_backend_that_is_not_a_name(makers):
    for make in makers:
        with pytest.raises(TypeError, match="backend must be a name or None, not bytes"):
            make(backend=b"ref")


def test_each_backend_is_a_library_of_its_own():
    libraries = [find_backend(name) for name in nccsign.backends()]
    kernels = {
        int(each.ffi.cast("uintptr_t", each.lib.nccsign_probe_kernel(0, 0).call))
        for each in libraries
    }
    assert len(kernels) == len(libraries)


def test_an_unknown_keccak_path(backend):
    library = find_backend(backend)
    with pytest.raises(ValueError, match=f"'fast'; it has {', '.join(library.keccak_paths)}$"):
        library.use_keccak_path("fast")
    refused = library.lib.nccsign_use_keccak_path(len(library.keccak_paths))
    assert refused == library.lib.NCCSIGN_BAD_ARGUMENT


@pytest.mark.keccak
def test_the_environment_forces_a_keccak_path(backend, monkeypatch):
    path = find_backend(backend).keccak_path
    monkeypatch.setenv("NCCSIGN_KECCAK", path)
    assert Backend(backend).keccak_path == path


@pytest.mark.parametrize("path", ["avx512-x8", "avx512", "bmi-x4", "deferred"])
def test_the_keccak_path_of_another_machine(backend, path, monkeypatch):
    usual = find_backend(backend)
    monkeypatch.setenv("NCCSIGN_KECCAK", path)
    try:
        if path in usual.keccak_paths:
            assert Backend(backend).keccak_path == path
        elif backend == "ref" or (backend, path) == ("avx2", "deferred"):
            assert Backend(backend).keccak_path == usual.keccak_paths[0]
        else:
            with pytest.raises(ValueError, match=f"no Keccak path '{path}'"):
                Backend(backend)
    finally:
        usual.use_keccak_path(usual.keccak_path)


def test_a_checkout_that_is_not_built_says_what_to_do(tmp_path):
    package = Path(nccsign.__file__).parent
    shutil.copytree(package, tmp_path / "nccsign", ignore=shutil.ignore_patterns("*.so"))
    # -S keeps an editable install from supplying the missing library.
    command = [sys.executable, "-S", "-c", "import nccsign"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "ImportError" in result.stderr
    assert "pip install -e ." in result.stderr


SIGN_AND_REPORT = """
import nccsign
for name in nccsign.PARAMETER_SETS:
    key = nccsign.PrivateKey.generate(name)
    key.public_key().verify(key.sign(b"old"), b"old")
print(nccsign.backends(), key.backend)
try:
    print(nccsign.PrivateKey.generate(backend="avx2").backend)
except ValueError as error:
    print(error)
print("loaded:", "nccsign/_avx2" in open("/proc/self/maps").read())
"""


@pytest.fixture
def run_on(monkeypatch):
    """Runs Python code on one of QEMU's x86-64 CPUs."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64") or sys.maxsize < 2**32:
        pytest.skip("for x86-64 Linux")
    if not shutil.which("qemu-x86_64"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs qemu-x86_64")
    monkeypatch.delenv("NCCSIGN_BACKEND", raising=False)

    def run(cpu, code):
        command = ["qemu-x86_64", "-cpu", cpu, sys.executable, "-c", code]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    return run


@pytest.mark.parametrize("cpu", ["Nehalem", "SandyBridge", "Haswell,-xsave", "Haswell,-bmi2"])
def test_an_x86_cpu_that_cannot_run_avx2_gets_ref(run_on, cpu):
    result = run_on(cpu, SIGN_AND_REPORT)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == [
        "('ref',) ref",
        "this machine has no backend 'avx2'; it has ref",
        "loaded: False",
    ]


def test_the_first_x86_cpu_with_avx2_gets_it(run_on):
    result = run_on("Haswell", SIGN_AND_REPORT)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == ["('avx2', 'ref') avx2", "avx2", "loaded: True"]


def test_the_emulated_nehalem_does_trap_avx2(run_on):
    code = """
import resource, nccsign
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
nccsign._backends._USABLE = ("avx2",)
nccsign.PrivateKey.generate(backend="avx2")
"""
    assert run_on("Nehalem", code).returncode == -signal.SIGILL
