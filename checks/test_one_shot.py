"""The one-shot calls give what the loaded-key calls give, and fail as csrc/one_shot.h says.

tests/ holds the installed library, which is the other side here, to the official records.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from hashlib import sha256, shake_256
from importlib import import_module
from itertools import pairwise
from typing import Any

import pytest

import nccsign
from checks import builds
from checks.builds import Build
from nccsign import kem
from nccsign._backends import find_backend
from tools.driver.process import Reply
from tools.schemes import SETS
from tools.schemes.base import Scheme, Source, expect, flipped, seed, status, vectors
from tools.schemes.kem import STREAM_SIZE, Kem
from tools.schemes.one_shot import Script
from tools.schemes.sign import DEGREES, Signing
from tools.schemes.sign_inputs import SEED_SIZE, sound_key, zeta_that_meets_a_zero

BUILDS = (
    builds.builds(builds.QUICK_WHEELS + builds.SANITIZED) + builds.SMALL + builds.SMALL_SANITIZED
)
every_set = pytest.mark.parametrize("build", BUILDS)
signing = pytest.mark.parametrize("build", [x for x in BUILDS if SETS[x.set_name] is Signing])
kems = pytest.mark.parametrize("build", [x for x in BUILDS if SETS[x.set_name] is not Signing])
BLOCK = 136  # SHAKE256's, of which the hash of the public key takes the first 32 bytes.
MESSAGE = seed(0, 2 * BLOCK)


@pytest.fixture
def scheme(build: Build) -> Iterator[Scheme]:
    with builds.start(build) as started:
        yield started


def is_quick(build: Build) -> bool:
    return not build.target.emulated and build.target.flags[0] != builds.SANITIZERS[0]


def outputs(reply: Reply) -> tuple[bytes, ...]:
    return tuple(each.read() for each in expect(reply).buffers)


def refused(reply: Reply, verdict: str = "BAD_ARGUMENT") -> None:
    assert not any(any(each.read()) for each in expect(reply, verdict).buffers)


def wrong_sizes(data: bytes) -> list[bytes]:
    return [b"", data[:-1], data + b"\0", data * 2]


class Recorder:
    """Passes requests on, and then has a call in the driver make the same."""

    def __init__(self, source: Source) -> None:
        self._source, self._answers = source, list[bytes]()

    def __call__(self, size: int) -> bytes:
        self._answers.append(self._source(size))
        return self._answers[-1]

    def replay(self, scheme: Scheme, call: Any, *arguments: bytes) -> tuple[bytes, ...]:
        answers, self._answers = self._answers, []
        found = outputs(call(*arguments, script := Script(scheme.driver, b"".join(answers))))
        assert script.requests() == [len(each) for each in answers]
        return found


def check_keypair(scheme: Scheme, source: Recorder) -> Any:
    package: Any = nccsign if isinstance(scheme, Signing) else kem
    key = package.PrivateKey.generate(scheme.name, randbytes=source)
    assert source.replay(scheme, scheme.once.keypair) == (
        key.to_bytes(),
        key.public_key().to_bytes(),
    )
    return key


def edge_keypair(scheme: Scheme, case: dict[str, bytes]) -> tuple[bytes, ...]:
    stream = case.get("random") or shake_256(case["seed"] + scheme.name.encode()).digest(
        STREAM_SIZE
    )
    pair = outputs(scheme.once.keypair(stream))
    assert [sha256(each).digest() for each in pair] == [case["sk_sha256"], case["pk_sha256"]]
    return pair


# ---- Every set


@every_set
def test_the_official_records(build: Build, scheme: Scheme) -> None:
    drbg = import_module("sources").NistRandom
    inputs, paths = drbg(bytes(range(48))), scheme.driver.keccak_paths()
    for number in range(100 if is_quick(build) else len(paths) + 1):
        scheme.driver.use_keccak_path(paths[number % len(paths)])
        with scheme.driver.scope():
            key = check_keypair(scheme, source := Recorder(drbg(inputs(48))))
            private, public = key.to_bytes(), key.public_key().to_bytes()
            if isinstance(scheme, Kem):
                secret, ciphertext = sent = key.public_key().encapsulate(randbytes=source)
                assert source.replay(scheme, scheme.once.encapsulate, public) == sent
                assert outputs(scheme.once.decapsulate(private, ciphertext)) == (secret,)
            elif isinstance(scheme, Signing):
                signature = key.sign(message := inputs(33 * (number + 1)), deterministic=True)
                assert outputs(scheme.once.sign(private, message)) == (signature,)
                expect(scheme.once.verify(public, signature, message))
                hedged = key.sign(message, randbytes=source)
                assert source.replay(scheme, scheme.once.sign, private, message) == (hedged,)


@every_set
def test_buffers_may_lie_at_any_address(build: Build, scheme: Scheme) -> None:
    def results(skew: int) -> list[tuple[int, list[bytes]]]:
        scheme.driver.skew = skew
        with scheme.driver.scope():
            replies = [end.reply for end in scheme.one_shot_exits(0)]
            return [(reply.result, [each.read() for each in reply.buffers]) for reply in replies]

    usual = results(0)
    for skew in (1, 2, 4, 8, 16, 31) if is_quick(build) else (1,):
        assert results(skew) == usual


@every_set
def test_a_source_that_fails_during_a_retry_leaves_no_key(scheme: Scheme) -> None:
    for stream in scheme.key_streams(0):
        check_keypair(scheme, Recorder(io.BytesIO(stream).read))
        _, *failures = scheme.draws("keypair", scheme.once.keypair, stream)
        assert len(failures) >= 2
        for end in failures:
            refused(end.reply, "RANDOM_FAILED")
    refused(scheme.once.keypair(None))


@pytest.mark.parametrize("build", builds.builds(builds.WHEELS[:2]) + builds.SMALL)
def test_a_stuck_source_ends_in_an_error(scheme: Scheme) -> None:
    verdict = "KEM_SOURCE_STUCK" if isinstance(scheme, Kem) else "ZETA_MEETS_ZERO"
    refused(scheme.once.keypair(scheme.stuck_source(0)), verdict)


@every_set
def test_a_damaged_private_key_touches_no_other_memory(scheme: Scheme) -> None:
    """The driver dies if it does. The call may still succeed, since it trusts the key."""
    sound, public = outputs(scheme.once.keypair(scheme.key_streams(0)[-1]))
    patterns = [seed(0, len(sound)), *(bytes([byte]) * len(sound) for byte in (0, 0x6D, 0xFF))]
    for key in (*patterns, *scheme.damaged_keys(scheme.name, sound).values()):
        if isinstance(scheme, Kem):
            _, ciphertext = outputs(scheme.once.encapsulate(public, seed(1, scheme.random_size)))
            reply = scheme.once.decapsulate(key, ciphertext)
        elif isinstance(scheme, Signing):
            reply = scheme.once.sign(key, b"")
        assert reply.result == 0 or (reply.result < 0 and not any(reply.output))


def test_every_status_has_a_text_of_its_own() -> None:
    library = find_backend("ref")
    statuses = library.ffi.typeof("enum nccsign_status").elements
    texts = {library.ffi.string(library.lib.nccsign_status_text(each)) for each in statuses}
    unknown = {library.ffi.string(library.lib.nccsign_status_text(x)) for x in (-(2**31), -999)}
    assert len(texts) == len(statuses) > 1 and all(texts | unknown) and not texts & unknown


# ---- The KEMs


@kems
def test_the_edge_cases_of_a_kem(scheme: Kem) -> None:
    once, edge = scheme.once, scheme.edge
    generated = [edge_keypair(scheme, case)[0] for case in edge["keygen"]]
    private = edge["key"].get("sk") or edge_keypair(scheme, edge["key"])[0]
    public = kem.PrivateKey.from_bytes(private, scheme.name).public_key().to_bytes()
    for case in edge["encapsulate"]:
        reply = once.encapsulate(case.get("pk", public), case.get("random", bytes(STREAM_SIZE)))
        assert (reply.result == 0) == bool(case["ss"]), case["why"]
        assert reply.output == (case["ss"] or bytes(32)), case["why"]
        if "ct_sha256" in case and case["ss"]:
            assert sha256(reply.buffers[1].read()).digest() == case["ct_sha256"], case["why"]
    for case in edge["decapsulate"]:
        key = generated[case["keygen"]] if "keygen" in case else private
        reply = once.decapsulate(key, case["ct"])
        assert (reply.result == 0) == bool(case["ss"]), case["why"]
        assert reply.output == (case["ss"] or bytes(32)), case["why"]


@kems
def test_a_kem_refuses_wrong_sizes_and_no_source(scheme: Kem) -> None:
    key, coins = scheme.sound_key(0), seed(0, scheme.random_size)
    public, (_, ciphertext) = key.public_key().to_bytes(), key.public_key().encapsulate()
    refused(scheme.once.encapsulate(public, None))
    for each in wrong_sizes(public):
        refused(scheme.once.encapsulate(each, coins))
    for each in wrong_sizes(ciphertext):
        refused(scheme.once.decapsulate(key.to_bytes(), each))


# ---- Signing


def signed(scheme: Signing) -> tuple[bytes, bytes, bytes]:
    """A private key, its public key, and its deterministic signature of MESSAGE."""
    key = nccsign.PrivateKey.from_bytes(sound_key(scheme.name, 0))
    return key.to_bytes(), key.public_key().to_bytes(), key.sign(MESSAGE, deterministic=True)


def verdict(scheme: Signing, public: bytes, signature: bytes, message: bytes) -> int:
    """It is the same for the message whole and in pieces."""
    begun = scheme.once.verify_begin(state := scheme.once.message(), public)
    scheme.once.add(state, [message])
    whole = scheme.once.verify(public, signature, message).result
    assert scheme.once.verify_end(state, signature).result == whole
    assert begun.result in (0, whole)
    return whole


@signing
def test_the_edge_cases_of_signing(scheme: Signing) -> None:
    edge = vectors(scheme.name)
    for case in edge["keygen"]:
        edge_keypair(scheme, case)
    private, public = edge_keypair(scheme, edge["key"])
    for case in edge["sign"]:
        (signature,) = outputs(scheme.once.sign(private, case["message"], case.get("rnd")))
        assert sha256(signature).digest() == case["sig_sha256"], case["why"]
        assert verdict(scheme, public, signature, case["message"]) == 0, case["why"]
    for case in edge["verify"]:
        assert (verdict(scheme, public, case["sig"], case["message"]) == 0) == case["valid"]
    for case in edge["kpqclean"]:
        assert outputs(scheme.once.sign(case["sk"], case["message"])) == (case["sig"],)
        assert verdict(scheme, case["pk"], case["sig"], case["message"]) == 0


@signing
def test_signing_refuses_a_secret_field_above_3(scheme: Signing) -> None:
    """In each place of a word, at both ends of s1 and s2. And a key in erased flash."""
    private, _, _ = signed(scheme)
    n, value = DEGREES[scheme.name], int.from_bytes(private, "little")
    for field in *range(32), n - 1, n, 2 * n - 1:
        damaged = value | 4 << 8 * 3 * SEED_SIZE + 3 * field
        reply = scheme.once.sign(damaged.to_bytes(len(private), "little"), MESSAGE)
        refused(reply, "SECRET_OUT_OF_RANGE")
    refused(scheme.once.sign(b"\xff" * len(private), MESSAGE), "SECRET_OUT_OF_RANGE")


@signing
def test_verification_checks_all_that_a_peer_sends(scheme: Signing) -> None:
    _, public, signature = signed(scheme)
    for each in wrong_sizes(public):
        assert verdict(scheme, each, signature, MESSAGE) == status("BAD_ARGUMENT")
    for each in wrong_sizes(signature):
        assert verdict(scheme, public, each, MESSAGE) == status("BAD_ARGUMENT")
    too_large = public[:-3] + b"\xff" * 3
    assert verdict(scheme, too_large, signature, MESSAGE) == status("T1_OUT_OF_RANGE")
    unlucky = zeta_that_meets_a_zero(scheme.name)
    for changed in (
        (unlucky + public[len(unlucky) :], signature, MESSAGE),
        (flipped(public, 0), signature, MESSAGE),
        (public, flipped(signature, 0), MESSAGE),
        (public, flipped(signature, 40), MESSAGE),
        (public, signature, flipped(MESSAGE, len(MESSAGE) - 1)),
        (public, signature, MESSAGE + b"\0"),
    ):
        assert verdict(scheme, *changed) == status("HASH_DIFFERS")


@signing
def test_a_message_may_be_split_anywhere(build: Build, scheme: Signing) -> None:
    (private, public, signature), once, size = signed(scheme), scheme.once, len(MESSAGE)
    places = range(size + 1) if is_quick(build) else (0, BLOCK - 33, BLOCK - 32, BLOCK - 31, size)
    for cuts in (*([each] for each in places), range(size), [3, 3, 3, 250]):
        pieces = [MESSAGE[start:stop] for start, stop in pairwise([0, *cuts, size])]
        with scheme.driver.scope():
            expect(once.sign_begin(message := once.message(), private))
            assert not any(each.result for each in once.add(message, pieces))
            expect(scheme.driver.call("nccsign_message_add", message.at, 0, 0))
            assert outputs(once.sign_end(message)) == (signature,)
            expect(once.verify_begin(message, public))
            once.add(message, pieces)
            expect(once.verify_end(message, signature))


@signing
def test_a_message_that_is_not_open_takes_only_a_begin(scheme: Signing) -> None:
    (private, public, signature), once = signed(scheme), scheme.once

    def assert_closed() -> None:
        expect(once.add(message, [b"more"])[0], "BAD_ARGUMENT")
        expect(once.verify_end(message, signature), "BAD_ARGUMENT")
        refused(once.sign_end(message))

    def begin_both_ways() -> Iterator[bool]:
        for is_signing in (True, False):
            begin, key = (once.sign_begin, private) if is_signing else (once.verify_begin, public)
            expect(begin(message, key))
            once.add(message, [MESSAGE])
            yield is_signing

    message = once.message()
    assert_closed()
    for is_signing in begin_both_ways():
        expect(once.sign_end(message) if is_signing else once.verify_end(message, signature))
        assert_closed()
    for is_signing in begin_both_ways():  # With the other kind's end.
        refused(once.verify_end(message, signature) if is_signing else once.sign_end(message))
        assert_closed()
    for _ in begin_both_ways():
        refused(once.verify_begin(message, public[:-1]))
        assert_closed()
    once.sign_begin(message, private)
    refused(once.sign_end(message, b""), "RANDOM_FAILED")
    assert_closed()
