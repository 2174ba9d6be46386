"""`threads=` on batches: all is as with one thread, but for who does the work."""

import os
import random
import signal
import threading
import tracemalloc
from itertools import repeat

import numpy as np
import pytest
from key_support import refilling

import nccsign
from nccsign import InvalidSignature, PrivateKey, PublicKey, verify_many
from nccsign._chunks import MAX_BYTES, Workspace

KEY = PrivateKey.from_seed(bytes(32), "NCC-Sign-1")
PUBLIC = KEY.public_key()
SIGNATURE = KEY.sign(b"good")
GOOD, BAD = (PUBLIC, SIGNATURE, b"good"), (PUBLIC, SIGNATURE, b"evil")
CHUNK = 3
MESSAGES = [bytes([at]) * at for at in range(20 * CHUNK + 1)]
CALLER = threading.main_thread()

each_batch = pytest.mark.parametrize(
    ("function", "item"), [(KEY.sign_many, b""), (verify_many, GOOD)], ids=["sign", "verify"]
)
each_count = pytest.mark.parametrize("threads", [2, 5, None])


@pytest.fixture(autouse=True)
def small_chunks_and_no_thread_left(monkeypatch):
    for module in ("nccsign._sign_many", "nccsign._verify_many"):
        monkeypatch.setattr(f"{module}.MAX_ITEMS", CHUNK)
    before = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= before


@pytest.fixture
def before_each_chunk(monkeypatch):
    take = Workspace.take

    def install(action):
        monkeypatch.setattr(Workspace, "take", lambda *given: (action(), take(*given))[1])

    return install


def verdict(items, **options):
    try:
        return verify_many(items, **options)
    except InvalidSignature as error:
        return str(error), error.indices


@each_count
def test_signatures_and_requests_keep_their_order_and_thread(threads):
    def run(threads):
        source, seen = random.Random(0), set()

        def randbytes(size):
            seen.add(threading.current_thread())
            return source.randbytes(size)

        messages = (seen.add(threading.current_thread()) or each for each in MESSAGES)
        return KEY.sign_many(messages, randbytes=randbytes, threads=threads), seen

    assert run(threads) == run(1)


@each_count
def test_the_system_hedges_every_signature_anew(threads):
    signatures = KEY.sign_many([b"good"] * len(MESSAGES), threads=threads)
    assert len(set(signatures)) == len(MESSAGES)
    assert verdict((PUBLIC, each, b"good") for each in signatures) is None


@each_count
def test_verdicts_are_as_with_one(threads):
    raw = PUBLIC.to_bytes()
    others = [(PublicKey.from_bytes(raw, backend=x), *GOOD[1:]) for x in nccsign.backends()]
    kinds = [GOOD] * 5 + [BAD, (raw, *GOOD[1:]), (raw, b"", b""), *others]
    items = random.Random(0).choices(kinds, k=len(MESSAGES))
    assert verdict(items, threads=threads) == verdict(items) is not None
    assert verdict([GOOD] * len(MESSAGES), threads=threads) is None


def test_a_failure_in_the_chunk_that_ends_last_is_still_the_first(before_each_chunk):
    begun, read = threading.Event(), threading.Event()

    def items():
        yield from [GOOD, BAD, GOOD]
        assert begun.wait(60)
        yield from [(PUBLIC, b"", b"")] * 3 * CHUNK
        read.set()

    before_each_chunk(lambda: threading.current_thread() is CALLER or (begun.set(), read.wait(60)))
    text, indices = verdict(items(), threads=2)
    assert "the first is item 1: the signature does not match" in text
    assert indices == [1, *range(CHUNK, 4 * CHUNK)]


@each_batch
@pytest.mark.parametrize("threads", [1, 2, 3, None, np.int64(2)])
def test_that_many_chunks_run_at_once(function, item, threads, before_each_chunk, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 2, 5, 7}, raising=False)
    count = threads or 4
    together, seen = threading.Barrier(count), set()

    def meet():
        if threading.current_thread() not in seen:
            seen.add(threading.current_thread())
            together.wait(60)

    before_each_chunk(meet)
    function([item] * len(MESSAGES), threads=threads)
    assert len(seen) == count
    assert CALLER in seen


@each_batch
def test_less_than_a_chunk_starts_no_thread(function, item, monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    function([item] * (CHUNK - 1), threads=8)


@each_batch
@pytest.mark.parametrize(
    ("threads", "error"),
    [(0, ValueError), (-1, ValueError), (2.0, TypeError), ("2", TypeError), (True, TypeError)],
)
def test_a_wrong_count(function, item, threads, error):
    with pytest.raises(error, match="threads must be"):
        function([], threads=threads)


@each_batch
def test_a_wrong_item_is_named(function, item):
    with pytest.raises(TypeError, match=r"(message|item) 40 must be"):
        function([item] * 40 + [None], threads=3)


@each_batch
@pytest.mark.parametrize("after", [0, 1, 20 * CHUNK])
@pytest.mark.parametrize("ending", [[], [None]])
def test_a_helpers_error_reaches_the_caller(function, item, after, ending, before_each_chunk):
    """It also comes before that of a later item."""
    begun = threading.Event()

    def fail():
        if threading.current_thread() is not CALLER:
            begun.set()
            raise MemoryError

    def items():
        yield from [item] * CHUNK
        assert begun.wait(60)
        yield from [item] * after + ending

    before_each_chunk(fail)
    with pytest.raises(MemoryError):
        function(items(), threads=2)


@each_batch
def test_reading_stops_while_the_chunks_in_hand_are_unfinished(function, item, before_each_chunk):
    read, ahead, stalled = [], [], threading.Event()

    def stall():
        if threading.current_thread() is CALLER:
            ahead.append(len(read))
            stalled.set()
        stalled.wait(60)

    before_each_chunk(stall)
    function((read.append(0) or item for _ in MESSAGES), threads=3)
    assert ahead[0] == (2 * 2 + 1) * CHUNK


def test_verifying_takes_constant_memory():
    count, size = 600, 1 << 16
    verify_many([GOOD] * CHUNK, threads=2)  # For its imports.
    tracemalloc.start()
    try:
        assert (
            len(verdict(((PUBLIC, b"", bytes(size)) for _ in range(count)), threads=2)[1]) == count
        )
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * size // 10


@pytest.mark.parametrize("size", [8, MAX_BYTES])
def test_an_iterable_may_refill_and_resize_its_buffers(size):
    messages = [b"first", b"x" * size, b"y" * size, *MESSAGES[:7]]
    signatures = KEY.sign_many((each for (each,) in refilling(list(zip(messages)))), threads=2)
    items = list(zip(repeat(PUBLIC.to_bytes()), signatures, messages))
    items = [(bytes(size), b"", b""), (b"", bytes(size), b""), *items]
    assert verdict(refilling(items), threads=2)[1] == [0, 1]


@each_batch
def test_ctrl_c_stops_an_endless_batch(function, item):
    def endless():
        yield from repeat(item, 10 * CHUNK)  # Every helper has started.
        signal.setitimer(signal.ITIMER_REAL, 0.02)
        yield from repeat(item)

    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            function(endless(), threads=2)
    finally:
        signal.signal(signal.SIGALRM, usual)
