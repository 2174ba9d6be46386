"""The vector and kernel tests of tests/, under ASan and UBSan and with the kernels' contracts."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import shake_256
from importlib import import_module
from itertools import product
from typing import Any

import numpy as np
import pytest

from checks import builds
from checks.driver import KECCAK_PATHS, PRIVATE, Died, Driver, keccak_paths, start
from checks.remote import RemoteLibrary, redirect_kernels
from checks.samples import ZETA, private_keys, seed, status
from nccsign import ParameterSet
from nccsign._parameters import SETS
from tools.cbuild import Target

FLAGS = ("-O1", "-DNCCSIGN_DEBUG", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
SANITIZED = [Target(each.backend, each.machine, "gcc", FLAGS) for each in builds.WHEELS]

# These call the extension's kernels directly, or pass one buffer twice.
NOT_REDIRECTED = {
    "test_the_library_has_the_models_parameters",
    "test_ntt_in_place",
    "test_the_stages_make_up_the_transforms",
    "test_decompose_and_use_hint_for_every_value_below_q",
    "test_reaches_sees_each_coefficient",
}
globals().update(
    (name, value)
    for topic in ("vectors", "ntt", "products", "rounding", "sampling", "packing")
    for name, value in vars(import_module(f"test_{topic}")).items()
    if name.startswith(("test_", "edge")) and name not in NOT_REDIRECTED
)

SCHEMES = import_module("model").SCHEMES


@pytest.fixture(scope="module", params=SANITIZED)
def target(request: pytest.FixtureRequest) -> Any:
    return request.param


@pytest.fixture(scope="module", params=SETS, ids=lambda each: each.name)
def parameter_set(request: pytest.FixtureRequest) -> Any:
    return request.param


@pytest.fixture(scope="module")
def driver(target: Target, parameter_set: ParameterSet) -> Iterator[Driver]:
    with start(target) as driver:
        driver.parameter_set = parameter_set
        if paths := KECCAK_PATHS.get(target.backend):  # The sets share them out.
            driver.use_keccak_path(paths[SETS.index(parameter_set) % len(paths)])
        yield driver


@pytest.fixture
def backend(driver: Driver, monkeypatch: pytest.MonkeyPatch) -> str:
    remote = RemoteLibrary(driver).backend
    monkeypatch.setattr("nccsign._keys.find_backend", lambda _: remote)
    return "the driver's"


@pytest.fixture
def scheme(parameter_set: ParameterSet) -> Any:
    return SCHEMES[parameter_set.name]


@pytest.fixture
def kernels(driver: Driver, parameter_set: ParameterSet) -> Any:
    kernels = import_module("kernels").Kernels("ref", parameter_set)
    redirect_kernels(kernels, driver)
    return kernels


def test_damaged_and_weak_keys(driver: Driver, parameter_set: ParameterSet) -> None:
    keys = private_keys(parameter_set, 0)
    for verdict, encoded in keys.items():
        assert driver.call("load_private", encoded).result == status(verdict)
    for byte in (b"\x00", b"\x6d", b"\xff"):
        assert driver.call("load_private", byte * parameter_set.private_key_size, 1).result < 0
    assert driver.call("load_private", keys["KEY_WEAK"], 1).result == status("OK")
    assert driver.call("sign", bytes(parameter_set.signature_size), b"").result > 0
    largest_t1 = b"\xff" * parameter_set.public_key_size
    assert driver.call("load_public", largest_t1).result == status("T1_OUT_OF_RANGE")


def test_shake_around_block_boundaries(target: Target) -> None:
    sizes = [0, 1, 135, 136, 137, 271, 272, 273]
    with start(target) as driver:
        counts = range(1, driver.call("max_streams").result + 1)
        for _ in keccak_paths(driver, target):
            for count, in_size, out_size in product(counts, sizes, sizes):
                inputs = [shake_256(seed(i)).digest(in_size) for i in range(count)]
                reply = driver.call("shake256", bytes(count * out_size), b"".join(inputs), count)
                assert reply.buffers[0] == b"".join(shake_256(x).digest(out_size) for x in inputs)


@pytest.mark.parametrize(
    ("plant", "report"),
    [("overread", "AddressSanitizer: stack-buffer-overflow"), ("overflow", "integer overflow")],
)
def test_a_planted_fault_is_reported(target: Target, plant: str, report: str) -> None:
    with start(target, plant) as driver, pytest.raises(Died, match=report):
        driver.call("generate", ZETA, seed(0))


def test_a_read_one_byte_past_a_buffer_is_reported(target: Target) -> None:
    scheme = SCHEMES[SETS[0].name]
    with start(target) as driver, pytest.raises(Died, match="AddressSanitizer"):
        driver.call("unpack_z", bytes(4 * scheme.n), bytes(scheme.n * scheme.z_bits // 8 - 1))


def breaches() -> dict[str, list[bytes | int]]:
    """Arguments with one value just past a bound. None of them is used beyond the check."""
    scheme, bounds = SCHEMES[SETS[0].name], import_module("kernels")

    def ending(value: int) -> bytes:
        return np.array([0] * (scheme.n - 1) + [value], np.int32).tobytes()

    zero, q = ending(0), scheme.q
    return {
        "ntt": [zero, ending(q)],
        "intt": [ending(-q)],
        "pointwise": [ending(bounds.NTT_BOUND * q), zero],
        "prepare_challenge": [zero, bytes(2 * scheme.tau)],
        "prepare_secret": [zero, ending(3)],
        "prepare_t": [zero, ending(-scheme.t0_max - 1)],
        "add_secret_product": [ending(scheme.gamma1 + 1), zero, zero],
        "add_t0_product": [ending(-scheme.gamma1 - 1), zero, zero],
        "recover_w": [ending(scheme.gamma1 + 1), zero, zero, zero],
        "power2round": [zero, ending(bounds.INTT_BOUND * q), zero],
        "decompose": [zero, ending(bounds.W_BOUND * q)],
        "reaches": [zero, 0],
        "make_hints": [zero, ending(2 * scheme.gamma2), zero],
        "pack_w1": [zero, ending(scheme.m)],
        "pack_z": [zero, ending(-scheme.gamma1)],
    }


@pytest.mark.parametrize("kernel", breaches())
def test_a_breach_of_contract_is_reported(kernel: str) -> None:
    report = f"{kernel.removesuffix('_w1').removesuffix('_z')} breaks its contract"
    with start(SANITIZED[1]) as driver, pytest.raises(Died, match=report):
        driver.call(kernel, *breaches()[kernel])


def test_the_scheme_calls_the_kernels_through_their_contracts(target: Target) -> None:
    with start(target) as driver:
        driver.call("generate", ZETA, seed(0))
        memory = bytearray(driver.key_memory(PRIVATE))
        memory[256:260] = b"\x7f" * 4  # A slot of a_hat.
        driver.call("write_key", bytes(memory), PRIVATE)
        with pytest.raises(Died, match="pointwise breaks its contract"):
            driver.call("sign", bytes(SETS[0].signature_size), b"")
