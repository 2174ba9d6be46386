"""Build and run a set's own code, with a rule in place of each operation and its contracts on."""

from __future__ import annotations

import hashlib
import re
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import build_ffi
from checks.builds import WHEELS, Build, builds
from tools import cbuild, contracts
from tools.cbuild import ROOT, Target
from tools.schemes import SETS

HERE = "checks/prove/bounds"
BUILDS = builds(each for each in WHEELS if each.backend != "ref")
SCHEMES = sorted({scheme.folder for scheme in SETS.values()})
TYPES = {"vec": "ranged", "vec16": "ranged"} | {
    name: f"ranged_{name}" for name in ("wide", "twiddle", "sums32", "pivot")
}
# No sanitizer is linked: shadow.c takes the calls that announce each scalar access.
ANNOUNCING = ("-fsanitize=thread", "--param=tsan-instrument-func-entry-exit=0")
FLAGS = ("-Og", "-fno-inline", "-UNCCSIGN_PROBES", "-iquote.", *ANNOUNCING)
TAGGED_COPIES = "#define memcpy copy_with_tags\n#define memset set_with_tags\n"
NO_INLINING = (
    "#undef INLINE\n#define INLINE static\n#undef UNROLLED_FOR\n#define UNROLLED_FOR for\n"
)


class Failure(Exception):
    """Its message begins with the file and line."""


class Site(NamedTuple):
    file: str
    line: int
    name: str
    reached: bool
    by_value: bool


@dataclass(frozen=True)
class Overlaid(Target):
    """Finds a header in `folder` before it looks in csrc/."""

    folder: str = ""

    def command(self) -> list[str]:
        compiler, *flags = super().command()
        return [compiler, f"-iquote{self.folder}", *flags]


def builds_of(scheme: str) -> list[Build]:
    return [build for build in BUILDS if SETS[build.set_name].folder == scheme]


def contracts_of(scheme: str) -> str:
    return f"csrc/schemes/{scheme}/kernels.h"


def read(path: str) -> str:
    return (ROOT / path).read_text("utf-8")


def includes(*paths: str) -> str:
    return "".join(f'#include "{path}"\n' for path in paths)


def operations(scheme: str) -> list[str]:
    headers = build_ffi.files("csrc/vector/ops.h") + build_ffi.files(f"csrc/vector/{scheme}/ops.h")
    declared = [each.name for path in headers for each in contracts.prototypes(read(path))]
    return [*declared, "vec16_wrapped"]


def with_rules(scheme: str, intrinsics: str) -> str:
    """The real intrinsics, after which the operations' and types' names stand for their rules'."""
    return (
        "#undef memcpy\n#undef memset\n"
        + includes(intrinsics, f"{HERE}/rules/{scheme}.h")
        + "".join(
            f'#define {name}(...) AT_SITE("{name}", ranged_{name}(__VA_ARGS__))\n'
            for name in operations(scheme)
        )
        + "".join(f"#define {name} {ranged}\n" for name, ranged in TYPES.items())
        + TAGGED_COPIES
        + NO_INLINING
    )


def overlay(build: Build, edits: Mapping[str, str]) -> dict[str, str]:
    """The files that the program has of its own. `edits` replace files of csrc/."""
    scheme, library = SETS[build.set_name].folder, SETS[build.set_name].library
    (set_file,) = (path for path in build.sources if "/sets/" in path)
    choice, instantiation = re.split("(?=#include)", read(set_file))
    header = contracts_of(scheme)
    kernels = contracts.prototypes(edits.get(header, read(header)))
    intrinsics = "intrinsics.h" if scheme == "sign" else f"{scheme}/intrinsics.h"
    return {
        **{path.removeprefix("csrc/"): f'#line 1 "{path}"\n{text}' for path, text in edits.items()},
        intrinsics: with_rules(scheme, f"{build.target.backend}/{intrinsics}"),
        "checked.h": contracts.checked_calls(kernels, header),
        "program.c": choice
        + includes("common/compiler.h", f"{HERE}/shadow.h")
        + TAGGED_COPIES
        + includes(f"schemes/{scheme}/backend.h", "checked.h")
        + instantiation
        + includes(f"{HERE}/main.h", f"{HERE}/{library}.inc", f"{HERE}/trials/{scheme}.inc"),
    }


def link(build: Build, edits: Mapping[str, str]) -> Path:
    files = overlay(build, edits)
    with cbuild.exclusively(hashlib.sha256(repr(files).encode()).hexdigest()[:16]) as folder:
        for name, text in files.items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, "utf-8")
    wheel = build.target
    own = Overlaid(wheel.backend, wheel.machine, wheel.compiler, FLAGS, str(folder))
    shared = [
        path for path in build.sources if not re.search(r"/sets/|/python/|/(api|batch)\.c", path)
    ]
    objects = cbuild.compile_sources(own, [str(folder / "program.c")])
    objects += cbuild.compile_sources(wheel, shared + build_ffi.files(f"{HERE}/*.c"))
    return cbuild.link(wheel, objects, ["-static"])


def run(build: Build, job: str = "scheme", edits: Mapping[str, str] = {}) -> list[Site]:
    command = [*build.target.runner(), str(link(build, edits)), job]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Failure(f"{done.stderr}    in {build}, which exited with {done.returncode}")
    return [
        Site(file.removeprefix("./"), int(line), name, reached == "1", tested == "1")
        for file, line, name, reached, tested in map(str.split, done.stdout.splitlines())
    ]


def unreached(sites: Iterable[Site]) -> list[str]:
    """The places in csrc/ that none of these runs reached."""
    reached: dict[str, bool] = {}
    for site in sites:
        place = f"{site.file}:{site.line}: {site.name}"
        reached[place] = site.reached or reached.get(place, False)
    return [place for place in reached if place.startswith("csrc/") and not reached[place]]
