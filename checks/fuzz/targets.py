"""Building the fuzz targets, seeding them and running them."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import nccsign
from checks.builds import VECTOR_BACKENDS
from nccsign._parameters import SETS
from tools import cbuild

TARGETS = ("verify", "load_public", "load_private")
MAX_INPUT = 10_240  # The largest public key and signature, and a message of several blocks.
WARNINGS = ("-Wall", "-Wextra", "-Werror")
INSTRUMENTED = (
    "-O1",
    "-gline-tables-only",
    "-fsanitize=address,undefined,fuzzer-no-link",
    "-fno-sanitize-recover=all",
    # A callback for each comparison would take most of the time, and no input solves a hash.
    "-fno-sanitize-coverage=trace-cmp",
    # Unrolled and instrumented, one set's vector kernels take minutes to compile.
    *("-mllvm", "-pragma-unroll-threshold=0"),
    "-Qunused-arguments",  # The linker has no use for that.
)


def _link(ref: cbuild.Target, names: Sequence[str], table: str, *link_flags: str) -> Path:
    vector = replace(ref, backend=VECTOR_BACKENDS[ref.machine])
    library = cbuild.build(vector, [f"checks/fuzz/{table}.c"], ["-shared"])
    sources = [f"checks/fuzz/{name}.c" for name in (*names, "trial", "model")]
    return cbuild.build(ref, sources, [str(library), *link_flags])


def fuzzer(target: str, table: str = "vector") -> Path:
    """A libFuzzer program for this machine. The table "faulty" has faults to plant."""
    ref = cbuild.Target("ref", compiler="clang", flags=WARNINGS + INSTRUMENTED)
    return _link(ref, [target], table, "-fsanitize=fuzzer")


def replay_on_neon(
    target: str, corpus: Path, table: str = "vector"
) -> subprocess.CompletedProcess[str]:
    """Run a corpus through the aarch64 build, on an emulated CPU that has every Keccak path."""
    ref = cbuild.Target("ref", "aarch64")
    program = _link(ref, [target, "replay"], table)
    command = [*ref.runner("max"), str(program), *map(str, sorted(corpus.iterdir()))]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def _seeds(target: str) -> Iterator[bytes]:
    """Valid inputs in the format of trial.h, for three Keccak paths, with and without repairs."""
    message = b"a message"
    for choice in range(3 * len(SETS)):
        key = nccsign.PrivateKey.from_seed(bytes([choice]) * 32, SETS[choice % len(SETS)])
        if target == "load_private":
            fields = key.to_bytes()
        else:
            fields = key.public_key().to_bytes() + key.sign(message, deterministic=True)
        for options in (0, 0b111):
            yield bytes([choice, options]) + fields + message


def seed(target: str, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for index, data in enumerate(_seeds(target)):
        (corpus / f"seed-{index}").write_bytes(data)


def command(program: Path, corpus: Path, *options: str) -> list[str]:
    """The command that fuzzes from `corpus`, adds to it, and saves a failing input beside it."""
    return [
        str(program),
        f"-max_len={MAX_INPUT}",
        "-len_control=0",
        "-timeout=60",
        "-print_final_stats=1",
        f"-artifact_prefix={corpus}-",
        *options,
        str(corpus),
    ]
