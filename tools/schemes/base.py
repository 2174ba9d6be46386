"""What a scheme's description holds, and the calls that both C interfaces share."""

from __future__ import annotations

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from hashlib import sha256, shake_256
from itertools import accumulate, count
from typing import Any, ClassVar, NamedTuple

from nccsign._backends import find_backend
from tools.cbuild import ROOT
from tools.driver.build import library_sources
from tools.driver.process import Argument, Buffer, Driver, Reply
from tools.schemes.one_shot import OneShot, Script, set_id

PROBE_BUFFERS = 6
ANY_BYTES = -1
ONE_SHOT = "one-shot "  # It starts the names of those calls' exits.
Source = Callable[[int], bytes]
Weighted = Iterator[tuple[float, Reply]]  # Calls whose weighted sum is a mean cost.


def status(name: str) -> int:
    return int(getattr(find_backend("ref").lib, f"NCCSIGN_{name}"))


def expect(reply: Reply, name: str = "OK") -> Reply:
    assert reply.result == status(name), f"the status is {reply.result}, not {name}"
    return reply


def seed(index: int, size: int = 32) -> bytes:
    return shake_256(index.to_bytes(4, "little")).digest(size)


def replaced(data: bytes, offset: int, part: bytes) -> bytes:
    return data[:offset] + part + data[offset:][len(part) :]


def flipped(data: bytes, offset: int) -> bytes:
    return replaced(data, offset, bytes([data[offset] ^ 1]))


@cache
def vectors(set_name: str) -> Any:
    """The set's edge cases, with their bytes decoded."""

    def decode(name: str, value: Any) -> Any:
        if name == "random" and isinstance(value, list):  # Patterns, each repeated to a size.
            return b"".join((bytes.fromhex(pattern) * size)[:size] for pattern, size in value)
        if not isinstance(value, str) or name in ("name", "why", "fault"):
            return value
        data = bytes.fromhex(value)
        return zlib.decompress(data) if name.endswith("_z") else data

    return json.loads(
        (ROOT / "tests" / "vectors" / f"{set_name}.json").read_bytes(),
        object_hook=lambda case: {k.removesuffix("_z"): decode(k, v) for k, v in case.items()},
    )


@dataclass(frozen=True)
class Exit:
    """One way in which a call ends, with what must then be so."""

    name: str
    reply: Reply
    handles_secret: bool = True
    secret_output: int = 0  # At least so many bytes of its first buffer are secret.
    wiped: Sequence[Buffer] = ()
    may_declassify: int | None = None  # At most so many bytes; None for any number.
    hashes_message: bool = False  # It does so first, before it touches a secret.
    scratch: bytes = b""  # What it left there, if that may be public values and not only zeros.


class Kernel(NamedTuple):
    function: int
    sizes: tuple[int, ...]


