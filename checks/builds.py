"""The builds that are checked, and starting them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tools.cbuild import EVERY_FEATURE, HOST, ROOT, Target
from tools.driver import build, process
from tools.schemes import FIRST_SETS, SETS
from tools.schemes.base import Scheme

VECTOR_BACKENDS = {"x86_64": "avx2", "aarch64": "neon"}
PLANTS = "checks/plants.c"
WRAPPED = re.findall(r"^WRAP\([^,]+, (\w+)", (ROOT / PLANTS).read_text(), re.MULTILINE)

ANNOTATIONS = "-DNCCSIGN_VALGRIND"
SANITIZERS = ("-O1", "-DNCCSIGN_DEBUG", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")


def targets(compiler: str, *flags: str) -> list[Target]:
    return [
        Target(backend, machine, compiler, flags)
        for machine in dict.fromkeys([HOST, "aarch64"])
        for backend in ("ref", VECTOR_BACKENDS[machine])
    ]


def is_emulated_ref(target: Target) -> bool:
    return target.emulated and target.backend == "ref"


WHEELS = targets("gcc", "-O3")
OLDEST_GCC = Target("avx2", "x86_64", "conda-gcc-8", ("-O3",))  # RHEL 8's version.
SANITIZED = targets("gcc", *SANITIZERS)
# These carry Valgrind's annotations in every check, so that each is compiled once.
OTHERS = [
    target
    for compiler, level in product(["gcc", "clang"], ["-O2", "-O3", "-Os"])
    if (compiler, level) != ("gcc", "-O3")
    for target in targets(compiler, level, ANNOTATIONS)
] + [each for each in targets("conda-gcc-14", "-O3", ANNOTATIONS) if each.machine == "aarch64"]


class Build(NamedTuple):
    target: Target
    set_name: str

    def __str__(self) -> str:
        target, name = self
        return f"{name}-{target.machine}-{target.backend}-{target.compiler}{target.flags[0]}"

    @property
    def sources(self) -> list[str]:
        return SETS[self.set_name].sources(self.target.backend, self.set_name)

    @property
    def is_thorough(self) -> bool:
        """The wheel's own build is checked on every set, and most others on one of each scheme.

        Under emulation `ref` is slow, and its C also runs natively: there one build of it will do.
        """
        is_wheel, is_first = self.target in WHEELS, self.set_name in FIRST_SETS
        if self.target.backend == build.SMALL_STACK:
            return False  # Its C differs from set to set.
        if is_emulated_ref(self.target):
            return not (is_wheel and is_first)
        return not is_wheel and (not is_first or "-O2" in self.target.flags)


def builds(chosen: Iterable[Target], sets: Iterable[str] = SETS) -> list[Build]:
    return [Build(target, name) for name, target in product(sets, chosen)]


ALL = builds(WHEELS + OTHERS)
# The Cortex-M4's order of work, over portable twins of its kernels.
SMALL_SETS = [name for name, scheme in SETS.items() if scheme.has_small_stack_order]
SMALL = builds([Target(build.SMALL_STACK, HOST, "gcc", ("-O2", ANNOTATIONS))], SMALL_SETS)
SMALL_SANITIZED = builds([Target(build.SMALL_STACK, HOST, "gcc", SANITIZERS)], SMALL_SETS)
QUICK_WHEELS = [each for each in WHEELS if not is_emulated_ref(each)]
FOR_PLANTS = builds(QUICK_WHEELS, FIRST_SETS)


@cache
def program(which: Build, with_plants: bool, *link_flags: str) -> Path:
    extras, wraps = ([PLANTS], [f"-Wl,--wrap={x}" for x in WRAPPED]) if with_plants else ([], [])
    return build.link(which.target, which.sources, extras, [*wraps, *link_flags])


def set_plant(driver: process.Driver, plant: str) -> None:
    driver.variable("plant", len(plant) + 1).write(plant.encode() + b"\0")


@contextmanager
def start(
    which: Build, plant: str | None = None, runner: Sequence[str] = (), link: Sequence[str] = ()
) -> Iterator[Scheme]:
    """With a fault of plants.c, if one is named; "" links that file, and sets off none."""
    built = program(which, plant is not None, *link)
    with process.start(built, runner or which.target.runner(EVERY_FEATURE)) as driver:
        if plant:
            set_plant(driver, plant)
        yield SETS[which.set_name](driver, which.set_name)


def on_each_keccak_path(scheme: Scheme) -> Iterator[str]:
    for path in scheme.driver.keccak_paths():
        scheme.driver.use_keccak_path(path)
        with scheme.driver.scope():
            yield path
