"""Secrets are gone from the stack after each call, and from a key that is freed or fails to load.

Each call runs on a painted stack with two different secrets, and must leave the same bytes behind.
That finds any value derived from a secret, in whatever form a compiler spilled it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import pytest

import nccsign
from checks import builds
from checks.driver import PRIVATE, Driver, Reply, keccak_paths, start
from checks.footprint import kernel_stack_bytes, kernel_stack_needed
from checks.samples import (
    MU_SIZE,
    SEED_SIZE,
    ZETA,
    private_keys,
    seed,
    status,
    zeta_that_meets_zero,
)
from nccsign._backends import find_backend
from tools.cbuild import Target

Scenario = Callable[[int], Reply]  # From the index of a secret to the call that used it.
KEY_HEADER_SIZE = 128  # with its alignment


def scenarios(driver: Driver) -> Iterator[tuple[str, Scenario]]:
    parameters = driver.parameter_set
    blank = bytes(parameters.signature_size)
    painted = partial(driver.call, on_painted_stack=True)

    def generate(zeta: bytes, verdict: str, index: int) -> Reply:
        reply = painted("generate", zeta, seed(index))
        assert reply.result == status(verdict)
        return reply

    def load(verdict: str, index: int) -> Reply:
        reply = painted("load_private", private_keys(parameters, index)[verdict])
        assert reply.result == status(verdict)
        return reply

    def with_key(encoded: bytes, name: str, *arguments: bytes) -> Reply:
        assert driver.call("load_private", encoded).result == status("OK")
        reply = painted(name, *arguments)
        assert reply.result >= 0
        return reply

    def key(index: int) -> bytes:
        return private_keys(parameters, index)["OK"]

    def with_other_k(index: int) -> bytes:
        """Another key would leave another mu, which is public and is not wiped."""
        return key(0)[:SEED_SIZE] + seed(index) + key(0)[2 * SEED_SIZE :]

    yield "generate", partial(generate, ZETA, "OK")
    yield "generate fails", partial(generate, zeta_that_meets_zero(parameters), "ZETA_MEETS_ZERO")
    for verdict in private_keys(parameters, 0):
        yield f"load {verdict}", partial(load, verdict)
    yield "export", lambda i: with_key(key(i), "export_private", bytes(len(key(i))))
    yield "sign", lambda i: with_key(key(i), "sign_mu", blank, bytes(MU_SIZE))
    yield (
        "hedged sign",
        lambda i: with_key(with_other_k(i), "sign", blank, b"message", seed(99 + i)),
    )


def leaves_a_trace(scenario: Scenario) -> bool:
    """The result is public and may stay on the stack, so it compares two calls with equal ones."""
    stacks: dict[int, bytes] = {}
    for index in range(32):
        reply = scenario(index)
        if reply.result in stacks:
            return reply.stack != stacks[reply.result]
        stacks[reply.result] = reply.stack
    raise AssertionError("no two results were equal")


def traces(driver: Driver) -> set[str]:
    return {name for name, scenario in scenarios(driver) if leaves_a_trace(scenario)}


def give_up_signing(driver: Driver, index: int) -> Reply:
    """Signs with a loaded key so garbled that every attempt is rejected."""
    parameters = driver.parameter_set
    driver.call("load_private", private_keys(parameters, index)["OK"])
    memory = driver.key_memory(PRIVATE)
    garbled = bytes(byte ^ i * i >> 5 & 255 for i, byte in enumerate(memory[KEY_HEADER_SIZE:]))
    driver.call("write_key", memory[:KEY_HEADER_SIZE] + garbled, PRIVATE)
    blank = bytes(parameters.signature_size)
    reply = driver.call("sign_mu", blank, bytes(MU_SIZE), on_painted_stack=True)
    assert (reply.result, reply.buffers[0]) == (status("TOO_MANY_ATTEMPTS"), blank)
    return reply


def keys_left_by_failures(driver: Driver) -> set[str]:
    """The failures after which the key's memory holds anything, of the new key or an older one."""
    parameters = driver.parameter_set
    keys = dict(private_keys(parameters, 0))
    sound = keys.pop("OK")
    failures: dict[str, tuple[str, list[bytes]]] = {
        **{verdict: ("load_private", [encoded]) for verdict, encoded in keys.items()},
        "BAD_ARGUMENT": ("load_private", [sound[:-1]]),
        "ZETA_MEETS_ZERO": ("generate", [zeta_that_meets_zero(parameters), seed(0)]),
    }
    left = set()
    for verdict, (name, arguments) in failures.items():
        assert driver.call("load_private", sound).result == status("OK")
        assert driver.call(name, *arguments).result == status(verdict)
        if any(driver.key_memory(PRIVATE)):
            left.add(verdict)
    return left


