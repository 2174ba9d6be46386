"""libnccsign builds with CMake, installs, and serves programs as docs/c.md says.

Each of three builds stands for a backend and for one way of building, since each takes a while.
"""

from __future__ import annotations

import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib import import_module
from pathlib import Path

import pytest

import build_ffi
import nccsign
from checks.builds import VECTOR_BACKENDS
from checks.distribution.support import run
from tools.cbuild import HOST, ROOT, Target
from tools.schemes import SCHEMES, SETS
from tools.schemes.one_shot import set_id

official = import_module("official")

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
EXAMPLES = {"sign": "Signed and verified.\n", "kem": "Both sides have the secret.\n"}
LANGUAGES = {"c": ("cc", "-std=c11"), "c++": ("c++", "-std=c++11")}
ARM = Target("neon", "aarch64")
PROGRAMS = ROOT / "checks" / "distribution"
# Bytes of code and tables that a program gains by verifying NCC-Sign-1. NEON has a twiddle for
# every lane, and every Keccak path.
MOST_TO_VERIFY = {"ref": 30_000, "neon": 72_000}
USER = f"""
cmake_minimum_required(VERSION 3.21)
project(user C)
FINDING
foreach(name {" ".join(EXAMPLES)})
    add_executable(${{name}} "{ROOT}/examples/${{name}}.c")
    target_link_libraries(${{name}} PRIVATE nccsign::nccsign)
endforeach()
"""


@dataclass(frozen=True)
class Library:
    target: Target
    built: Path
    prefix: Path

    @property
    def file(self) -> Path:
        return next(self.prefix.glob("lib*/**/libnccsign.[as]*"))

    def compile(self, *arguments: str | Path, language: str = "c") -> list[str | Path]:
        """The command that runs a program which was built with what pkg-config gives."""
        folder, program = self.file.parent, self.built / "program"
        query = "pkg-config", "--cflags", "--libs", "nccsign"
        flags = shlex.split(run(*query, PKG_CONFIG_PATH=str(folder / "pkgconfig")))
        compiler, standard = LANGUAGES[language]
        compiler = self.target.command()[0] if self.target.emulated else compiler
        options = standard, "-O2", *STRICT, f"-Wl,-rpath,{folder}", "-o", program
        run(compiler, *options, f"-x{language}", *arguments, "-xnone", *flags)
        return [*self.target.runner(), program]

    def symbols(self, *options: str) -> set[str]:
        listing = run("nm", "--defined-only", "--just-symbols", *options, self.file)
        return {name for name in listing.split() if not name.endswith(":")}


def build(source: Path, built: Path, *options: str) -> Path:
    run("cmake", "-S", source, "-B", built, "-DCMAKE_BUILD_TYPE=Release", *options)
    run("cmake", "--build", built)
    return built


def compiler_for(target: Target) -> list[str]:
    crossing = [
        "-DCMAKE_SYSTEM_NAME=Linux",
        f"-DCMAKE_C_COMPILER={target.command()[0]}",
        f"-DCMAKE_CROSSCOMPILING_EMULATOR={';'.join(target.runner())}",
    ]
    return [f"-DCMAKE_C_FLAGS={' '.join(STRICT)}", *crossing * target.emulated]


def build_users_project(folder: Path, finding: str, *options: str) -> Path:
    (folder / "CMakeLists.txt").write_text(USER.replace("FINDING", finding), "utf-8")
    return build(folder, folder / "built", *options)


def installed(target: Target, built: Path) -> Library:
    """It is moved afterwards, as a package is."""
    run("cmake", "--install", built, "--prefix", built / "staged")
    return Library(target, built, (built / "staged").rename(built / "prefix"))


@pytest.fixture(scope="module")
def subdirectory(tmp_path_factory: pytest.TempPathFactory) -> Library:
    finding = f'add_subdirectory("{ROOT}" nccsign)'
    options = "-DNCCSIGN_BACKEND=ref", "-DNCCSIGN_INSTALL=ON"
    built = build_users_project(tmp_path_factory.mktemp("user"), finding, *options)
    return installed(Target("ref"), built)


@pytest.fixture(scope="module")
def shared(tmp_path_factory: pytest.TempPathFactory) -> Library:
    target = Target(VECTOR_BACKENDS[HOST])
    options = f"-DNCCSIGN_BACKEND={target.backend}", "-DBUILD_SHARED_LIBS=ON"
    built = build(ROOT, tmp_path_factory.mktemp("shared"), *options, *compiler_for(target))
    return installed(target, built)


