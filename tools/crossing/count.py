"""Running calls.py under callgrind, and adding up what is neither our C nor the C library."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from tools.cbuild import exclusively

CALLS = Path(__file__).with_name("calls.py")
# Counts differ by a fifth between builds of one CPython, so the committed ones name theirs.
PINNED = "python=3.11.7=hab00c5b_1_cpython", "cffi=2.1.1=py311h904a5e5_3"
# What the C library executes for a copy or a malloc depends on the CPU and the system.
NOT_COUNTED = re.compile(r"/(_(ref|neon|avx2)\.[^/]*so|(libc|libpthread|ld)[.-][^/]*)$")


def pinned_python() -> Path:
    """conda-forge's, for x86-64 Linux. micromamba installs it on first use."""
    with exclusively("-".join(PINNED).replace("=", "-")) as prefix:
        if not (prefix / "bin" / "python").exists():
            create = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
            subprocess.run([*create, "--prefix", prefix, *PINNED], check=True)
    return prefix / "bin" / "python"


def by_object(profile: str) -> Counter[str]:
    """The instructions that ran in each program or shared library, without those of its callees."""
    counts, owner, after_call = Counter[str](), "", False
    for line in profile.splitlines():
        if line.startswith("ob="):
            owner = line.removeprefix("ob=")
        elif line[:1].isdigit() and not after_call:
            counts[owner] += int(line.split()[-1])
        after_call = line.startswith("calls=")
    return counts


def instructions(checkout: Path, python: Path) -> dict[str, int]:
    """For one call of each operation, or one item of a batch, in a checkout that is built."""
    environment = {"PATH": os.environ["PATH"], "PYTHONHASHSEED": "0", "PYTHONPATH": str(checkout)}
    options = ["--dump-before=getppid", "--compress-strings=no", "--compress-pos=no"]
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        valgrind = ["valgrind", "-q", "--tool=callgrind", f"--callgrind-out-file={folder}/part"]
        command = [*valgrind, *options, str(python), "-B", "-s", str(CALLS)]
        lines = subprocess.check_output(command, env=environment, text=True).splitlines()
        assert len(list(Path(folder).glob("part.*"))) == 2 * len(lines), "a marker was missed"
        for number, line in enumerate(lines, 1):
            calls, name = line.split(maxsplit=1)
            counts = by_object(Path(folder, f"part.{2 * number}").read_text(encoding="utf-8"))
            assert any(each.startswith(f"{checkout}/") for each in counts), "another copy ran"
            counted = (count for owner, count in counts.items() if not NOT_COUNTED.search(owner))
            figures[name] = sum(counted) // int(calls)
    return figures