@pytest.mark.parametrize("target", builds.ALL)
def test_the_stack_keeps_nothing(target: Target) -> None:
    with start(target) as driver:
        for path in keccak_paths(driver, target):
            for parameters in driver.each_set():
                assert not traces(driver), f"{parameters.name}, Keccak path {path}"


@pytest.mark.parametrize("target", builds.WHEELS)
def test_the_stack_keeps_nothing_when_signing_gives_up(target: Target) -> None:
    with start(target) as driver:
        # Under emulation, one set's thousand attempts take long enough.
        for _ in [driver.parameter_set] if target.emulated else driver.each_set():
            assert not leaves_a_trace(partial(give_up_signing, driver))


@pytest.mark.parametrize("target", builds.WHEELS)
def test_the_wipe_leaves_room_for_other_compilers(target: Target) -> None:
    assert 1024 <= kernel_stack_bytes(target.backend) - kernel_stack_needed(target) <= 4096


@pytest.mark.parametrize("plant", ["half wipe", "no stack wipe"])
@pytest.mark.parametrize("target", builds.WHEELS)
def test_a_planted_omission_leaves_traces(target: Target, plant: str) -> None:
    with start(target, plant) as driver:
        assert traces(driver) >= {"generate", "load OK", "load KEY_WEAK", "sign", "hedged sign"}


@pytest.mark.parametrize("target", builds.ALL)
def test_a_failure_leaves_no_key(target: Target) -> None:
    with start(target) as driver:
        for parameters in driver.each_set():
            assert not keys_left_by_failures(driver), parameters.name


@pytest.mark.parametrize("target", builds.WHEELS)
def test_a_planted_omission_leaves_keys(target: Target) -> None:
    with start(target, "half wipe") as driver:
        assert len(keys_left_by_failures(driver)) == 5


@pytest.fixture(params=nccsign.backends())
def backend(request: pytest.FixtureRequest) -> str:
    return str(request.param)


@pytest.fixture
def allocations(backend: str, monkeypatch: pytest.MonkeyPatch) -> list[Any]:
    """Views of the memory that keys ask for. They keep it from the heap, so it can be read."""
    library, views = find_backend(backend), []
    allocate = library.allocate

    def remember(*arguments: object) -> object:
        memory = allocate(*arguments)
        views.append(library.ffi.buffer(memory))
        return memory

    monkeypatch.setattr(library, "allocate", remember)
    return views


def outlives_its_key(allocations: list[Any], make: Callable[[], nccsign.PrivateKey]) -> bool:
    key = make()
    memory = allocations[-1]
    assert key.to_bytes() in memory[:]
    key.public_key().verify(key.sign(b"message"), b"message")
    del key
    return any(memory[:])


@pytest.mark.parametrize("name", nccsign.PARAMETER_SETS)
def test_a_freed_key_is_wiped(allocations: list[Any], backend: str, name: str) -> None:
    encoded = private_keys(nccsign.PARAMETER_SETS[name], 0)["OK"]
    for make in (
        partial(nccsign.PrivateKey.generate, name, backend=backend),
        partial(nccsign.PrivateKey.from_seed, seed(0), name, backend=backend),
        partial(nccsign.PrivateKey.from_bytes, encoded, backend=backend),
    ):
        assert not outlives_its_key(allocations, make)


@pytest.mark.parametrize("name", nccsign.PARAMETER_SETS)
def test_a_traceback_keeps_no_refused_key(allocations: list[Any], backend: str, name: str) -> None:
    for verdict, encoded in private_keys(nccsign.PARAMETER_SETS[name], 0).items():
        if verdict != "OK":
            with pytest.raises(nccsign.InvalidKey) as refusal:
                nccsign.PrivateKey.from_bytes(encoded, backend=backend)
            assert refusal.tb and not any(allocations[-1][:])


def test_a_planted_omission_leaves_a_freed_key(
    allocations: list[Any], backend: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    library = find_backend(backend)
    real = library.lib

    class Forgetful:
        def __getattr__(self, name: str) -> object:
            return (lambda *_: None) if name == "nccsign_wipe" else getattr(real, name)

    monkeypatch.setattr(library, "lib", Forgetful())
    assert outlives_its_key(allocations, partial(nccsign.PrivateKey.generate, backend=backend))
