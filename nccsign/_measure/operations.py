"""The operations of `names`, as a Python program calls them."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import nccsign
from nccsign import kem
from nccsign._measure.timing import Job
from nccsign._measure.workload import (
    HEDGE,
    MESSAGE_SIZE,
    SEED,
    fixed_hedge,
    key_per_message,
    workload,
)

ALL_SETS = (*nccsign.PARAMETER_SETS, *kem.PARAMETER_SETS)


class Operation(NamedTuple):
    call: Callable[..., object]
    cases: Sequence[tuple[Any, ...]] = ((),)  # The arguments of each call.
    batch: int = 1  # The items in one call.

    def job(self) -> Job:
        call, cases = self.call, self.cases

        def run() -> None:
            for case in cases:
                call(*case)

        return Job(run, len(cases) * self.batch)


def jobs_of(found: Mapping[str, Operation]) -> dict[str, Job]:
    return {name: operation.job() for name, operation in found.items()}


def _keygen(generate: Callable[..., Any], set_name: str, backend: str) -> Operation:
    def keygen() -> tuple[bytes, bytes]:
        key = generate(set_name, backend=backend)
        return key.to_bytes(), key.public_key().to_bytes()

    return Operation(keygen)


def _sign_many(key: nccsign.PrivateKey, messages: Sequence[bytes]) -> list[bytes]:
    """Deterministic, so that each message keeps its attempts; but it pays for a batch's hedges."""
    os.urandom(len(HEDGE) * len(messages))
    return key.sign_many(messages, deterministic=True)


def signing(set_name: str, backend: str, message_size: int = MESSAGE_SIZE) -> dict[str, Operation]:
    work = workload(set_name, message_size=message_size)
    load_private, load_public = nccsign.PrivateKey.from_bytes, nccsign.PublicKey.from_bytes
    raw, messages = work.private_key, [(message,) for message in work.messages]
    private = load_private(raw, backend=backend)
    signed = list(zip(work.signatures, work.messages, strict=True))
    items = [(private.public_key(), *each) for each in signed]
    batch = workload(set_name, b"", message_size).messages
    raw_items = key_per_message(set_name, message_size)
    return {
        "keygen": _keygen(nccsign.PrivateKey.generate, set_name, backend),
        "load+sign": Operation(
            lambda m: load_private(raw, backend=backend).sign(m, randbytes=fixed_hedge), messages
        ),
        "load+verify": Operation(
            lambda key, signature, m: load_public(key, backend=backend).verify(signature, m),
            raw_items,
        ),
        "sign": Operation(lambda m: private.sign(m, randbytes=fixed_hedge), messages),
        "verify": Operation(private.public_key().verify, signed),
        "sign_many": Operation(lambda: _sign_many(private, batch), batch=len(batch)),
        "verify_many": Operation(lambda: nccsign.verify_many(items), batch=len(items)),
        "load+verify_many": Operation(
            lambda: nccsign.verify_many(raw_items, backend=backend), batch=len(raw_items)
        ),
    }


def encapsulation(set_name: str, backend: str) -> dict[str, Operation]:
    private = kem.PrivateKey.from_seed(SEED, set_name, backend=backend)
    public, load_private = private.public_key(), kem.PrivateKey.from_bytes
    raw_private, raw_public = private.to_bytes(), public.to_bytes()
    received = [(public.encapsulate()[1],)]
    return {
        "keygen": _keygen(kem.PrivateKey.generate, set_name, backend),
        "load+encapsulate": Operation(
            lambda: kem.PublicKey.from_bytes(raw_public, set_name, backend=backend).encapsulate()
        ),
        "load+decapsulate": Operation(
            lambda ct: load_private(raw_private, set_name, backend=backend).decapsulate(ct),
            received,
        ),
        "encapsulate": Operation(public.encapsulate),
        "decapsulate": Operation(private.decapsulate, received),
    }


def operations(set_name: str, backend: str) -> dict[str, Operation]:
    return (encapsulation if set_name in kem.PARAMETER_SETS else signing)(set_name, backend)
