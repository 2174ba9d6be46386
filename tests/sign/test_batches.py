"""sign_many and verify_many, against single calls."""

import array
import gc
import mmap
import pickle
import random
import signal
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np
import pytest
from key_support import flipped, refilling

import nccsign
from nccsign import InvalidSignature, PrivateKey, PublicKey, kem, verify_many
from nccsign._chunks import IDLE_WORKSPACES, MAX_BYTES, MAX_ITEMS, Workspace, pointers_to

# tr and a message of 104 bytes just fill a block of SHAKE256.
LENGTHS = [0, 1, 103, 104, 105, 4096, 239, 240, 241, 32, 0]
MESSAGES = [random.Random(at).randbytes(length) for at, length in enumerate(LENGTHS)]

KEY = PrivateKey.from_seed(bytes(32), "NCC-Sign-1")
PUBLIC = KEY.public_key()
RAW = PUBLIC.to_bytes()
SIGNATURE = KEY.sign(b"good")
GOOD, BAD = (PUBLIC, SIGNATURE, b"good"), (PUBLIC, SIGNATURE, b"evil")


def failures(items, **options):
    try:
        assert verify_many(items, **options) is None
    except InvalidSignature as error:
        assert error.indices
        return error.indices
    return []


def one_by_one(key, messages):
    return [key.sign(message, deterministic=True) for message in messages]


@pytest.fixture
def small_chunks(monkeypatch):
    for module in ("nccsign._sign_many", "nccsign._verify_many"):
        monkeypatch.setattr(f"{module}.MAX_ITEMS", 5)


# ---- Signing


@pytest.mark.keccak
def test_a_batch_is_what_sign_gives_for_each_message(key):
    assert key.sign_many(MESSAGES, deterministic=True) == one_by_one(key, MESSAGES)
    source = random.Random(1).randbytes
    expected = [key.sign(message, randbytes=source) for message in MESSAGES]
    assert key.sign_many(iter(MESSAGES), randbytes=random.Random(1).randbytes) == expected


@pytest.mark.usefixtures("small_chunks")
def test_every_count_and_every_end_of_a_chunk():
    expected = one_by_one(KEY, MESSAGES)
    for count in range(len(MESSAGES) + 1):
        assert KEY.sign_many(MESSAGES[:count], deterministic=True) == expected[:count]
        assert failures([GOOD] * count) == []
        assert failures([GOOD] * count + [BAD]) == [count]


def test_full_chunks_of_hedged_signatures_all_differ_and_verify():
    signatures = KEY.sign_many(repeat(b"good", MAX_ITEMS + 1))
    assert {type(each) for each in signatures} == {bytes}
    assert len(set(signatures)) == MAX_ITEMS + 1
    assert failures((PUBLIC, each, b"good") for each in signatures) == []


def test_randbytes_is_asked_as_sign_asks_it():
    asked = []
    KEY.sign_many([b""] * 3, randbytes=lambda size: asked.append(size) or bytes(size))
    KEY.sign_many([b""] * 3, randbytes=asked.append, deterministic=True)
    assert asked == [32] * 3
    with pytest.raises(ValueError, match="randbytes returned 31 bytes"):
        KEY.sign_many([b""], randbytes=lambda size: bytes(31))


@pytest.mark.parametrize("one", [b"", b"ab", bytearray(2), "ab"])
def test_one_message_is_not_a_batch(one):
    with pytest.raises(TypeError, match=r"for just one, use sign\(\)"):
        KEY.sign_many(one)


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("wrong", ["text", None, np.array([b""], object), memoryview(RAW)[::2]])
def test_a_message_of_the_wrong_type_is_named(wrong):
    with pytest.raises(TypeError, match=r"^message 6 must be"):
        KEY.sign_many([b""] * 6 + [wrong])


# ---- Verifying


