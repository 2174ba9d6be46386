"""The C sources compile and link without a warning, and give known answers on other systems."""

from __future__ import annotations

import subprocess
from dataclasses import dataclass
from hashlib import sha256, shake_256
from pathlib import Path

import pytest

import build_ffi
from checks.distribution.support import ANSWERS, ZIG, run
from tools import cbuild

STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror")
PROGRAM = ["checks/distribution/known_answer.c"]
LIBRARIES = [("ref", "aarch64"), ("neon", "aarch64"), ("ref", "x86_64"), ("avx2", "x86_64")]


@dataclass(frozen=True)
class ZigTarget(cbuild.Target):
    system: str = "linux-musl"

    def command(self) -> list[str]:
        compiler = [str(ZIG / "zig"), "cc", f"--target={self.machine}-{self.system}"]
        return [*compiler, *build_ffi.flags(self.backend), *self.flags]


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(("backend", "machine"), LIBRARIES)
def test_linux(backend: str, machine: str, compiler: str) -> None:
    program = cbuild.build(cbuild.Target(backend, machine, compiler, STRICT), PROGRAM)
    assert program.read_bytes().startswith(b"\x7fELF")


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("cpu", ["cortex-a76", "neoverse-n1", "neoverse-v1"])
def test_the_sha3_file_takes_a_users_cpu_flag(cpu: str, compiler: str) -> None:
    target = cbuild.Target("neon", "aarch64", compiler, (*STRICT, f"-mcpu={cpu}"))
    (code,) = cbuild.compile_sources(target, ["csrc/fips202x2/sha3.c"])
    assert "bcax" in run("aarch64-linux-gnu-objdump", "--disassemble", code)


@pytest.mark.parametrize(("backend", "machine"), LIBRARIES)
def test_macos(backend: str, machine: str) -> None:
    program = cbuild.build(ZigTarget(backend, machine, flags=STRICT, system="macos.11.0"), PROGRAM)
    assert program.read_bytes().startswith(b"\xcf\xfa\xed\xfe")


@pytest.mark.parametrize(
    ("backend", "machine", "system", "emulator", "keccak_paths"),
    [
        ("ref", "aarch64", "linux-musl", "qemu-aarch64 -cpu cortex-a72", 1),
        ("neon", "aarch64", "linux-musl", "qemu-aarch64 -cpu cortex-a72", 1),
        ("neon", "aarch64", "linux-musl", "qemu-aarch64 -cpu max", 3),
        # Zig first builds a C library for each machine, which takes longer than the rest.
        pytest.param("ref", "arm", "linux-musleabihf", "qemu-arm", 1, marks=pytest.mark.thorough),
        pytest.param("ref", "powerpc64", "linux-musl", "qemu-ppc64", 1, marks=pytest.mark.thorough),
    ],
)
def test_known_answers(
    backend: str, machine: str, system: str, emulator: str, keccak_paths: int
) -> None:
    program = cbuild.build(ZigTarget(backend, machine, flags=STRICT, system=system), PROGRAM)
    seeds = b"".join(
        shake_256(bytes.fromhex(answer.seed) + name.encode()).digest(64)
        for name, answer in ANSWERS.items()
    )
    output = run(*emulator.split(), program, stdin=seeds).split()
    assert [sha256(bytes.fromhex(each)).hexdigest() for each in output] == [
        digest
        for answer in ANSWERS.values()
        for digest in [answer.public_key, answer.signature] * keccak_paths
    ]


@pytest.mark.parametrize(
    "target",
    [cbuild.Target("ref", flags=STRICT), ZigTarget("ref", "aarch64", flags=STRICT)],
    ids=["cc", "zig"],
)
def test_a_warning_fails(
    target: cbuild.Target, tmp_path: Path, capfd: pytest.CaptureFixture[str]
) -> None:
    source = tmp_path / "narrowing.c"
    source.write_text("short narrow(int wide) { return wide; }\n")
    with pytest.raises(subprocess.CalledProcessError):
        cbuild.compile_sources(target, [str(source)])
    assert "conversion" in capfd.readouterr().err