class Scheme(ABC):
    """One parameter set in a driver, with memory for one private and one public key."""

    library: ClassVar[str]
    prefix: ClassVar[str]  # Of its C functions.
    folder: ClassVar[str]  # In csrc/schemes/.
    sets: ClassVar[tuple[str, ...]]
    operations: ClassVar[tuple[str, ...]]  # Each is one of `steps`, or several joined by "+".
    one_shots: ClassVar[tuple[str, ...]]  # More of `steps`, which Python does not offer.
    kernels: ClassVar[tuple[str, ...]] = ()  # Those whose cost is reported.
    hashing_exits: ClassVar[tuple[str, ...]]  # These hash a secret, so a fault there shows.
    hashing_one_shots: ClassVar[tuple[str, ...]]  # The same, among `one_shot_exits`.
    has_small_stack_order: ClassVar[bool] = False  # In csrc/schemes/FOLDER/small/.
    spare_stack: ClassVar[int] = 512  # The bytes that each wipe leaves for other compilers.
    # Exits whose public work goes deeper than their wipe, which another exit must then measure.
    deeper_in_public: ClassVar[tuple[str, ...]] = ()
    # For dudect, each kernel's number, and the bound on each buffer's 32-bit words or ANY_BYTES.
    timed_kernels: ClassVar[Mapping[str, tuple[int, ...]]] = {}

    once: OneShot
    index: int
    private: Buffer
    public: Buffer
    scratch: Buffer
    private_key_size: int
    public_key_size: int

    def __init__(self, driver: Driver, name: str) -> None:
        self.driver, self.name = driver, name
        # A build for a small stack has only the one-shot calls.
        self.loads_keys = f"{self.prefix}export" in driver.symbols

    @classmethod
    def sources(cls, backend: str, set_name: str) -> list[str]:
        return library_sources(backend, cls.library, cls.folder, set_id(set_name))

    def exits(self, secret: int) -> Iterator[Exit]:
        """Every call, by every exit. Secrets 0 and 1 take the same exits, at the same addresses."""
        if self.loads_keys:
            yield from self.loaded_exits(secret)
        for end in self.one_shot_exits(secret):
            yield replace(end, name=ONE_SHOT + end.name)

    @property
    def every_hashing_exit(self) -> list[str]:
        loaded = self.hashing_exits if self.loads_keys else ()
        return [*loaded, *(ONE_SHOT + name for name in self.hashing_one_shots)]

    @abstractmethod
    def loaded_exits(self, secret: int) -> Iterator[Exit]: ...

    @abstractmethod
    def one_shot_exits(self, secret: int) -> Iterator[Exit]: ...

    @abstractmethod
    def key_streams(self, secret: int) -> list[bytes]:
        """Random bytes for key generation: some for each kind of retry, and then some for none."""

    @abstractmethod
    def stuck_source(self, secret: int) -> Script:
        """One that yields no key."""

    @abstractmethod
    def give_up(self, secret: int) -> Iterator[Exit]:
        """The exit after too many retries, which is slow to reach."""

    def extremes(self, secret: int) -> Iterator[Exit]:
        """The smallest and largest of each count, where `exits` and `give_up` do not reach them."""
        return iter(())

    @abstractmethod
    def steps(self) -> Mapping[str, Callable[[], Weighted]]:
        """The typical work of which the operations consist."""

    @abstractmethod
    def check_vectors(self) -> None:
        """Runs the set's edge cases, and asserts their answers."""

    @abstractmethod
    def check_record(self, drbg: Callable[[bytes], Source], inputs: Source, number: int) -> None:
        """Makes the next of NIST's known answers from `inputs`, as the installed library does."""

    @staticmethod
    @abstractmethod
    def damaged_keys(set_name: str, sound: bytes) -> dict[str, bytes]:
        """By the status of loading them."""

    @abstractmethod
    def load_private(self, encoded: bytes) -> Reply: ...

    def call(self, function: str, *arguments: Argument) -> Reply:
        return self.driver.call(self.prefix + function, *arguments)

    def load_public(self, encoded: bytes) -> Reply:
        return self.call("load_public", self.public, self.index, self.driver.public(encoded))

    def derive_public(self) -> Reply:
        return expect(self.call("derive_public", self.public, self.private.at))

    def export_private(self) -> Reply:
        encoded = self.driver.blank(self.private_key_size)
        return expect(self.call("export", self.private.at, encoded))

    def export_public(self) -> Reply:
        """The public key of the private key in hand."""
        encoded = self.driver.blank(self.public_key_size)
        return expect(self.call("export_public", self.private.at, encoded))

    def free_private(self) -> Reply:
        """Python wipes a private key's memory when it frees the key."""
        return self.driver.call("nccsign_wipe", self.private)

    def encodings(self) -> tuple[bytes, bytes]:
        return self.export_private().output, self.export_public().output

    def check_digests(self, case: Mapping[str, bytes]) -> None:
        digests = [sha256(each).digest() for each in self.encodings()]
        assert digests == [case["sk_sha256"], case["pk_sha256"]]

    def compare_and_reload(self, private_key: bytes, public_key: bytes) -> None:
        assert self.encodings() == (private_key, public_key)
        expect(self.load_private(private_key))
        expect(self.load_public(public_key))

    def private_loading_step(self, encoded: bytes) -> Weighted:
        yield 1, expect(self.load_private(encoded))
        yield 1, self.free_private()

    def public_loading_step(self, encoded: bytes) -> Weighted:
        yield 1, expect(self.load_public(encoded))

    def uses_of_a_key(self, secret_bytes: int) -> Iterator[Exit]:
        yield Exit("export", self.export_private(), secret_output=secret_bytes)
        yield Exit("export_public", exported := self.export_public(), handles_secret=False)
        yield Exit("load_public", expect(self.load_public(exported.output)), handles_secret=False)
        yield Exit("derive_public", self.derive_public(), handles_secret=False)

    def generate_from(self, source: Script) -> Reply:
        scratch = [self.scratch] * (self.library == "kem")
        return self.call("generate_from", self.private, self.index, *source.arguments, *scratch)

    def draws(
        self, name: str, call: Callable[[Script], Reply], stream: bytes, secret_output: int = 0
    ) -> Iterator[Exit]:
        """A call that succeeds, and then fails half way through each of its requests in turn."""
        reply = expect(call(source := Script(self.driver, stream)))
        yield Exit(name, reply, secret_output=secret_output)
        sizes = source.requests()
        for number, (end, size) in enumerate(zip(accumulate(sizes), sizes, strict=True)):
            reply = expect(call(Script(self.driver, stream[: end - size // 2])), "RANDOM_FAILED")
            yield Exit(f"{name}, failing request {number}", reply, wiped=reply.buffers)

    def keypair_exits(self, secret: int, secret_bytes: int) -> Iterator[Exit]:
        *retrying, clean = self.key_streams(secret)
        for number, stream in enumerate(retrying):
            yield Exit(f"keypair with retry {number}", expect(self.once.keypair(stream)))
        yield from self.draws("keypair", self.once.keypair, clean, secret_bytes)

    def stuck_exits(self, secret: int, verdict: str) -> Iterator[Exit]:
        reply = expect(self.once.keypair(self.stuck_source(secret)), verdict)
        yield Exit(f"{ONE_SHOT}keypair gives up", reply, wiped=reply.buffers)
        if self.loads_keys:
            reply = expect(self.generate_from(self.stuck_source(secret)), verdict)
            yield Exit("generate_from gives up", reply, wiped=[self.private])

    def refusals(self, sound: bytes) -> Iterator[Exit]:
        """Loading each key, by its status, over what an older key left."""
        damaged = self.damaged_keys(self.name, sound)
        for verdict, encoded in {**damaged, "BAD_ARGUMENT": sound[:-1]}.items():
            self.private.write(b"\xff" * self.private.size)
            reply = expect(self.load_private(encoded), verdict)
            yield Exit(f"load {verdict}", reply, verdict in damaged, wiped=[self.private])

    @cached_property
    def probe(self) -> dict[str, Kernel]:
        kernels = {}
        for index in count():
            if not (entry := self.driver.ask("nccsign_probe_kernel", self.index, index)):
                break
            name, *sizes, function = self.driver.words_at(entry, PROBE_BUFFERS + 2)
            kernels[self.driver.string_at(name)] = Kernel(function, tuple(filter(None, sizes)))
        return kernels

    def run_kernel(self, name: str, buffers: Sequence[Buffer], number: int = 0) -> Reply:
        pointers = self.driver.words(*(each.at for each in buffers))
        return self.driver.call(self.probe[name].function, pointers.at, number)

    def kernel_step(self, name: str) -> Weighted:
        """Zeros are within every kernel's bounds, and no time depends on a coefficient."""
        zeros = [self.driver.public(bytes(size)) for size in self.probe[name].sizes]
        yield 1, self.run_kernel(name, zeros)
