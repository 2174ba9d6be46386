"""A set's calls in csrc/one_shot.h. Each reply's buffers are its outputs, with the secret first."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import nccsign
from nccsign import kem
from tools.driver.process import Argument, Buffer, Driver, Reply

SECRET_SIZE = 32
MESSAGE_SIZE = 224  # struct nccsign_message
RECORDED = 16  # As in script.c.


def set_id(set_name: str) -> str:
    return re.sub(r"^ncc|\W", "", set_name.lower().replace("+", "plus"))


class Script:
    """A source of random bytes in the driver, which fails when they run out."""

    def __init__(self, driver: Driver, stream: bytes, is_stuck: bool = False) -> None:
        self._driver, data = driver, driver.secret(stream)
        self._state = driver.words(data.at, data.size, is_stuck, 0, *[0] * RECORDED)
        self.arguments = driver.symbols["scripted_random"], self._state.at

    def requests(self) -> list[int]:
        """The sizes of the first few."""
        _, _, _, count, *sizes = self._driver.words_at(self._state.at, self._state.size // 8)
        return sizes[:count]


Random = Script | bytes | None  # None is a NULL callback.


class OneShot:
    def __init__(self, driver: Driver, set_name: str) -> None:
        self.driver, self.prefix = driver, f"nccsign_{set_id(set_name)}_"
        sizes = nccsign.PARAMETER_SETS.get(set_name) or kem.PARAMETER_SETS[set_name]
        self.private_key_size, self.public_key_size = sizes.private_key_size, sizes.public_key_size

    def call(self, function: str, outputs: Sequence[Buffer], *arguments: Argument) -> Reply:
        reply = self.driver.call(self.prefix + function, *arguments)
        return replace(reply, buffers=list(outputs))

    def source(self, random: Random) -> tuple[int, int]:
        if isinstance(random, bytes):
            random = Script(self.driver, random)
        return random.arguments if random else (0, 0)

    def keypair(self, random: Random) -> Reply:
        private, public = map(self.driver.blank, (self.private_key_size, self.public_key_size))
        return self.call("keypair", [private, public], public.at, private.at, *self.source(random))


class OneShotSigning(OneShot):
    def __init__(self, driver: Driver, set_name: str) -> None:
        super().__init__(driver, set_name)
        self.signature_size = nccsign.PARAMETER_SETS[set_name].signature_size

    def sign(self, private_key: bytes, message: bytes, random: Random = None) -> Reply:
        out, key = self.driver.blank(self.signature_size), self.driver.secret(private_key)
        inputs = self.driver.public(message), key.at, *self.source(random)
        return self.call("sign", [out], out.at, *inputs)

    def verify(self, public_key: bytes, signature: bytes, message: bytes) -> Reply:
        return self.call("verify", [], *map(self.driver.public, (signature, message, public_key)))

    def message(self) -> Buffer:
        return self.driver.aligned(MESSAGE_SIZE)

    def sign_begin(self, message: Buffer, private_key: bytes) -> Reply:
        return self.call("sign_begin", [], message.at, self.driver.secret(private_key).at)

    def verify_begin(self, message: Buffer, public_key: bytes) -> Reply:
        return self.call("verify_begin", [], message.at, self.driver.public(public_key))

    def add(self, message: Buffer, pieces: Iterable[bytes]) -> list[Reply]:
        buffers = map(self.driver.public, pieces)
        return [self.driver.call("nccsign_message_add", message.at, each) for each in buffers]

    def sign_end(self, message: Buffer, random: Random = None) -> Reply:
        out = self.driver.blank(self.signature_size)
        return self.call("sign_end", [out], message.at, out.at, *self.source(random))

    def verify_end(self, message: Buffer, signature: bytes) -> Reply:
        return self.call("verify_end", [], message.at, self.driver.public(signature))


class OneShotKem(OneShot):
    def __init__(self, driver: Driver, set_name: str) -> None:
        super().__init__(driver, set_name)
        self.ciphertext_size = kem.PARAMETER_SETS[set_name].ciphertext_size

    def encapsulate(self, public_key: bytes, random: Random) -> Reply:
        secret, ciphertext = map(self.driver.blank, (SECRET_SIZE, self.ciphertext_size))
        inputs = self.driver.public(public_key), *self.source(random)
        return self.call("encapsulate", [secret, ciphertext], secret.at, ciphertext.at, *inputs)

    def decapsulate(self, private_key: bytes, ciphertext: bytes) -> Reply:
        secret, key = self.driver.blank(SECRET_SIZE), self.driver.secret(private_key)
        return self.call("decapsulate", [secret], secret.at, self.driver.public(ciphertext), key.at)
