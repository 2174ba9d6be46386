"""Long use, threads, forks, and buffers that change during a call."""

import json
import os
import random
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from key_support import flipped, loader
from model import OMEGA, hashed, pack, unpack

import nccsign
from nccsign import InvalidKey, InvalidSignature, PrivateKey, PublicKey, kem

MESSAGE = b"a message"
THREADS = 8
FLAT = {"resident_kib": 512, "objects": 50}


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except (InvalidKey, InvalidSignature, kem.InvalidCiphertext) as error:
        return str(error)


# ---- Memory


def exceeded_after(count, *options):
    soak = [sys.executable, Path(__file__).with_name("soak.py"), str(count), "--quick-repeats=39"]
    same_package = os.environ | {"PYTHONPATH": str(Path(nccsign.__file__).parents[1])}
    growth = json.loads(subprocess.check_output([*soak, *options], env=same_package))
    return {name: growth[name] for name in FLAT if growth[name] > FLAT[name]}


def test_memory_stays_flat():
    assert exceeded_after(200_000) == {}


def test_a_leak_would_show():
    assert exceeded_after(20_000, "--leak").keys() == FLAT.keys()


# ---- Threads


def use_signing_key(key, thread):
    message = bytes([thread]) * 200
    if thread % 2:  # Half of the threads derive the public key while the others sign.
        key.public_key()
    signature, public = key.sign(message, deterministic=True), key.public_key()
    verdicts = [outcome(public.verify, signature, each) for each in (message, MESSAGE)]
    return signature, verdicts, public.to_bytes(), key.to_bytes()


def use_kem_key(key, thread):
    public = key.public_key()
    secret, ciphertext = public.encapsulate(randbytes=random.Random(thread).randbytes)
    assert key.decapsulate(ciphertext) == secret
    rejection = outcome(key.decapsulate, flipped(ciphertext, thread))
    return secret, ciphertext, rejection, public.to_bytes(), key.to_bytes()


def use(key, thread):
    return (use_signing_key if isinstance(key, PrivateKey) else use_kem_key)(key, thread)


def use_together(key):
    start = threading.Barrier(THREADS)

    def work(thread):
        start.wait()
        return [use(key, thread) for _ in range(2)]

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, range(THREADS)))


def use_alone(key):
    return [[use(key, thread)] * 2 for thread in range(THREADS)]


@pytest.fixture
def eager_switching():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("eager_switching")
def test_threads_share_a_key_from_its_first_use(any_key):
    expected = use_alone(any_key)
    for _ in range(3):
        assert use_together(loader(any_key)(any_key.to_bytes())) == expected


@pytest.mark.usefixtures("eager_switching")
def test_threads_make_and_load_keys_at_once(any_key):
    def make(thread):
        seed = bytes([thread % 2]) * 32
        key = type(any_key).from_seed(seed, any_key.parameter_set, backend=any_key.backend)
        return loader(key)(key.to_bytes()).to_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, range(4))) == [make(0), make(1)] * 2


def test_a_workspace_shared_by_threads_would_show():
    class SharedWorkspace(PrivateKey):
        def sign(self, message, **options):
            self.message = message
            time.sleep(0.001)
            return super().sign(self.message, **options)

    key = SharedWorkspace.generate()
    assert any(use_together(key) != use_alone(key) for _ in range(100))


# ---- Forks

forks = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # xdist has threads.


def in_parent_and_child(function):
    function()  # So that any store of random bytes is filled before the fork.
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writer, function())
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        results = function(), pipe.read()
    os.waitpid(child, 0)
    return results


@forks
def test_hedged_signatures_differ_after_a_fork(key):
    ours, theirs = in_parent_and_child(lambda: key.sign(MESSAGE))
    assert ours != theirs
    key.public_key().verify(ours, MESSAGE)
    key.public_key().verify(theirs, MESSAGE)


@forks
def test_shared_secrets_differ_after_a_fork(kem_key):
    ours, theirs = in_parent_and_child(lambda: b"".join(kem_key.public_key().encapsulate()))
    assert ours[:32] != theirs[:32]
    assert kem_key.decapsulate(theirs[32:]) == theirs[:32]


