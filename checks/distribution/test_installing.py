"""Each way of installing works in a clean environment, away from the checkout."""

from __future__ import annotations

import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

import build_ffi
from checks.distribution.support import copy_project, project_files, run
from tools.schemes import SETS

pytestmark = pytest.mark.xdist_group("wheel")  # So that it is built once.

BACKENDS = ["ref", *build_ffi.vector_backends()]
MODULES = [
    f"{package.replace('.', '/')}/_{backend}.abi3.so"
    for package in build_ffi.PACKAGES.values()
    for backend in BACKENDS
]
NEW_MODULES = """
import sys
before = set(sys.modules)
import nccsign
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""


def install(requirement: str | Path, folder: Path, python: str = sys.executable) -> Path:
    """The bin folder of a new environment that has only this requirement."""
    run(python, "-m", "venv", "--without-pip", folder / "venv")
    programs = folder / "venv" / "bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", requirement, cwd=folder)
    return programs


def assert_works(programs: Path) -> None:
    """The self-test fails unless every set gives its known answers."""
    report = run(programs / "nccsign", "selftest", cwd=programs)
    assert all(word in report for word in (*BACKENDS, *SETS))


@pytest.fixture(scope="module")
def dist(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The sdist of a checkout that was built in place, and the wheel built from that sdist."""
    project = copy_project(tmp_path_factory.mktemp("build"))
    for leftover in ("nccsign/_ref.abi3.so", "csrc/cpu.o", "tests/conftest.pyc"):
        (project / leftover).write_bytes(b"stale")
    run(sys.executable, "-m", "build", cwd=project)
    return project / "dist"


@pytest.fixture(scope="module")
def sdist(dist: Path) -> Path:
    return next(dist.glob("*.tar.gz"))


@pytest.fixture(scope="module")
def wheel(dist: Path) -> Path:
    return next(dist.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    return install(wheel, tmp_path_factory.mktemp("wheel"))


def test_sdist_holds_the_project_and_no_more(sdist: Path) -> None:
    with tarfile.open(sdist) as archive:
        names = {member.name.partition("/")[2] for member in archive if member.isfile()}
    metadata = ("PKG-INFO", "setup.cfg", "nccsign.egg-info/")
    assert {name for name in names if not name.startswith(metadata)} == {
        name for name in project_files() if not name.startswith((".git", ".ci/"))
    }


def test_wheel_holds_the_package_and_no_more(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == {*MODULES, *(name for name in project_files() if name.startswith("nccsign/"))}


def test_wheel_works(installed: Path) -> None:
    assert_works(installed)


def test_import_loads_only_cffi_and_the_standard_library(installed: Path) -> None:
    loaded = set(run(installed / "python", "-I", "-c", NEW_MODULES).split())
    assert loaded - sys.stdlib_module_names == {"nccsign", "_cffi_backend"}


def test_wheel_keeps_to_the_stable_abi(wheel: Path) -> None:
    assert "-cp310-abi3-" in wheel.name
    run(sys.executable, "-m", "abi3audit", "--strict", wheel)


def test_wheel_needs_only_an_old_glibc(wheel: Path) -> None:
    """getrandom came with 2.25, and this is the first tag that has it."""
    report = " ".join(run(sys.executable, "-m", "auditwheel", "show", wheel).split())
    assert 'following platform tag: "manylinux_2_26_' in report


@pytest.mark.parametrize("name", MODULES)
def test_module_exports_only_its_entry(name: str, installed: Path) -> None:
    [module] = installed.parent.glob(f"lib/*/site-packages/{name}")
    exported = run("nm", "--dynamic", "--defined-only", "--just-symbols", module)
    assert exported.split() == [f"PyInit_{module.name.partition('.')[0]}"]


@pytest.mark.thorough
@pytest.mark.parametrize("version", ["3.10", "3.11", "3.12", "3.13"])
def test_wheel_works_on_each_python(version: str, wheel: Path, tmp_path: Path) -> None:
    assert_works(install(wheel, tmp_path, f"python{version}"))


@pytest.mark.thorough
def test_sdist_works(sdist: Path, tmp_path: Path) -> None:
    assert_works(install(sdist, tmp_path))


@pytest.mark.thorough
def test_git_works(tmp_path: Path) -> None:
    assert_works(install(f"git+{build_ffi.ROOT.as_uri()}", tmp_path))


@pytest.mark.thorough
def test_free_threaded_python_works(sdist: Path, tmp_path: Path) -> None:
    programs = install(sdist, tmp_path, "python3.14t")
    assert_works(programs)
    [metadata] = programs.parent.glob("lib/*/site-packages/nccsign-*.dist-info/WHEEL")
    assert "Tag: cp314-cp314t-" in metadata.read_text()
    gil = run(programs / "python", "-I", "-c", "import sys, nccsign; print(sys._is_gil_enabled())")
    assert gil == "False\n"