@pytest.fixture(scope="module")
def arm(tmp_path_factory: pytest.TempPathFactory) -> Library:
    """With the default backend."""
    return installed(ARM, build(ROOT, tmp_path_factory.mktemp("arm"), *compiler_for(ARM)))


@pytest.fixture
def library(request: pytest.FixtureRequest) -> Library:
    found: Library = request.getfixturevalue(request.param)
    return found


def on(*names: str) -> pytest.MarkDecorator:
    """One worker takes all the tests of a build."""
    cases = [pytest.param(name, marks=pytest.mark.xdist_group(f"cmake {name}")) for name in names]
    return pytest.mark.parametrize("library", cases, indirect=True)


def declared_functions(library: Library) -> set[str]:
    headers = sorted((library.prefix / "include" / "nccsign").glob("*.h"))
    text = run("cc", "-E", "-P", *headers)
    return set(re.findall(r"\b(nccsign_\w+)\(", re.sub(r"typedef .*", "", text)))


def digest(rsp: str) -> str:
    """As in tests/official.py. A signed message must end with its message."""
    records = [dict(re.findall(r"(\w+) = (\w+)", each)) for each in rsp.split("\n\n")[1:-1]]
    assert [each["count"] for each in records] == [str(number) for number in range(100)]
    for each in (each for each in records if "sm" in each):
        assert each["sm"].endswith(each["msg"]) and len(each["sm"]) == 2 * int(each["smlen"])
        each["sm"] = each["sm"].removesuffix(each["msg"])
    fields = (each.get(name, "") for each in records for name in ("pk", "sk", "sm", "ct", "ss"))
    return sha256(bytes.fromhex("".join(fields))).hexdigest()


def rsp_of(library: Library, name: str, *flags: str, language: str = "c") -> str:
    """Through the installed api.h."""
    headers, folder = library.prefix / "include/nccsign/nist" / set_id(name), ROOT / "examples/nist"
    if not (generator := library.built / "randombytes.o").exists():
        run("cc", "-O3", "-c", folder / "randombytes.c", "-o", generator)
    sources: Sequence[str | Path] = folder / "rsp.c", "-xnone", generator
    return run(*library.compile(f"-I{headers}", f"-I{folder}", *flags, *sources, language=language))


@on("subdirectory", "shared")
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples_with_pkg_config(library: Library, name: str, language: str) -> None:
    assert run(*library.compile(f"examples/{name}.c", language=language)) == EXAMPLES[name]


@on("subdirectory", "shared")
def test_find_package(library: Library, tmp_path: Path) -> None:
    finding = f"find_package(nccsign {nccsign.__version__} REQUIRED)"
    built = build_users_project(tmp_path, finding, f"-DCMAKE_PREFIX_PATH={library.prefix}")
    assert {name: run(built / name) for name in EXAMPLES} == EXAMPLES


@on("subdirectory")
def test_add_subdirectory(library: Library) -> None:
    assert {name: run(library.built / name) for name in EXAMPLES} == EXAMPLES


@on("subdirectory", "shared", "arm")
def test_signing_and_a_kem_in_one_program(library: Library) -> None:
    paths = {
        "ref": {"scalar"},
        "avx2": {"bmi-x4", "avx512", "avx512-x8"},
        "neon": {"scalar", "deferred", "hybrid", "hybrid-wide", "sha3"},
    }
    assert run(*library.compile(PROGRAMS / "both.c")).strip() in paths[library.target.backend]


@on("subdirectory", "arm")
def test_every_global_symbol_has_the_prefix(library: Library) -> None:
    symbols = library.symbols("--extern-only")
    assert symbols > declared_functions(library)
    assert not [name for name in symbols if not name.startswith("nccsign_")]


@on("shared")
def test_a_shared_library_exports_just_the_headers_functions(library: Library) -> None:
    assert library.symbols("--dynamic") == declared_functions(library)
    assert "[libnccsign.so.0]" in run("readelf", "--dynamic", library.file)


@on("subdirectory", "shared", "arm")
def test_there_are_no_probes(library: Library) -> None:
    symbols = library.symbols()
    assert "nccsign_wipe" in symbols and not [name for name in symbols if "probe" in name]