@forks
@pytest.mark.parametrize("kind", [PrivateKey, kem.PrivateKey])
def test_generated_keys_differ_after_a_fork(kind, backend):
    ours, theirs = in_parent_and_child(lambda: kind.generate(backend=backend).to_bytes())
    assert len(ours) == len(theirs)
    assert ours != theirs


@forks
def test_a_random_source_that_a_fork_copies_would_show():
    key, source = PrivateKey.generate(), random.Random(0)
    ours, theirs = in_parent_and_child(lambda: key.sign(MESSAGE, randbytes=source.randbytes))
    assert ours == theirs


# ---- Changing buffers. One pass sees one content or the other, so two contents allow two outcomes.


def rewrite(buffer, contents, done):
    """Switch every few microseconds. NumPy does so without the GIL, and so during short calls."""
    view, *arrays = (np.frombuffer(each, np.uint8) for each in (buffer, *contents))
    positions = np.resize(np.flatnonzero(arrays[0] != arrays[1]), 2048)
    values = np.concatenate([each[positions] for each in arrays] * 50)
    positions = np.resize(positions, len(values))
    while not done.is_set():
        view[positions] = values


def resize(buffer, contents, done):
    while not done.is_set():
        with suppress(BufferError):  # A call is using it.
            buffer[:] = contents[buffer == contents[0]]


@contextmanager
def alternating(first, second):
    buffer, done = bytearray(first), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        change = rewrite if len(first) == len(second) else resize
        changing = pool.submit(change, buffer, (first, second), done)
        try:
            while buffer == first and not changing.done():
                time.sleep(0)
            yield buffer
        finally:
            done.set()
        changing.result()


def stray_outcomes(function, first, second):
    allowed = {outcome(function, first), outcome(function, second)}
    seen, overlaps = set(), 0
    with alternating(first, second) as buffer:
        # On a busy machine the two threads seldom run at once, so that takes more calls.
        for _ in range(200 if len(first) == len(second) else 20):
            before = bytes(buffer)
            seen.add(outcome(function, buffer))
            if (overlaps := overlaps + (buffer != before)) == 10:
                break
    return seen - allowed


def variants(data, *positions):
    """A change in one bit cannot be seen half made. The last variant resizes the buffer."""
    return [*(flipped(data, position) for position in positions), b""]


