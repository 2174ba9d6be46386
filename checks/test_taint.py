"""No branch and no address depends on a secret: Valgrind follows them as undefined values."""

from __future__ import annotations

from contextlib import AbstractContextManager
from dataclasses import replace

import pytest

from checks import builds
from checks.builds import ANNOTATIONS, Build
from checks.valgrind import memcheck
from tools.schemes import FIRST_SETS
from tools.schemes.base import ONE_SHOT, Scheme

LEAKS, LOSES_TRACK, DECLASSIFIES = "leaks", "gives a public output", "declassifies too much"
# A path that Valgrind runs, and what groups its streams as on those that it cannot.
AS_ON_OTHER_PATHS = {"neon": ("scalar", "free riders"), "avx2": ("bmi-x4", "eight lanes")}


def under_valgrind(build: Build, plant: str) -> AbstractContextManager[Scheme]:
    annotated = replace(build.target, flags=(build.target.flags[0], ANNOTATIONS))
    return builds.start(Build(annotated, build.set_name), plant, memcheck(annotated))


def faults(scheme: Scheme) -> set[tuple[str, str]]:
    """A check that had lost track of a secret, or declassified it, would find no leak."""
    found = set()
    for end in scheme.exits(0):
        if end.reply.valgrind_errors:
            found.add((end.name, LEAKS))
        if end.secret_output and end.reply.buffers[0].secret_bytes() < end.secret_output:
            found.add((end.name, LOSES_TRACK))
        if end.may_declassify is not None and end.reply.declassified_bytes > end.may_declassify:
            found.add((end.name, DECLASSIFIES))
    return found


@pytest.mark.parametrize("build", builds.ALL + builds.SMALL)
def test_no_secret_steers_a_branch_or_an_address(build: Build) -> None:
    with under_valgrind(build, "") as scheme:
        for path in builds.on_each_keccak_path(scheme):
            assert not faults(scheme), f"Keccak path {path}\n{scheme.driver.log()}"
        if build.target.backend in AS_ON_OTHER_PATHS:
            path, plant = AS_ON_OTHER_PATHS[build.target.backend]
            scheme.driver.use_keccak_path(path)
            builds.set_plant(scheme.driver, plant)
            assert not faults(scheme), scheme.driver.log()


@pytest.mark.parametrize(
    "build", builds.FOR_PLANTS + [each for each in builds.SMALL if each.set_name in FIRST_SETS]
)
def test_a_planted_leak_is_found_in_each_operation(build: Build) -> None:
    with under_valgrind(build, "") as scheme:
        for plant in ("branch", "index"):
            builds.set_plant(scheme.driver, plant)
            found = faults(scheme)
            assert found >= {(name, LEAKS) for name in scheme.every_hashing_exit}
            assert ("load_public", LEAKS) not in found


@pytest.mark.parametrize("build", builds.builds(builds.WHEELS[1:2], FIRST_SETS[1:]))
def test_a_planted_declassification_is_found_in_decapsulation(build: Build) -> None:
    with under_valgrind(build, "declassification") as scheme:
        name = "decapsulate a bad ciphertext"
        assert faults(scheme) >= {(name, DECLASSIFIES), (ONE_SHOT + name, DECLASSIFIES)}
