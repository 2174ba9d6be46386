"""What the KEMs share, through csrc/kem.h. Each family adds the inputs that reach its exits."""

from __future__ import annotations

import io
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from hashlib import shake_256
from itertools import islice
from typing import Any, ClassVar

from nccsign import kem
from nccsign._backends import find_backend
from nccsign._measure import names
from tools.driver.process import JUNK, Driver, Reply
from tools.schemes.base import Exit, Scheme, Source, Weighted, expect, flipped, seed, vectors
from tools.schemes.glue import Drawing
from tools.schemes.one_shot import SECRET_SIZE, OneShotKem, Script

STREAM_SIZE = 1 << 14  # More than key generation reads, with a few retries.


class Kem(Scheme):
    library, prefix = "kem", "nccsign_kem_"
    operations = names.KEM
    one_shots = ("raw+keygen", "raw+encapsulate", "raw+decapsulate")
    hashing_exits = ("encapsulate", "decapsulate", "decapsulate a bad ciphertext")
    hashing_one_shots = hashing_exits
    once: OneShotKem

    rejection = "OK"  # The status for a bad ciphertext.
    verdict_size = 0  # The secret bytes that decapsulation declassifies.
    mean_retries: ClassVar[Mapping[str, float]] = {}  # In key generation, by set.

    def clean_stream(self, secret: int) -> bytes:
        """Random bytes from which key generation needs no retry."""
        return seed(secret, STREAM_SIZE)

    def retrying_streams(self, secret: int) -> list[bytes]:
        """One for each kind of retry, which are equally likely. Each retries once."""
        return []

    @abstractmethod
    def stuck_draw(self, size: int, secret: int) -> bytes:
        """A source that gives this for ever yields no key."""

    def bad_ciphertexts(self, valid: bytes) -> dict[str, bytes]:
        return {"a bad ciphertext": flipped(valid, 0)}

    @abstractmethod
    def edge_keys(self) -> Iterator[tuple[bytes, bool]]:
        """The private keys of the edge cases, and whether each loads."""

    def __init__(self, driver: Driver, name: str) -> None:
        super().__init__(driver, name)
        self.index, self.once = list(kem.PARAMETER_SETS).index(name), OneShotKem(driver, name)
        sizes = find_backend("ref", "kem").lib.nccsign_kem_set(self.index)
        self.public_key_size, self.private_key_size = sizes.public_key_size, sizes.private_key_size
        self.ciphertext_size = sizes.ciphertext_size
        self.random_size = sizes.encapsulation_random_size
        # A private key may hold what follows from the public key, and a hash of that.
        self.secret_bytes = self.private_key_size - self.public_key_size - 32
        if self.loads_keys:
            label, *_, public, private, scratch = driver.words_at(
                driver.ask("nccsign_kem_set", self.index), 8
            )
            assert driver.string_at(label) == name
            self.public, self.private, self.scratch = map(driver.blank, (public, private, scratch))

    def key_streams(self, secret: int) -> list[bytes]:
        return [*self.retrying_streams(secret), self.clean_stream(secret)]

    def stuck_source(self, secret: int) -> Script:
        return Script(self.driver, self.stuck_draw(STREAM_SIZE, secret), is_stuck=True)

    def sound_key(self, secret: int) -> kem.PrivateKey:
        """From the installed library, since a driver may be a thousand times slower."""
        return kem.PrivateKey.generate(
            self.name, randbytes=io.BytesIO(self.clean_stream(secret)).read
        )

    @cached_property
    def edge(self) -> Any:
        return vectors(self.name)

    def generation(self, source: Source) -> Iterator[Reply]:
        """Each call, the last of which has the status."""
        yield (reply := self.call("begin", self.private, self.index))
        while reply.result > 0:
            with self.driver.scope():
                random = self.driver.secret(source(reply.result))
                yield (reply := self.call("generate", self.private, random, self.scratch))

    def generate(self, stream: bytes) -> list[Reply]:
        replies = list(self.generation(io.BytesIO(stream).read))
        expect(replies[-1])
        return replies

    def load_private(self, encoded: bytes) -> Reply:
        data = self.driver.secret(encoded)
        return self.call("load_private", self.private, self.index, data, self.scratch)

    def encapsulate(self, random: bytes) -> Reply:
        outputs = map(self.driver.blank, (SECRET_SIZE, self.ciphertext_size))
        return expect(
            self.call("encapsulate", self.public.at, *outputs, self.driver.secret(random))
        )

    def decapsulate(self, ciphertext: bytes) -> Reply:
        secret = self.driver.blank(SECRET_SIZE)
        return self.call("decapsulate", self.private.at, secret, self.driver.public(ciphertext))

    def loaded_exits(self, secret: int) -> Iterator[Exit]:
        self.scratch.write(bytes(self.scratch.size))
        for end in self.draws("generate_from", self.generate_from, self.clean_stream(secret)):
            yield replace(end, wiped=[*end.wiped, self.scratch])
        for number, stream in enumerate(self.key_streams(secret)):
            for draw, reply in enumerate(self.generation(io.BytesIO(stream).read)):
                yield Exit(f"generate {number}, draw {draw}", reply, draw > 0, wiped=[self.scratch])
            expect(reply)
        yield from self.uses_of_a_key(self.secret_bytes)

        sent = self.encapsulate(seed(2 + secret, self.random_size))
        yield Exit("encapsulate", sent, True, SECRET_SIZE, may_declassify=self.ciphertext_size)
        sound, ciphertext = self.export_private().output, sent.buffers[1].read()
        result = self.driver.blank(SECRET_SIZE + self.ciphertext_size)
        call = Drawing(self.driver, "encapsulate", sent.buffers[2].read(), [self.public.at, result])
        yield call.fail_half_way()
        reply = expect(call.succeed())
        assert reply.output == sent.output + ciphertext
        yield Exit(call.name, reply, True, SECRET_SIZE, may_declassify=self.ciphertext_size)
        yield from self.refusals(sound)
        yield Exit("load", expect(self.load_private(sound)), wiped=[self.scratch])
        yield Exit("export loaded", self.export_private(), secret_output=self.secret_bytes)

        yield from self._decapsulations(self.decapsulate, sent.output, ciphertext)

    def _decapsulations(
        self, decapsulate: Callable[[bytes], Reply], sent: bytes, ciphertext: bytes
    ) -> Iterator[Exit]:
        reply = expect(decapsulate(ciphertext))
        assert reply.output == sent
        yield Exit("decapsulate", reply, True, SECRET_SIZE, may_declassify=self.verdict_size)
        for name, bad in self.bad_ciphertexts(ciphertext).items():
            reply = expect(decapsulate(bad), self.rejection)
            assert reply.output not in (sent, bytes([JUNK]) * SECRET_SIZE)
            kept, wiped = (0, reply.buffers[:1]) if reply.result else (SECRET_SIZE, [])
            yield Exit(f"decapsulate {name}", reply, True, kept, wiped, self.verdict_size)

    def one_shot_exits(self, secret: int) -> Iterator[Exit]:
        yield from self.keypair_exits(secret, self.secret_bytes)
        # The public key is the same for both secrets, since it may stay on the stack.
        encapsulate = partial(self.once.encapsulate, self.sound_key(0).public_key().to_bytes())
        coins = seed(2 + secret, self.random_size)
        for end in self.draws("encapsulate", encapsulate, coins, SECRET_SIZE):
            yield replace(end, may_declassify=self.ciphertext_size)
        key = self.sound_key(secret)
        sent = key.public_key().encapsulate(randbytes=io.BytesIO(coins).read)
        yield from self._decapsulations(partial(self.once.decapsulate, key.to_bytes()), *sent)

    def give_up(self, secret: int) -> Iterator[Exit]:
        yield from self.stuck_exits(secret, "KEM_SOURCE_STUCK")
        if self.loads_keys:
            self.scratch.write(bytes(self.scratch.size))
            *_, last = islice(self.generation(lambda size: self.stuck_draw(size, secret)), 1000)
            reply = expect(last, "KEM_SOURCE_STUCK")
            yield Exit("generate gives up", reply, wiped=[self.private, self.scratch])

    def steps(self) -> Mapping[str, Callable[[], Weighted]]:
        key, random = self.sound_key(0), seed(2, self.random_size)
        private_key, public_key = key.to_bytes(), key.public_key().to_bytes()
        secret, ciphertext = key.public_key().encapsulate(randbytes=io.BytesIO(random).read)

        def mean_generation(generate: Callable[[bytes], list[Reply]]) -> Weighted:
            """A run with no retry, and the mean number of retries times the cost of one."""
            retries = self.mean_retries.get(self.name, 0)
            retrying = self.retrying_streams(0) if retries else []
            for stream in retrying:
                yield from ((retries / len(retrying), x) for x in generate(stream))
            yield from ((1 - retries, x) for x in generate(self.clean_stream(0)))

        def giving_the_secret(call: Callable[[bytes, bytes], Reply], *inputs: bytes) -> Weighted:
            yield 1, (reply := call(*inputs))
            assert reply.output == secret

        def keygen() -> Weighted:
            yield from mean_generation(self.generate)
            for call in (self.export_private, self.export_public, self.free_private):
                yield 1, call()

        def encapsulate() -> Weighted:
            self.load_public(public_key)
            yield 1, (reply := self.encapsulate(random))
            assert reply.output == secret

        def decapsulate() -> Weighted:
            self.load_private(private_key)
            yield 1, (reply := self.decapsulate(ciphertext))
            assert reply.output == secret

        return {
            "keygen": keygen,
            "encapsulate": encapsulate,
            "decapsulate": decapsulate,
            "load+encapsulate": partial(self.public_loading_step, public_key),
            "load+decapsulate": partial(self.private_loading_step, private_key),
            "raw+keygen": partial(mean_generation, lambda x: [expect(self.once.keypair(x))]),
            "raw+encapsulate": partial(
                giving_the_secret, self.once.encapsulate, public_key, random
            ),
            "raw+decapsulate": partial(
                giving_the_secret, self.once.decapsulate, private_key, ciphertext
            ),
        }

    def check_record(self, drbg: Callable[[bytes], Source], inputs: Source, number: int) -> None:
        record = inputs(48)
        ours, theirs = drbg(record), drbg(record)
        key = kem.PrivateKey.generate(self.name, randbytes=theirs)
        expect(list(self.generation(ours))[-1])
        self.compare_and_reload(key.to_bytes(), key.public_key().to_bytes())
        secret, ciphertext, _ = (x.read() for x in self.encapsulate(ours(self.random_size)).buffers)
        assert (secret, ciphertext) == key.public_key().encapsulate(randbytes=theirs)
        assert self.decapsulate(ciphertext).output == secret

    def edge_key(self) -> bytes:
        """The private key of the cases that bring none."""
        if "sk" in self.edge["key"]:
            return bytes(self.edge["key"]["sk"])
        self.generate(shake_256(self.edge["key"]["seed"] + self.name.encode()).digest(STREAM_SIZE))
        return self.export_private().output

    def check_vectors(self) -> None:
        generated = []
        for case in self.edge["keygen"]:
            self.generate(case["random"])
            self.check_digests(case)
            generated.append(self.export_private().output)
        for encoded, loads in self.edge_keys():
            assert (self.load_private(encoded).result == 0) == loads

        expect(self.load_private(usual := self.edge_key()))
        public_key = self.export_public().output
        for case in self.edge["encapsulate"]:
            refused = self.load_public(case.get("pk", public_key)).result
            assert case["ss"] == (None if refused else self.encapsulate(case["random"]).output)
        in_hand = usual
        for case in self.edge["decapsulate"]:
            if (wanted := generated[case["keygen"]] if "keygen" in case else usual) != in_hand:
                expect(self.load_private(in_hand := wanted))
            reply = self.decapsulate(case["ct"])
            assert case["ss"] == (None if reply.result else reply.output), case["why"]
