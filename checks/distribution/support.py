"""What these checks share: running programs, and one known answer for each set."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from build_ffi import ROOT

ZIG = Path(str(files("ziglang")))


class Answer(NamedTuple):
    """SHA-256 of a seed's public key, and of its deterministic signature of the empty message."""

    seed: str
    public_key: str
    signature: str


def read_answer(name: str) -> Answer:
    vectors = json.loads((ROOT / "tests" / "vectors" / f"{name}.json").read_bytes())
    case = next(case for case in vectors["sign"] if not case["message"] and "rnd" not in case)
    return Answer(vectors["key"]["seed"], vectors["key"]["pk_sha256"], case["sig_sha256"])


# In the order of enum nccsign_set.
ANSWERS = {name: read_answer(name) for name in (f"NCC-Sign-{n}" for n in ("1", "3", "5p", "5"))}


def run(*command: str | Path, cwd: Path = ROOT, stdin: bytes = b"", **environment: str) -> str:
    """The output of a command that must succeed."""
    result = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, input=stdin, capture_output=True
    )
    assert result.returncode == 0, (result.stdout + result.stderr).decode()
    return result.stdout.decode()


def project_files() -> list[str]:
    return run("git", "ls-files", "--cached", "--others", "--exclude-standard").splitlines()


def copy_project(folder: Path) -> Path:
    """A copy in which a build may make a mess."""
    copy = folder / "project"
    for name in project_files():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, copy / name)
    return copy
