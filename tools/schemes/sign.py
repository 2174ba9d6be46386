"""NCC-Sign, through csrc/nccsign.h."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256, shake_256
from typing import ClassVar

from nccsign import PARAMETER_SETS, PrivateKey
from nccsign._measure import names
from nccsign._measure.workload import HEDGE, key_per_message, workload
from tools.driver.process import Argument, Buffer, Driver, Reply
from tools.schemes import pem
from tools.schemes.base import (
    ANY_BYTES,
    Exit,
    Scheme,
    Source,
    Weighted,
    expect,
    replaced,
    seed,
    status,
    vectors,
)
from tools.schemes.glue import Drawing
from tools.schemes.one_shot import OneShotSigning, Script
from tools.schemes.sign_inputs import (
    ATTEMPTS,
    MU,
    SEED_SIZE,
    ZETA,
    attempts,
    mu_of,
    seed_for_attempts,
    sound_key,
    with_k,
    with_tr,
    zeta_that_meets_a_zero,
)

DEGREES = {"NCC-Sign-1": 1152, "NCC-Sign-3": 1536, "NCC-Sign-5p": 2048, "NCC-Sign-5": 2304}
PUBLIC_FIELDS_SIZE = 64  # zeta and tr
# More messages than lanes, with their attempts.
BATCH = {bytes(size): 1 + i % 2 for i, size in enumerate((0, 50, 300, 140, 32, 1, 72, 200, 8))}
LEAST_Q, GAMMA1, GAMMA2 = 8380417, 1 << 18, 130944  # The least of any set.
MOST_LANES = 8
SAMPLED_RUNS = 8  # For the steps whose samplers vary by a few percent.


def mean(replies: Iterable[Reply]) -> Weighted:
    runs = list(replies)
    return ((1 / len(runs), reply) for reply in runs)


class Signing(Scheme):
    library, prefix, folder = "sign", "nccsign_", "sign"
    sets = tuple(PARAMETER_SETS)
    operations = (*names.SIGNING, *names.BATCHES)
    one_shots = ("raw+keygen", "raw+sign", "raw+verify")
    kernels = ("ntt", "intt", "pointwise")
    hashing_exits = ("generate", "load", "load KEY_WEAK", "sign", "hedged sign", "sign_many")
    hashing_one_shots = ("keypair", "sign", "hedged sign", "sign_end")
    spare_stack = 1024
    has_small_stack_order = True
    once: OneShotSigning
    timed_kernels: ClassVar = {
        "ntt": (0, 0, LEAST_Q - 1),
        "intt": (0, LEAST_Q - 1),
        "pointwise": (0, 15 * LEAST_Q, LEAST_Q - 1),
        "times_a": (0, 0, ANY_BYTES, LEAST_Q - 1),
        "add_secret_product": (GAMMA1, GAMMA1, 0, ANY_BYTES),
        "add_t0_product": (0, GAMMA2 - 1, 0, ANY_BYTES),
        "power2round": (0, 0, 2 * LEAST_Q, 1),
        "decompose": (0, 0, 2 * LEAST_Q),
        "make_hints": (0, 0, 2 * GAMMA2 - 1, 1),
        "reaches": (GAMMA1, GAMMA1 + GAMMA1 // 2048),  # Both verdicts are common.
    }

    def __init__(self, driver: Driver, name: str) -> None:
        super().__init__(driver, name)
        self.index, sizes = self.sets.index(name), PARAMETER_SETS[name]
        self.private_key_size, self.public_key_size = sizes.private_key_size, sizes.public_key_size
        self.signature_size, self.once = sizes.signature_size, OneShotSigning(driver, name)
        if not self.loads_keys:
            return
        self.private, self.public = (
            driver.blank(driver.ask("nccsign_key_memory", self.index, status(kind)))
            for kind in ("PRIVATE", "PUBLIC")
        )
        self.scratch = driver.blank(driver.ask("nccsign_batch_memory"))

    @staticmethod
    def damaged_keys(set_name: str, sound: bytes) -> dict[str, bytes]:
        s_size = DEGREES[set_name] * 3 // 8
        s2, t0 = 3 * SEED_SIZE + s_size, 3 * SEED_SIZE + 2 * s_size

        def added(key: bytes, offset: int, amount: int) -> bytes:
            value = int.from_bytes(key, "little") + (amount << 8 * offset)
            return value.to_bytes(len(key), "little")

        # Fields count downwards. Lowering s2[0] to -2 lowers t0[0] as much, and leaves t1 alone.
        drop = 3 - sound[s2] % 8
        return {
            "KEY_WEAK": added(added(sound, s2, drop), t0, drop),
            "KEY_INCONSISTENT": added(sound, t0, 1),
            "SECRET_OUT_OF_RANGE": added(sound, s2, 4),
        }

    def key_streams(self, secret: int) -> list[bytes]:
        clean = ZETA + seed(secret)
        return [zeta_that_meets_a_zero(self.name) + clean, clean]

    def stuck_source(self, secret: int) -> Script:
        return Script(self.driver, zeta_that_meets_a_zero(self.name), is_stuck=True)

    def generate(self, zeta: bytes, xi: bytes) -> Reply:
        return self.call("generate", self.private, self.index, *map(self.driver.secret, (zeta, xi)))

    def load_private(self, encoded: bytes, allow_weak: bool = False) -> Reply:
        data = self.driver.secret(encoded)
        return self.call("load_private", self.private, self.index, data, allow_weak)

    def sign(self, message: bytes, rnd: bytes = b"", function: str = "sign") -> Reply:
        signature, inputs = self.driver.blank(self.signature_size), self.driver.public(message)
        return self.call(function, self.private.at, signature, inputs, self.driver.secret(rnd))

    def verify(self, signature: bytes, message: bytes) -> Reply:
        return self.call("verify", self.public.at, *map(self.driver.public, (signature, message)))

    def _pointers(self, buffers: Sequence[Buffer]) -> tuple[int, int]:
        """An array of their addresses, and one of their sizes."""
        addresses, sizes = (each.at for each in buffers), (each.size for each in buffers)
        return self.driver.words(*addresses).at, self.driver.words(*sizes).at

    def sign_many(self, messages: Sequence[bytes], rnd: bytes = b"") -> Reply:
        signatures = self.driver.blank(len(messages) * self.signature_size)
        inputs = len(messages), *self._pointers(list(map(self.driver.public, messages)))
        hedges = self.driver.secret(rnd)
        return self.call("sign_many", self.private.at, signatures, *inputs, hedges, self.scratch)

    def verify_many(self, items: Sequence[tuple[bytes | None, bytes, bytes]]) -> Reply:
        """Each is a raw key, or None for the key in hand; a signature; and a message."""
        driver, loaded = self.driver, Buffer(self.driver, self.public.at, 0)
        keys, signatures, messages = zip(*items, strict=True)
        return self.call(
            "verify_many",
            driver.blank(4 * len(items)).at,
            len(items),
            *self._pointers([driver.public(key) if key else loaded for key in keys]),
            driver.public(b"".join(signatures)).at,
            driver.words(*map(len, signatures)).at,
            *self._pointers(list(map(driver.public, messages))),
            self.scratch,
        )

    def loaded_exits(self, secret: int) -> Iterator[Exit]:
        sound, first = sound_key(self.name, secret), sound_key(self.name, 0)
        weak = self.damaged_keys(self.name, sound)["KEY_WEAK"]
        secret_bytes = self.private_key_size - PUBLIC_FIELDS_SIZE

        def signing(name: str, function: str, message: bytes, rnd: bytes = b"") -> Exit:
            reply = self.sign(message, rnd, function)
            assert reply.result == ATTEMPTS
            return Exit(name, reply, hashes_message=function == "sign")

        yield Exit("generate", expect(self.generate(ZETA, seed(secret))))
        yield from self.uses_of_a_key(secret_bytes)
        rnd = seed_for_attempts(secret, lambda rnd: attempts(sound, "sign_mu", MU, rnd))
        yield signing("hedged sign", "sign_mu", MU, rnd)

        yield from self.draws("generate_from", self.generate_from, self.key_streams(secret)[0])
        unlucky = zeta_that_meets_a_zero(self.name)
        reply = expect(self.generate(unlucky, seed(secret)), "ZETA_MEETS_ZERO")
        yield Exit("generate with a zero", reply, wiped=[self.private])
        yield from self.refusals(sound)
        yield Exit("load", expect(self.load_private(sound)))

        k = seed_for_attempts(secret, lambda k: attempts(with_k(weak, k), "sign_mu", MU))
        yield Exit("load with allow_weak", expect(self.load_private(with_k(weak, k), True)))
        yield Exit("export loaded", self.export_private(), secret_output=secret_bytes)
        yield signing("sign with a weak key", "sign_mu", MU)

        # Only K differs: another key would leave another mu, which is public and is not wiped.
        k = seed_for_attempts(secret, lambda k: attempts(with_k(first, k), "sign", b"message"))
        expect(self.load_private(with_k(first, k)))
        signed = signing("sign", "sign", b"message")
        yield signed
        self.derive_public()
        reply = expect(self.verify(signed.reply.output, b"message"))
        yield Exit("verify", reply, handles_secret=False)
        yield from self._batch_exits(secret, with_k(first, k))
        yield from self._glue_exits(secret, with_k(first, k))
        yield from pem.exits(self.driver, secret)

    def _batch_exits(self, secret: int, loaded: bytes) -> Iterator[Exit]:
        hedges = b"".join(
            seed_for_attempts(secret, partial(attempts, loaded, "sign", message), wanted)
            for message, wanted in BATCH.items()
        )
        self.scratch.write(bytes(self.scratch.size))
        signed = self.sign_many(list(BATCH), hedges)
        assert signed.result == sum(BATCH.values())
        yield Exit("sign_many", signed, hashes_message=True, scratch=self.scratch.read())

        stream, raw = io.BytesIO(signed.output), self.export_public().output
        keys = zip([None, raw, None], BATCH, strict=False)
        items = [(key, stream.read(self.signature_size), message) for key, message in keys]
        bad = [(raw[1:], b"", b""), (None, stream.read(self.signature_size), b"other")]
        verified = self.verify_many([*items, *bad])
        assert verified.result == len(bad)
        yield Exit("verify_many", verified, handles_secret=False)

    def _glue_exits(self, secret: int, loaded: bytes) -> Iterator[Exit]:
        """Each signs the empty message, in one attempt."""
        driver = self.driver
        rnd = seed_for_attempts(secret, partial(attempts, loaded, "sign", b""), 1)
        expected = PrivateKey.from_bytes(loaded).sign(b"", randbytes=lambda _: rnd)
        message, mu = map(driver.public, (b"", mu_of(loaded[2 * SEED_SIZE :][:SEED_SIZE], b"")))
        inputs: dict[str, Sequence[Argument]] = {
            "sign": [message],
            "sign_mu": [mu],
            "sign_many": [1, *self._pointers([message])],
        }
        self.scratch.write(bytes(self.scratch.size))
        for function, arguments in inputs.items():
            scratch = [self.scratch] * (function == "sign_many")
            before = self.private.at, driver.blank(self.signature_size), *arguments
            call = Drawing(driver, function, rnd, before, scratch)
            yield call.fail_half_way()
            reply = call.succeed()
            assert (reply.result, reply.output) == (1, expected)
            left = b"".join(each.read() for each in scratch)
            yield Exit(call.name, reply, hashes_message=function != "sign_mu", scratch=left)

    def one_shot_exits(self, secret: int) -> Iterator[Exit]:
        yield from self.keypair_exits(secret, self.private_key_size - PUBLIC_FIELDS_SIZE)
        # These calls trust tr. The same for both secrets gives the same mu, which is not wiped.
        sound, tr = sound_key(self.name, secret), bytes(SEED_SIZE)
        mu = mu_of(tr, b"message")
        k = seed_for_attempts(secret, lambda k: attempts(with_k(sound, k), "sign_mu", mu))
        rnd = seed_for_attempts(secret, partial(attempts, with_k(sound, k), "sign_mu", mu))
        key = with_tr(with_k(sound, k), tr)
        yield Exit("sign", expect(self.once.sign(key, b"message")), hashes_message=True)
        for end in self.draws("hedged sign", partial(self.once.sign, key, b"message"), rnd):
            yield replace(end, hashes_message=True)
        damaged = self.damaged_keys(self.name, key)["SECRET_OUT_OF_RANGE"]
        reply = expect(self.once.sign(damaged, b"message"), "SECRET_OUT_OF_RANGE")
        yield Exit("sign with a damaged key", reply, hashes_message=True)

        begun = expect(self.once.sign_begin(message := self.once.message(), key))
        yield Exit("sign_begin", begun, handles_secret=False, may_declassify=len(tr))
        yield Exit("message_add", self.once.add(message, [b"message"])[0], handles_secret=False)
        yield Exit("sign_end", expect(self.once.sign_end(message, rnd)), hashes_message=True)

        signer = PrivateKey.from_bytes(sound)
        public, signature = signer.public_key().to_bytes(), signer.sign(b"", deterministic=True)
        yield Exit("verify", expect(self.once.verify(public, signature, b"")), False)
        yield Exit("verify_begin", expect(self.once.verify_begin(message, public)), False)
        yield Exit("verify_end", expect(self.once.verify_end(message, signature)), False)

    def load_garbled(self, encoded: bytes) -> None:
        """So garbled, past its header, that every attempt is rejected."""
        expect(self.load_private(encoded))
        memory = self.private.read()
        garbled = bytes(byte ^ i * i >> 5 & 255 for i, byte in enumerate(memory[256:]))
        self.private.write(replaced(memory, 256, garbled))

    def give_up(self, secret: int) -> Iterator[Exit]:
        yield from self.stuck_exits(secret, "ZETA_MEETS_ZERO")
        if not self.loads_keys:
            return
        self.load_garbled(sound_key(self.name, secret))
        reply = expect(self.sign(MU, function="sign_mu"), "TOO_MANY_ATTEMPTS")
        assert len(set(reply.output)) == 1, "no signature is written"
        yield Exit("sign gives up", reply)
        self.load_garbled(with_k(sound_key(self.name, 0), seed(secret)))  # For the same mu.
        self.scratch.write(bytes(self.scratch.size))
        reply = expect(self.sign_many([b""] * MOST_LANES), "TOO_MANY_ATTEMPTS")
        yield Exit("sign_many gives up", reply, scratch=self.scratch.read())

    def extremes(self, secret: int) -> Iterator[Exit]:
        """Each signature takes one attempt. As in `exits`, the secrets' keys differ only in K."""
        loaded = with_k(sound_key(self.name, 0), seed(secret))
        expect(self.load_private(loaded))
        rnd = seed_for_attempts(secret, partial(attempts, loaded, "sign", b""), 1)
        yield Exit("sign in one attempt", self.sign(b"", rnd))
        for count in (0, 1, status("MAX_BATCH")):
            self.scratch.write(bytes(self.scratch.size))
            with self.driver.scope():
                reply = self.sign_many([b""] * count, rnd * count)
            assert reply.result == count
            yield Exit(f"sign_many of {count}", reply, scratch=self.scratch.read())
        yield from pem.extremes(self.driver, secret)

    def steps(self) -> Mapping[str, Callable[[], Weighted]]:
        work = workload(self.name)
        signed = list(zip(work.signatures, work.messages, strict=True))

        def keygen() -> Weighted:
            pairs = signed[:SAMPLED_RUNS]
            yield from mean(expect(self.generate(zeta, xi[:SEED_SIZE])) for xi, zeta in pairs)
            yield 1, self.free_private()

        def sign() -> Weighted:
            self.load_private(work.private_key)
            replies = [self.sign(message, HEDGE) for message in work.messages]
            assert tuple(reply.output for reply in replies) == work.signatures
            return mean(replies)

        def verify() -> Weighted:
            self.load_public(work.public_key)
            return mean(expect(self.verify(*each)) for each in signed[:SAMPLED_RUNS])

        def sign_many() -> Weighted:
            self.load_private(work.private_key)
            reply = self.sign_many(work.messages, HEDGE * len(signed))
            assert reply.output == b"".join(work.signatures)
            yield 1 / len(signed), reply

        def verify_many() -> Weighted:
            self.load_public(work.public_key)
            yield 1 / len(signed), expect(self.verify_many([(None, *each) for each in signed]))

        def verify_raw() -> Weighted:
            items = key_per_message(self.name)
            yield 1 / len(items), expect(self.verify_many(items))

        def raw_keygen() -> Weighted:
            pairs = signed[:SAMPLED_RUNS]
            return mean(expect(self.once.keypair(zeta + xi[:SEED_SIZE])) for xi, zeta in pairs)

        def raw_sign() -> Weighted:
            replies = [self.once.sign(work.private_key, each, HEDGE) for each in work.messages]
            assert tuple(reply.output for reply in replies) == work.signatures
            return mean(replies)

        def raw_verify() -> Weighted:
            return mean(
                expect(self.once.verify(work.public_key, *x)) for x in signed[:SAMPLED_RUNS]
            )

        return {
            "raw+keygen": raw_keygen,
            "raw+sign": raw_sign,
            "raw+verify": raw_verify,
            "sign_many": sign_many,
            "verify_many": verify_many,
            "load+verify_many": verify_raw,
            "keygen": keygen,
            "sign": sign,
            "verify": verify,
            "load+sign": partial(self.private_loading_step, work.private_key),
            "load+verify": partial(self.public_loading_step, work.public_key),
        }

    def check_record(self, drbg: Callable[[bytes], Source], inputs: Source, number: int) -> None:
        record, message = inputs(48), inputs(33 * (number + 1))
        key = PrivateKey.generate(self.name, randbytes=drbg(record))
        source = drbg(record)
        stream = b"".join(source(SEED_SIZE) for _ in range(8))
        expect(self.generate_from(Script(self.driver, stream)))
        self.compare_and_reload(key.to_bytes(), key.public_key().to_bytes())
        signature = self.sign(message).output
        assert signature == key.sign(message, deterministic=True)
        expect(self.verify(signature, message))

    def check_vectors(self) -> None:
        edge = vectors(self.name)
        stream = shake_256(edge["key"]["seed"] + self.name.encode()).digest(8 * SEED_SIZE)
        for case in [*edge["keygen"], {**edge["key"], "random": stream}]:
            expect(self.generate_from(Script(self.driver, case["random"])))
            self.check_digests(case)
        self.derive_public()
        for case in edge["sign"]:
            signature = self.sign(case["message"], case.get("rnd", b"")).output
            assert sha256(signature).digest() == case["sig_sha256"], case["why"]
            expect(self.verify(signature, case["message"]))
        for case in edge["verify"]:
            assert (self.verify(case["sig"], case["message"]).result == 0) == case["valid"]
        for case in edge["kpqclean"]:
            expect(self.load_private(case["sk"], allow_weak=True))
            assert self.encodings() == (case["sk"], case["pk"])
            assert self.sign(case["message"]).output == case["sig"]
        for byte in (b"\x00", b"\x6d", b"\xff"):
            assert self.load_private(byte * self.private_key_size, allow_weak=True).result < 0
        expect(self.load_public(b"\xff" * self.public_key_size), "T1_OUT_OF_RANGE")