@on("subdirectory", "arm")
def test_a_program_that_verifies_carries_nothing_else(library: Library) -> None:
    def size(*flags: str) -> int:
        *_, program = library.compile(*flags, PROGRAMS / "verify_only.c")
        text, data, *_ = run("size", program).splitlines()[1].split()
        return int(text) + int(data)

    gained = -size("-DEMPTY") + size()
    symbols = run("nm", "--defined-only", "--just-symbols", library.built / "program").split()
    public = {name for name in symbols if re.match(r"nccsign_(s?ntru|sign|kem_)", name)}
    assert "nccsign_sign1_verify" in public
    assert all(name.startswith("nccsign_sign1_verify") for name in public)
    assert 0 < gained <= MOST_TO_VERIFY[library.target.backend]


@on("shared", "arm")
def test_the_rsp_target_writes_the_official_records(library: Library) -> None:
    run("cmake", "--build", library.built, "--target", "rsp")
    files = {name: library.built / "rsp" / f"{set_id(name)}.rsp" for name in SETS}
    assert {name: digest(path.read_text()) for name, path in files.items()} == official.DIGESTS


@on("subdirectory")
@pytest.mark.parametrize("name", SETS)
def test_the_installed_api_gives_the_official_records(library: Library, name: str) -> None:
    assert digest(rsp_of(library, name)) == official.DIGESTS[name]


@on("shared")
def test_the_installed_api_in_cpp_and_with_whole_requests(library: Library) -> None:
    assert digest(rsp_of(library, "NCC-Sign-1", language="c++")) == official.DIGESTS["NCC-Sign-1"]
    whole = rsp_of(library, "sntrup761", "-DNCCSIGN_NIST_WHOLE_REQUESTS", language="c++")
    assert digest(whole) == official.WHOLE_REQUESTS["sntrup761"]


@on("subdirectory")
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("definition", "outcome"),
    [
        ("int randombytes(uint8_t *bytes, size_t size) { FILL; return 0; }", "success"),
        ("void randombytes(void *bytes, unsigned long long size) { FILL; }", "success"),
        ("int randombytes(uint8_t *bytes, size_t size) { FILL; return 1; }", "failed"),
        ("int randombytes(void *bytes, size_t size) { FILL; return -1; }", "failed"),
        ("int randombytes(uint8_t *bytes, int size) { FILL; return -1; }", "failed"),
    ],
)
def test_any_harness_can_report_that_its_source_failed(
    library: Library, language: str, definition: str, outcome: str, tmp_path: Path
) -> None:
    filled = definition.replace("FILL", "memset(bytes, 7, size)")
    (tmp_path / "randombytes.h").write_text(f"#include <string.h>\nstatic {filled}\n", "utf-8")
    command = library.compile(f"-I{tmp_path}", PROGRAMS / "nist_keypair.c", language=language)
    assert run(*command).split()[-1] == outcome


@pytest.mark.parametrize(
    ("target", "is_shared"),
    [
        (ARM, True),
        pytest.param(Target("ref"), True, marks=pytest.mark.thorough),
        pytest.param(Target(VECTOR_BACKENDS[HOST]), False, marks=pytest.mark.thorough),
    ],
    ids=["arm shared", "ref shared", "vector static"],
)
def test_the_other_kind_of_library(target: Target, is_shared: bool, tmp_path: Path) -> None:
    options = f"-DNCCSIGN_BACKEND={target.backend}", f"-DBUILD_SHARED_LIBS={is_shared}"
    library = installed(target, build(ROOT, tmp_path, *options, *compiler_for(target)))
    test_signing_and_a_kem_in_one_program(library)
    if is_shared:
        test_a_shared_library_exports_just_the_headers_functions(library)
    else:
        test_every_global_symbol_has_the_prefix(library)


@pytest.mark.parametrize(
    ("backend", "problem"), [("sse2", "is ref, neon, avx2 or m4"), ("m4", "not for this compiler")]
)
def test_a_wrong_backend_is_refused(backend: str, problem: str, tmp_path: Path) -> None:
    with pytest.raises(AssertionError, match=problem):
        build(ROOT, tmp_path, f"-DNCCSIGN_BACKEND={backend}")


@pytest.mark.parametrize("name", [scheme.sets[0] for scheme in SCHEMES])
def test_a_misspelt_set_does_not_compile(name: str) -> None:
    (source,) = build_ffi.files(f"csrc/schemes/*/sets/{set_id(name)}.c")
    sound, command = (
        (ROOT / source).read_bytes(),
        [*Target("ref").command(), "-fsyntax-only", "-xc", "-"],
    )
    run(*command, stdin=sound)
    misspelt = sound.replace(b"#define SET_", b"#define SET_X")
    result = subprocess.run(command, cwd=ROOT, input=misspelt, capture_output=True)
    assert result.returncode and b"must choose a parameter set" in result.stderr
