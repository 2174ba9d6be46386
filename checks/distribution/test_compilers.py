"""The C code builds without a warning with each compiler, and then gives the known answers."""

from __future__ import annotations

import io
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import shake_256
from pathlib import Path

import pytest

import build_ffi
import nccsign
from checks import builds
from checks.distribution.support import ZIG, run
from nccsign import kem
from tools import cbuild
from tools.cbuild import Target

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror")
OLD_CLANG = "clang-14" if shutil.which("clang-14") else "clang-17"  # Debian 12's and 13's oldest.
COMPILERS = ["gcc-12", "conda-gcc-14", "conda-gcc-15", OLD_CLANG, "clang-22"]
RUN_ELSEWHERE = ("gcc-12", "conda-gcc-14")  # By the Arm models, and by the security checks.
KECCAK_PATHS = 6
thorough = pytest.mark.thorough


@pytest.mark.parametrize(
    "build",
    [
        pytest.param(each, marks=[thorough] * (each.target.compiler in RUN_ELSEWHERE))
        for each in builds.builds([Target("neon", "aarch64", name, STRICT) for name in COMPILERS])
    ],
)
def test_known_answers_on_every_keccak_path(build: builds.Build) -> None:
    with builds.start(build, runner=cbuild.QEMU_WITH_EVERY_FEATURE) as scheme:
        assert len(scheme.driver.keccak_paths()) == KECCAK_PATHS
        for _ in builds.on_each_keccak_path(scheme):
            scheme.check_vectors()


@pytest.mark.skipif(cbuild.HOST != "x86_64", reason="conda-forge has it only for x86-64")
@pytest.mark.parametrize("build", builds.builds([builds.OLDEST_GCC]))
def test_known_answers_with_the_oldest_gcc(build: builds.Build) -> None:
    with builds.start(build) as scheme:
        for _ in builds.on_each_keccak_path(scheme):
            scheme.check_vectors()


@pytest.mark.parametrize("compiler", ["gcc", "clang-22"])
@pytest.mark.parametrize(
    ("backend", "machine"), [("ref", "aarch64"), ("neon", "aarch64"), ("avx2", "x86_64")]
)
def test_no_source_has_a_warning(backend: str, machine: str, compiler: str) -> None:
    sources = {
        name
        for kind in build_ffi.PACKAGES
        for name in build_ffi.sources(backend, kind) + build_ffi.glue(kind)
    }
    command = Target(backend, machine, compiler, STRICT).command()
    run(*command, "-fsyntax-only", *sorted(name for name in sources if name.endswith(".c")))


def test_a_warning_fails(tmp_path: Path, capfd: pytest.CaptureFixture[str]) -> None:
    source = tmp_path / "narrowing.c"
    source.write_text("short narrow(int wide) { return wide; }\n")
    with pytest.raises(subprocess.CalledProcessError):
        cbuild.compile_sources(Target("ref", flags=STRICT), [str(source)])
    assert "conversion" in capfd.readouterr().err


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("cpu", ["cortex-a53", "cortex-a76", "neoverse-v1", "neoverse-n2"])
def test_newer_instructions_survive_a_users_cpu_flag(cpu: str, compiler: str) -> None:
    flags = (f"-mcpu={cpu}", "-mbranch-protection=standard", "-fstack-protector-all")
    target = Target("neon", "aarch64", compiler, (*STRICT, *flags))
    code = cbuild.compile_sources(target, ["csrc/fips202x2/sha3.S", "csrc/neon/sha512_armv82.c"])
    listing = run("aarch64-linux-gnu-objdump", "--disassemble", *code)
    assert "bcax" in listing and "sha512h2" in listing


@dataclass(frozen=True)
class ZigTarget(Target):
    system: str = "linux-musl"

    def command(self) -> list[str]:
        compiler = [str(ZIG / "zig"), "cc", f"--target={self.machine}-{self.system}"]
        compiler.append("-Qunused-arguments")  # Zig's own, when it only preprocesses assembly.
        return [*compiler, *build_ffi.flags(self.backend), *STRICT, *self.flags]


def known_answer_program(target: ZigTarget, library: str) -> Path:
    marked = replace(target, flags=(f"-D{library.upper()}",))
    objects = cbuild.compile_sources(marked, ["checks/distribution/known_answer.c"])
    objects += cbuild.compile_sources(target, build_ffi.sources(target.backend, library))
    return cbuild.link(target, objects)


def answers(library: str, random: bytes) -> Iterator[bytes]:
    """What known_answer.c prints, from this machine's libraries, which tests/ holds to vectors."""
    for name in nccsign.PARAMETER_SETS if library == "sign" else ():
        key = nccsign.PrivateKey.generate(name, randbytes=io.BytesIO(random).read)
        yield from (key.public_key().to_bytes(), key.sign(b"", deterministic=True))
    for name in kem.PARAMETER_SETS if library == "kem" else ():
        source = io.BytesIO(random).read
        public_key = kem.PrivateKey.generate(name, randbytes=source).public_key()
        secret, ciphertext = public_key.encapsulate(randbytes=source)
        yield from (public_key.to_bytes(), ciphertext, secret)


# Zig first builds a C library for each machine, which takes longer than the rest.
@thorough
@pytest.mark.parametrize("library", build_ffi.PACKAGES)
@pytest.mark.parametrize(
    ("target", "emulator", "keccak_paths"),
    [
        (ZigTarget("neon", "aarch64"), "qemu-aarch64 -cpu max", KECCAK_PATHS),
        (ZigTarget("ref", "arm", system="linux-musleabihf"), "qemu-arm", 1),
        (ZigTarget("ref", "powerpc64"), "qemu-ppc64", 1),
    ],
    ids=["musl", "32-bit", "big-endian"],
)
def test_other_systems(target: ZigTarget, emulator: str, keccak_paths: int, library: str) -> None:
    random = shake_256(b"").digest(1 << 16)
    output = run(*emulator.split(), known_answer_program(target, library), stdin=random)
    assert output.split() == [each.hex() for each in answers(library, random)] * keccak_paths


@thorough
@pytest.mark.parametrize("library", build_ffi.PACKAGES)
@pytest.mark.parametrize(("backend", "machine"), [("neon", "aarch64"), ("avx2", "x86_64")])
def test_linking_with_apples_c_library(backend: str, machine: str, library: str) -> None:
    program = known_answer_program(ZigTarget(backend, machine, system="macos.11.0"), library)
    assert program.read_bytes().startswith(b"\xcf\xfa\xed\xfe")