@pytest.fixture(scope="module")
def mixed(backend):
    """Good items of every set, with loaded and raw keys, in no order."""
    items = []
    for name in nccsign.PARAMETER_SETS:
        for seed in (1, 2):
            key = PrivateKey.from_seed(bytes([seed]) * 32, name, backend=backend)
            for public in (key.public_key(), key.public_key().to_bytes()):
                message = MESSAGES[len(items) % len(MESSAGES)]
                items.append((public, key.sign(message, deterministic=True), message))
    random.Random(0).shuffle(items)
    return items


def raw_of(key):
    return key.to_bytes() if isinstance(key, PublicKey) else key


FAULTS = {
    "message": lambda key, signature, message: (key, signature, message + b"\0"),
    "c_tilde": lambda key, signature, message: (key, flipped(signature, 31), message),
    "z": lambda key, signature, message: (key, flipped(signature, 32), message),
    "z out of range": lambda key, signature, message: (key, bytes(len(signature)), message),
    "too many hints": lambda key, signature, message: (
        key,
        signature[:-99] + b"\xff" * 99,
        message,
    ),
    "short signature": lambda key, signature, message: (key, signature[:-1], message),
    "long signature": lambda key, signature, message: (key, signature + b"\0", message),
    "empty signature": lambda key, signature, message: (key, b"", message),
    "other key": lambda key, *rest: (PUBLIC, *rest),
    "zeta": lambda key, *rest: (flipped(raw_of(key), 0), *rest),
    "t1 out of range": lambda key, *rest: (raw_of(key)[:-4] + b"\xff" * 4, *rest),
    "short key": lambda key, *rest: (raw_of(key)[:-1], *rest),
    "empty key": lambda key, *rest: (b"", *rest),
}


@pytest.mark.keccak
def test_keys_and_sets_may_be_mixed(mixed, backend):
    assert failures(mixed, backend=backend) == []


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_its_item_and_no_other(mixed, backend, fault):
    for parity in (0, 1):
        items = [fault(*item) if at % 2 == parity else item for at, item in enumerate(mixed)]
        assert failures(items, backend=backend) == list(range(parity, len(items), 2))


@pytest.mark.keccak
def test_a_failure_in_each_lane(backend):
    for key in (RAW, PublicKey.from_bytes(RAW, backend=backend)):
        for bad in range(9):
            items = [(key, SIGNATURE, b"evil" if at == bad else b"good") for at in range(9)]
            assert failures(items, backend=backend) == [bad]


def test_keys_may_be_on_different_backends():
    keys = [RAW, *(PublicKey.from_bytes(RAW, backend=name) for name in nccsign.backends())]
    items = [(key, SIGNATURE, message) for key in keys * 2 for message in (b"good", b"evil")]
    for backend in nccsign.backends():
        assert failures(items, backend=backend) == list(range(1, len(items), 2))


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        (BAD, "the signature does not match this message and key"),
        ((PUBLIC, b"", b""), "its signature or key has the wrong length"),
        ((b"\xff" * len(RAW), SIGNATURE, b""), "damaged public key: t1 is out of range"),
    ],
)
@pytest.mark.usefixtures("small_chunks")
def test_the_error_counts_the_failures_and_explains_the_first(item, cause):
    with pytest.raises(InvalidSignature) as caught:
        verify_many([GOOD] * 6 + [item] + [GOOD] * 4 + [BAD])
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert str(error) == f"2 of 12 items failed; the first is item 6: {cause}"
        assert error.indices == [6, 11]


WRONG_ITEMS = {
    "item 6 must be": [None, GOOD[:2], (*GOOD, b"")],
    "key of item 6 .* not str": [(PUBLIC.to_pem(), SIGNATURE, b"")],
    "key of item 6 .* not nccsign.PrivateKey": [(KEY, SIGNATURE, b"")],
    "signature of item 6 must be": [(PUBLIC, None, b""), (RAW, "text", b"")],
    "message of item 6 must be": [(PUBLIC, b"", "text"), (PUBLIC, b"", np.array([b""], object))],
}


