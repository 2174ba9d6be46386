"""No branch and no address depends on a secret: Valgrind follows them as undefined values."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager

import pytest

from checks import builds
from checks.driver import Driver, Reply, Secret, start
from checks.samples import ZETA, private_keys, seed, status, zeta_that_meets_zero
from tools.cbuild import Target

PUBLIC_FIELDS_SIZE = 64  # zeta and tr


def under_valgrind(target: Target, plant: str) -> AbstractContextManager[Driver]:
    return start(builds.annotated(target), plant, builds.valgrind(target))


def signing(driver: Driver, name: str, rnd: bytes = b"") -> Iterator[tuple[str, Reply]]:
    """Signs until an attempt has been rejected."""
    blank = bytes(driver.parameter_set.signature_size)
    for message in range(32):
        reply = driver.call("sign", blank, bytes([message]), rnd)
        assert reply.result > 0
        yield name, reply
        if reply.result > 1:
            return
    raise AssertionError("no attempt was rejected")


def assert_still_secret(driver: Driver) -> None:
    """A check that had lost track of the key, or declassified it, would find nothing."""
    size = driver.parameter_set.private_key_size
    exported = driver.call("export_private", bytes(size))
    assert (exported.result, exported.valgrind_errors) == (0, 0)
    assert exported.secret_bytes[0] >= size - PUBLIC_FIELDS_SIZE


def operations(driver: Driver) -> Iterator[tuple[str, Reply]]:
    """Every call that handles a secret, by every exit, with every input marked but the message."""
    parameters = driver.parameter_set
    reply = driver.call("generate", Secret(zeta_that_meets_zero(parameters)), Secret(seed(0)))
    assert reply.result == status("ZETA_MEETS_ZERO")
    yield "generate with a zero", reply

    reply = driver.call("generate", Secret(ZETA), Secret(seed(0)))
    assert reply.result == status("OK")
    yield "generate", reply
    assert_still_secret(driver)
    yield "derive_public", driver.call("derive_public")
    yield from signing(driver, "sign")
    yield from signing(driver, "hedged sign", Secret(seed(1)))

    keys = private_keys(parameters, 0)
    for verdict, encoded in keys.items():
        reply = driver.call("load_private", Secret(encoded))
        assert reply.result == status(verdict)
        yield f"load {verdict}", reply

    reply = driver.call("load_private", Secret(keys["KEY_WEAK"]), 1)
    assert reply.result == status("OK")
    yield "load with allow_weak", reply
    assert_still_secret(driver)
    yield "derive_public", driver.call("derive_public")
    # Valgrind's CPU lacks SHA3, but can group masks as that path does. test_trace.py has the rest.
    driver.call("group_masks", True)
    yield from signing(driver, "sign with a loaded key")
    driver.call("group_masks", False)


def leaks(driver: Driver) -> set[str]:
    return {name for name, reply in operations(driver) if reply.valgrind_errors}


@pytest.mark.parametrize("target", builds.ALL)
def test_no_secret_steers_a_branch_or_an_address(target: Target) -> None:
    with under_valgrind(target, "") as driver:
        for parameters in driver.each_set():
            assert not leaks(driver), f"{parameters.name}\n{driver.log()}"


@pytest.mark.parametrize("plant", ["branch", "index"])
@pytest.mark.parametrize("target", builds.WHEELS)
def test_a_planted_leak_is_found_in_each_operation(target: Target, plant: str) -> None:
    with under_valgrind(target, plant) as driver:
        found = leaks(driver)
    assert found >= {"generate", "load OK", "load KEY_WEAK", "sign", "hedged sign"}
    assert "generate with a zero" not in found, "it hashes only zeta, which is public"
