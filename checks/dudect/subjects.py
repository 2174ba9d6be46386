"""What is timed: a call, on two classes of input."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from tools.driver.process import Buffer
from tools.schemes.base import ANY_BYTES, Scheme, expect
from tools.schemes.kem import Kem
from tools.schemes.one_shot import SECRET_SIZE

DECAPSULATE = "decapsulate"
POOL = 64  # Inputs, half of each class. Each round has new ones.
ROUND, WARM_UP = 10_000, 100
RNG = np.random.default_rng()


class Subject(NamedTuple):
    call: bytes
    input: Buffer
    draws: tuple[Callable[[], bytes], Callable[[], bytes]]


def names(scheme: type[Scheme]) -> list[str]:
    return [DECAPSULATE] if issubclass(scheme, Kem) else list(scheme.timed_kernels)


def kernel(scheme: Scheme, name: str) -> Subject:
    """Fixed secrets against fresh ones."""
    (function, sizes), (number, *bounds) = scheme.probe[name], scheme.timed_kernels[name]
    spans = [size + -size % 64 for size in sizes]

    def part(span: int, bound: int) -> bytes:
        if bound == ANY_BYTES:
            return RNG.bytes(span)
        return RNG.integers(-bound, bound, span // 4, np.int32, endpoint=True).tobytes()

    def draw() -> bytes:
        return b"".join(part(span, bound) for span, bound in zip(spans, bounds, strict=True))

    fixed = draw()
    buffers = scheme.driver.public(fixed)
    pointers = scheme.driver.words(*accumulate(spans[:-1], initial=buffers.at))
    return Subject(
        scheme.driver.pack(function, pointers.at, number), buffers, (lambda: fixed, draw)
    )


def decapsulation(scheme: Kem) -> Subject:
    """Good ciphertexts against bad ones."""
    driver = scheme.driver
    scheme.generate(scheme.clean_stream(0))
    scheme.derive_public()

    def good() -> bytes:
        with driver.scope():
            return expect(scheme.encapsulate(RNG.bytes(scheme.random_size))).buffers[1].read()

    def bad() -> bytes:
        """The halves of two good ones, which passes any check of ranges."""
        half = scheme.ciphertext_size // 6 * 3
        return good()[:half] + good()[half:]

    ciphertext, secret = driver.blank(scheme.ciphertext_size), driver.blank(SECRET_SIZE)
    call = driver.pack("nccsign_kem_decapsulate", scheme.private.at, secret, ciphertext)
    return Subject(call, ciphertext, (good, bad))


def measure(
    scheme: Scheme, name: str, count: int, leaky: bool
) -> tuple[Counter[int], Counter[int]]:
    """How often each time occurred in each class. If `leaky`, one class has a branch on a coin."""
    driver, times = scheme.driver, (Counter[int](), Counter[int]())
    subject = decapsulation(scheme) if isinstance(scheme, Kem) else kernel(scheme, name)
    for done in range(0, count, ROUND):
        classes = RNG.permutation(POOL) % 2
        order = RNG.integers(POOL, size=WARM_UP + min(ROUND, count - done), dtype=np.uint64)
        branches = classes[order] & RNG.integers(1 + leaky, size=len(order))
        inputs = b"".join(subject.draws[each]() for each in classes)
        with driver.scope():
            call, pool, slots, bits = map(
                driver.public, (subject.call, inputs, order.tobytes(), bytes(branches.tolist()))
            )
            driver.post("time_calls", call.at, subject.input, pool.at, slots.at, bits)
            ticks = np.frombuffer(slots.read(), np.uint64)[WARM_UP:]
        for each, histogram in enumerate(times):
            histogram.update(ticks[classes[order[WARM_UP:]] == each].tolist())
    return times
