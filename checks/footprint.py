"""Measure the stack that each operation uses and the memory of loaded keys.

python -m checks.footprint
"""

from __future__ import annotations

import re

from checks import builds
from checks.driver import PRIVATE, PUBLIC, Driver, keccak_paths, start
from checks.samples import ZETA, private_keys, seed
from tools.cbuild import ROOT, Target


def stack_use(driver: Driver) -> dict[str, int]:
    """Bytes of stack for each operation, from the caller's frame down."""
    parameters, used = driver.parameter_set, {}

    def measure(name: str, *arguments: bytes) -> bytes:
        reply = driver.call(name, *arguments, on_painted_stack=True)
        assert reply.result >= 0
        used[name] = len(reply.stack)
        return reply.buffers[0]

    measure("generate", ZETA, seed(0))
    measure("load_private", private_keys(parameters, 0)["OK"])
    signature = measure("sign", bytes(parameters.signature_size), b"message", seed(1))
    measure("derive_public")
    measure("export_private", bytes(parameters.private_key_size))
    measure("load_public", measure("export_public", bytes(parameters.public_key_size)))
    measure("verify", signature, b"message")
    return used


def deepest_use(target: Target, plant: str | None = None) -> dict[tuple[str, str], int]:
    """stack_use by set and operation, on whichever Keccak path needs the most."""
    deepest: dict[tuple[str, str], int] = {}
    with start(target, plant) as driver:
        for _ in keccak_paths(driver, target):
            for parameters in driver.each_set():
                for name, size in stack_use(driver).items():
                    case = parameters.name, name
                    deepest[case] = max(size, deepest.get(case, 0))
    return deepest


def kernel_stack_bytes(backend: str) -> int:
    config = (ROOT / "csrc" / backend / "config.h").read_text()
    return int(re.findall(r"#define KERNEL_STACK_BYTES (\d+)", config)[0])


def kernel_stack_needed(target: Target) -> int:
    """The most stack used below a workspace, from how much shallower a call is without its wipe."""
    wiped, bare = deepest_use(target, ""), deepest_use(target, "no stack wipe")
    wiping = [case for case in wiped if case[1] in ("generate", "load_private", "sign")]
    return kernel_stack_bytes(target.backend) - min(wiped[case] - bare[case] for case in wiping)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def main() -> None:
    operations = ["generate", "load_private", "sign", "load_public", "verify"]
    columns = ["machine", "backend", "set", *operations, "private key", "public key"]
    print_row(*columns)
    print_row(*["---"] * len(columns))
    for target in builds.WHEELS:
        used = deepest_use(target)
        with start(target) as driver:
            for each in driver.each_set():
                keys = [driver.call("key_memory", kind).result for kind in (PRIVATE, PUBLIC)]
                sizes = [*(used[each.name, name] for name in operations), *keys]
                print_row(target.machine, target.backend, each.name, *(f"{n:,}" for n in sizes))

    print("\nOver every set, compiler and level of optimisation:")
    for backend in dict.fromkeys(target.backend for target in builds.ALL):
        targets = [target for target in builds.ALL if target.backend == backend]
        deepest = max(max(deepest_use(target).values()) for target in targets)
        needed = max(map(kernel_stack_needed, targets))
        print(
            f"{backend}: at most {deepest:,} bytes of stack; its kernels use {needed:,} "
            f"of the {kernel_stack_bytes(backend):,} in KERNEL_STACK_BYTES"
        )


if __name__ == "__main__":
    main()