def fitting_c_tilde(scheme, public, signature):
    """The hash that verification compares with c_tilde, for a signature whose z is 0."""
    t1 = unpack(public[32:], scheme.t1_bits)
    w = -scheme.multiply(scheme.challenge(signature[:32]), t1 << scheme.d) % scheme.q
    w1 = scheme.use_hints(unpack(signature[-scheme.n // 8 :], 1), *scheme.decompose(w))
    return hashed(hashed(hashed(public, 32) + MESSAGE, 64) + pack(w1, scheme.w1_bits), 32)


def with_fitted_hash(scheme, public, hint_count):
    """A signature with blank c_tilde and z, then with the hash of that: valid if t1 is 0."""
    hints = pack((np.arange(scheme.n) < hint_count).astype(int), 1)
    rest = pack(np.full(scheme.n, scheme.gamma1), scheme.z_bits) + hints
    return bytes(32) + rest, fitting_c_tilde(scheme, public, bytes(32) + rest) + rest


QUICK_KEMS = ("NTRU+768", "sntrup653", "ntruhps2048509")  # A scheme's sets read their input alike.
a_set_of_each_kem = pytest.mark.parametrize(
    "kem_set",
    [
        pytest.param(name, marks=() if name in QUICK_KEMS else pytest.mark.thorough)
        for name in kem.PARAMETER_SETS
    ],
    indirect=True,
)


@pytest.mark.usefixtures("eager_switching")
class TestChangingBuffers:
    def test_message(self, key):
        public, signature = key.public_key(), key.sign(MESSAGE)

        def sign(message):
            return key.sign(message, deterministic=True)

        for other in variants(MESSAGE, 0):
            assert not stray_outcomes(sign, MESSAGE, other)
            assert not stray_outcomes(lambda each: public.verify(signature, each), MESSAGE, other)

    def test_mu(self, key):
        mu = bytes(64)
        assert not stray_outcomes(
            lambda mu: key.sign_mu(mu, deterministic=True), mu, flipped(mu, 0)
        )

    def test_c_tilde(self, key, scheme):
        """Taking the challenge from the first and comparing with the second would be a forgery."""
        public = key.public_key()
        first, second = with_fitted_hash(scheme, public.to_bytes(), 0)
        assert not stray_outcomes(lambda each: public.verify(each, MESSAGE), first, second)

    def test_z_and_hints(self, backend, parameter_set, scheme):
        """Checking the valid signature and then using the other would give a third verdict."""
        public = PublicKey.from_bytes(bytes(parameter_set.public_key_size), backend=backend)
        _, valid = with_fitted_hash(scheme, public.to_bytes(), OMEGA)
        top_of_z = len(valid) - scheme.n // 8 - 1
        others = {
            "out of range": valid[:top_of_z] + b"\0" + valid[top_of_z + 1 :],
            "too many hints": flipped(valid, len(valid) - 1),
            "wrong length": b"",
        }
        public.verify(valid, MESSAGE)
        for cause, other in others.items():
            assert cause in outcome(public.verify, other, MESSAGE)
            assert not stray_outcomes(lambda each: public.verify(each, MESSAGE), valid, other)

    def test_public_key(self, key, backend):
        valid, signature = key.public_key().to_bytes(), key.sign(MESSAGE)

        def load(data):
            loaded = PublicKey.from_bytes(data, backend=backend)
            return loaded.to_bytes(), outcome(loaded.verify, signature, MESSAGE)

        for other in variants(valid, 0, 32):  # zeta and t1
            assert not stray_outcomes(load, valid, other)

    def test_private_key(self, key, backend):
        def load(data):
            loaded = PrivateKey.from_bytes(data, backend=backend)
            return loaded.to_bytes(), loaded.public_key().to_bytes()

        valid = key.to_bytes()
        for other in variants(valid, 0, 96, len(valid) - 1):  # zeta, s1 and t0
            assert not stray_outcomes(load, valid, other)

    @a_set_of_each_kem
    def test_ciphertext(self, kem_key):
        _, valid = kem_key.public_key().encapsulate()
        for other in variants(valid, 0, len(valid) - 1):
            assert not stray_outcomes(kem_key.decapsulate, valid, other)

    @a_set_of_each_kem
    def test_kem_public_key(self, kem_key):
        def load(data):
            loaded = loader(kem_key.public_key())(data)
            return loaded.to_bytes(), loaded.encapsulate(randbytes=random.Random(0).randbytes)

        valid = kem_key.public_key().to_bytes()
        for other in variants(valid, 0):
            assert not stray_outcomes(load, valid, other)

    @a_set_of_each_kem
    def test_kem_private_key(self, kem_key):
        valid, (_, ciphertext) = kem_key.to_bytes(), kem_key.public_key().encapsulate()

        def load(data):
            loaded = loader(kem_key)(data)
            return loaded.to_bytes(), loaded.public_key(), loaded.decapsulate(ciphertext)

        for other in variants(valid, 0, len(valid) // 2):
            assert not stray_outcomes(load, valid, other)

    @pytest.mark.parametrize("other", variants(MESSAGE, 0), ids=["changed", "resized"])
    def test_two_passes_would_show(self, other):
        key = PrivateKey.generate()

        def sign_twice(message):
            return tuple(key.sign(message, deterministic=True) for _ in range(2))

        assert any(stray_outcomes(sign_twice, MESSAGE, other) for _ in range(1000))


def test_a_message_cannot_be_resized_while_it_is_signed(key):
    message = bytearray(MESSAGE)
    with pytest.raises(BufferError):
        key.sign(message, randbytes=lambda size: message.clear())
