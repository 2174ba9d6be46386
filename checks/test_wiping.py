"""After each call, secrets are gone from the stack, the registers, scratch memory and failed keys.

Each call runs on a painted stack with two different secrets, and must leave the same bytes behind.
That finds any value derived from a secret, in whatever form a compiler spilled it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pytest

import nccsign
from checks import builds
from checks.builds import Build
from checks.footprint import wipes
from nccsign import kem
from tools.driver.process import PAINTED
from tools.schemes import FIRST_SETS, SETS
from tools.schemes.base import Exit, Scheme, seed
from tools.schemes.sign import Signing

STACK, REGISTERS, MEMORY = "stack", "registers", "memory"
THOROUGH = pytest.mark.thorough
MOST_SPARE = 4096  # Every call pays for a wipe that goes deeper than it must.


def traces(scheme: Scheme, exits: Callable[[int], Iterable[Exit]]) -> set[tuple[str, str]]:
    """The exits that leave something, each with where."""
    found: set[tuple[str, str]] = set()
    runs: tuple[list[Exit], list[Exit]] = [], []
    scheme.driver.manner = PAINTED
    for secret, run in enumerate(runs):
        with scheme.driver.scope():
            for end in exits(secret):
                run.append(end)
                found |= {(end.name, MEMORY) for buffer in end.wiped if any(buffer.read())}
    for first, second in zip(*runs, strict=True):
        assert (first.name, first.reply.result) == (second.name, second.reply.result)
        for place in (STACK, REGISTERS) if first.handles_secret else ():
            if getattr(first.reply, place) != getattr(second.reply, place):
                found.add((first.name, place))
        if first.scratch != second.scratch:
            found.add((first.name, MEMORY))
    return found


def is_like_apples(build: Build) -> bool:
    """How deep a wipe must go differs by set and compiler, and the macOS wheel is clang's."""
    return str(build).endswith("neon-clang-O3")


@pytest.mark.parametrize(
    "build",
    [pytest.param(x, marks=[pytest.mark.on_every_set] * is_like_apples(x)) for x in builds.ALL],
)
def test_nothing_is_left(build: Build) -> None:
    with builds.start(build) as scheme:
        for path in builds.on_each_keccak_path(scheme):
            assert not traces(scheme, scheme.exits), f"Keccak path {path}"


# Under emulation, one set's retries take long enough.
@pytest.mark.parametrize(
    "build",
    [
        x if x in builds.FOR_PLANTS or not x.target.emulated else pytest.param(x, marks=THOROUGH)
        for x in builds.builds(builds.WHEELS)
    ],
)
def test_nothing_is_left_after_giving_up(build: Build) -> None:
    with builds.start(build) as scheme:
        assert not traces(scheme, scheme.give_up)


@pytest.mark.parametrize("build", builds.builds(builds.QUICK_WHEELS, Signing.sets))
def test_nothing_is_left_at_the_smallest_and_largest_counts(build: Build) -> None:
    with builds.start(build) as scheme:
        for path in builds.on_each_keccak_path(scheme):
            assert not traces(scheme, scheme.extremes), f"Keccak path {path}"
            if build.target.emulated and build.set_name not in FIRST_SETS:
                break


@pytest.mark.parametrize("build", builds.builds(builds.WHEELS[1:2], FIRST_SETS[:1]))
def test_a_planted_narrow_count_leaves_traces_of_a_full_batch(build: Build) -> None:
    with builds.start(build, "count in 8 bits") as scheme:
        assert traces(scheme, scheme.extremes) == {("sign_many of 256", MEMORY)}


@pytest.mark.parametrize("build", builds.builds(builds.WHEELS))
def test_the_wipe_leaves_room_for_other_compilers(build: Build) -> None:
    least, found = SETS[build.set_name].spare_stack, wipes(build)
    assert found and not [each for each in found if each.spare < min(least, each.size // 2)]
    if build.set_name == "NCC-Sign-5":  # The sets share one depth, of which this needs the most.
        assert max(each.spare for each in found) <= MOST_SPARE


@pytest.mark.parametrize("build", builds.FOR_PLANTS)
def test_planted_omissions_leave_traces(build: Build) -> None:
    with builds.start(build, "") as scheme:
        expected = {
            "no stack wipe": {(name, STACK) for name in scheme.every_hashing_exit},
            "half wipe": {(scheme.hashing_exits[0], STACK), ("load BAD_ARGUMENT", MEMORY)},
            "registers kept": {(scheme.hashing_exits[0], REGISTERS)},
        }
        for plant, least in expected.items():
            builds.set_plant(scheme.driver, plant)
            assert traces(scheme, scheme.exits) >= least, plant


@pytest.fixture(params=nccsign.backends())
def backend(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture(params=SETS)
def name(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture
def keys(name: str) -> Any:
    return kem.PrivateKey if name in kem.PARAMETER_SETS else nccsign.PrivateKey


@pytest.fixture
def instance(keys: Any, name: str, backend: str) -> Any:
    return keys.generate(name, backend=backend)._instance


@pytest.fixture
def allocations(instance: Any, monkeypatch: pytest.MonkeyPatch) -> list[Any]:
    """Views of the memory of private keys. They keep it from the heap, so it can be read."""
    views, allocate = [], instance.allocate

    def remember(kind: object) -> object:
        memory = allocate(kind)
        if kind is instance.private_array:
            views.append(instance.ffi.buffer(memory))
        return memory

    monkeypatch.setattr(instance, "allocate", remember)
    return views


def outlives_its_key(allocations: list[Any], make: Callable[[], Any]) -> bool:
    key = make()
    memory = allocations[-1]
    assert key.public_key() and key.to_bytes() in memory[:]
    del key
    return any(memory[:])


def load(keys: Any, encoded: bytes, name: str, backend: str) -> Any:
    return keys.from_bytes(encoded, *[name] * (keys is kem.PrivateKey), backend=backend)


def test_a_freed_key_is_wiped(allocations: list[Any], keys: Any, name: str, backend: str) -> None:
    for make in (
        partial(keys.generate, name, backend=backend),
        partial(keys.from_seed, seed(0), name, backend=backend),
        partial(load, keys, keys.generate(name).to_bytes(), name, backend),
    ):
        assert not outlives_its_key(allocations, make)


def test_a_traceback_keeps_no_refused_key(
    allocations: list[Any], keys: Any, name: str, backend: str
) -> None:
    for encoded in SETS[name].damaged_keys(name, keys.from_seed(seed(0), name).to_bytes()).values():
        with pytest.raises(nccsign.InvalidKey) as refusal:
            load(keys, encoded, name, backend)
        assert refusal.tb and not any(allocations[-1][:])


def test_a_planted_omission_leaves_a_freed_key(
    allocations: list[Any], instance: Any, keys: Any, name: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr(instance, "wipe_key", lambda *_: None)
    make = partial(keys.generate, name, backend=instance.backend.name)
    assert outlives_its_key(allocations, make)