@pytest.mark.usefixtures("small_chunks")
@pytest.mark.parametrize("cause", WRONG_ITEMS)
def test_an_item_of_the_wrong_type_is_named(cause):
    for item in WRONG_ITEMS[cause]:
        with pytest.raises(TypeError, match=cause):
            verify_many([BAD] * 6 + [item])


def test_a_kem_key_is_the_wrong_type():
    with pytest.raises(TypeError, match=r"key of item 0 .* not nccsign\.kem\.PublicKey"):
        verify_many([(kem.PrivateKey.generate().public_key(), SIGNATURE, b"")])


def test_an_unknown_backend():
    with pytest.raises(ValueError, match="no backend 'sse2'"):
        verify_many([], backend="sse2")


# ---- Both


@pytest.mark.parametrize("size", [8, MAX_BYTES])
def test_any_contiguous_buffer_counts_by_its_bytes(size):
    message = bytes(range(8)) * (size // 8)
    signature = KEY.sign(message, deterministic=True)
    for convert in (
        lambda data: array.array("I", data),
        lambda data: np.frombuffer(data, ">u2").reshape(2, -1),
    ):
        assert KEY.sign_many([convert(message)], deterministic=True) == [signature]
        assert failures([map(convert, (RAW, signature, message))]) == []


@pytest.mark.parametrize("size", [8, MAX_BYTES])
def test_an_iterable_may_refill_and_resize_its_buffers(size):
    messages = [b"first", b"x" * size, b"last"]
    signatures = KEY.sign_many(each for (each,) in refilling(list(zip(messages))))
    items = [*zip(repeat(RAW), signatures, messages), (b"", b"", b"")]
    assert failures(refilling(items)) == [3]


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_long_messages_reach_c_four_at_a_time(kind, monkeypatch):
    counts = []

    def counting(ffi, messages, sizes):
        counts.append(len(messages))
        return pointers_to(ffi, messages, sizes)

    for module in ("nccsign._sign_many", "nccsign._verify_many"):
        monkeypatch.setattr(f"{module}.pointers_to", counting)
    messages = [kind(MAX_BYTES + extra) for extra in range(5)]
    verify_many(list(zip(repeat(PUBLIC), KEY.sign_many(messages), messages)))
    assert counts == [4, 1, 4, 1]


def test_an_error_in_the_iterable_reaches_the_caller():
    def breaking(item):
        yield item
        raise ValueError("unreadable")

    for function, item in ((KEY.sign_many, b""), (verify_many, BAD)):
        with pytest.raises(ValueError, match="unreadable"):
            function(breaking(item))


@pytest.mark.parametrize(("count", "size"), [(20 * MAX_ITEMS, 1 << 10), (24, MAX_BYTES // 2)])
def test_verifying_takes_constant_memory(count, size):
    # The wrong length spares C the work.
    items = ((PUBLIC, b"", bytes(size)) for _ in range(count))
    verify_many([GOOD])  # Leaves a workspace.
    tracemalloc.start()
    try:
        assert len(failures(items)) == count
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < count * size // 3


@pytest.mark.parametrize(("function", "item"), [(KEY.sign_many, b""), (verify_many, GOOD)])
def test_ctrl_c_stops_an_endless_batch(function, item):
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            function(repeat(item))
    finally:
        signal.signal(signal.SIGALRM, usual)


def test_threads_run_batches_on_one_key(backend):
    key, start = PrivateKey.from_bytes(KEY.to_bytes(), backend=backend), threading.Barrier(4)

    def work(thread):
        start.wait()
        signatures = key.sign_many(MESSAGES[thread:], deterministic=True)
        items = [*zip(repeat(key.public_key()), signatures, MESSAGES[thread:])]
        return signatures, failures([*items, BAD])

    expected = one_by_one(key, MESSAGES)
    with ThreadPoolExecutor(4) as pool:
        for thread, result in enumerate(pool.map(work, range(4))):
            assert result == (expected[thread:], [len(MESSAGES) - thread])


def test_one_buffer_is_not_taken_for_many_messages():
    key = PrivateKey.from_seed(bytes(32))
    strided = np.zeros(8, np.uint8)[::2], np.zeros((4, 2))[:, 0], np.zeros(4, np.uint8)[::-1]
    for message in mmap.mmap(-1, 4), np.zeros(4, np.uint8), array.array("i", [1, 2]), *strided:
        with pytest.raises(TypeError, match="for just one, use sign"):
            key.sign_many(message)
    expected = [key.sign(each, deterministic=True) for each in (b"ab", b"cd")]
    for messages in np.array([b"ab", b"cd"]), np.frombuffer(b"abcd", np.uint8).reshape(2, 2):
        assert key.sign_many(messages, deterministic=True) == expected


DIGESTS = [b"\1" * 32, b"\2" * 31 + b"\0", b"\3" * 32]


def test_strings_that_numpy_would_cut_are_refused():
    digests = np.array(DIGESTS, "S32")
    for cut in digests, digests[::-1]:
        with pytest.raises(TypeError, match=r'end string 1 of messages: .*"V32"'):
            KEY.sign_many(cut)
    expected = one_by_one(KEY, DIGESTS)
    for whole in digests.view("V32"), digests.reshape(3, 1), digests.view(np.uint8).reshape(3, 32):
        assert KEY.sign_many(whole, deterministic=True) == expected
        assert KEY.sign_many(whole[::2], deterministic=True) == expected[::2]


def test_rows_whose_strings_numpy_would_cut_are_refused():
    def rows(key, key_type, message_type):
        items = list(zip(repeat(key), one_by_one(KEY, DIGESTS), DIGESTS))
        return np.array(items, f"{key_type},V{len(SIGNATURE)},{message_type}")

    for key, key_type in (RAW, f"V{len(RAW)}"), (PUBLIC, "O"):
        assert failures(rows(key, key_type, "V32")) == []
        with pytest.raises(TypeError, match="end string 2 of item 1"):
            verify_many(rows(key, key_type, "S32"))
    with pytest.raises(TypeError, match="end string 0 of item 0"):
        verify_many(np.array([(RAW, SIGNATURE, b"good")]))


def test_an_error_that_holds_a_chunks_views_in_a_cycle_is_collected(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def fail(function, items):
        with pytest.raises(KeyboardInterrupt) as caught:  # noqa: F841
            function(items)

    monkeypatch.setattr(Workspace, "take", interrupt)
    data = bytearray(MAX_BYTES)
    fail(KEY.sign_many, [data])
    fail(verify_many, [(PUBLIC, SIGNATURE, data)])
    fail(verify_many, [(data, SIGNATURE, b"")])
    gc.collect()
    data.clear()  # Nothing holds it any more.


def test_idle_workspaces_stay_under_1_mib(monkeypatch):
    together, take = threading.Barrier(8), Workspace.take

    def take_together(*arguments):
        work = take(*arguments)
        together.wait()
        return work

    def sign(backend):
        PrivateKey.from_bytes(KEY.to_bytes(), backend=backend).sign_many([b""])

    with monkeypatch.context() as patch, ThreadPoolExecutor(8) as pool:
        patch.setattr(Workspace, "take", take_together)
        list(pool.map(sign, (nccsign.backends() * 8)[:8]))
    KEY.sign_many([b""] * 4 * MAX_ITEMS, threads=4)
    gc.collect()
    alive = [each for each in gc.get_objects() if type(each) is Workspace]
    assert alive == list(IDLE_WORKSPACES)
    assert 0 < sum(len(each.scratch) + len(each.signatures) for each in alive) < 1 << 20
