"""A set's calls on bytes, in any emulator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from nccsign import PARAMETER_SETS, kem
from tools.m4_cost.machine import Source

SIGNATURES = tuple(PARAMETER_SETS)
KEMS = tuple(name for name in kem.PARAMETER_SETS if name.startswith("NTRU+"))
SETS = (*KEMS, *SIGNATURES)
SECRET_SIZE = 32
JUNK, FENCE = b"\xa5", b"\x5a" * 4


def identifier(set_name: str) -> str:
    return set_name.lower().replace("+", "plus").replace("ncc-", "").replace("-", "")


class Emulator(Protocol):
    symbols: dict[str, int]
    source: Source

    def put(self, data: bytes | int, at: int | None = None) -> int: ...
    def put_input(self, data: bytes) -> int: ...
    def get(self, at: int, size: int) -> bytes: ...
    def free_buffers(self) -> None: ...
    def call(self, symbol: str, *words: int) -> int: ...


class Reply(NamedTuple):
    status: int
    outputs: list[bytes]

    @property
    def results(self) -> list[bytes]:
        assert self.status == 0, f"the status is {self.status}"
        return self.outputs


class Calls:
    """NIST's functions, as nist.c wraps them, and any one-shot call."""

    def __init__(self, emulator: Emulator, set_name: str) -> None:
        self.emulator, self.name = emulator, set_name
        sizes = PARAMETER_SETS.get(set_name) or kem.PARAMETER_SETS[set_name]
        self.key_sizes = sizes.public_key_size, sizes.private_key_size
        self.sent_size = (  # Of a signature or a ciphertext.
            PARAMETER_SETS[set_name].signature_size
            if set_name in SIGNATURES
            else kem.PARAMETER_SETS[set_name].ciphertext_size
        )

    def symbol(self, operation: str) -> str:
        return f"nccsign_{identifier(self.name)}_{operation}"

    def run(self, symbol: str, sizes: Sequence[int], *inputs: bytes | int) -> Reply:
        """The function takes outputs of these sizes first. It may write to nothing else."""
        emulator = self.emulator
        emulator.free_buffers()
        outputs = [emulator.put(FENCE + JUNK * size + FENCE) for size in sizes]
        words = [each if isinstance(each, int) else emulator.put_input(each) for each in inputs]
        status = emulator.call(symbol, *(at + len(FENCE) for at in outputs), *words)
        for each, at in zip(inputs, words, strict=True):
            assert isinstance(each, int) or emulator.get(at, len(each)) == each, "an input changed"
        fenced = [emulator.get(at, size + 8) for at, size in zip(outputs, sizes, strict=True)]
        assert all(each[:4] == each[-4:] == FENCE for each in fenced), "a write went astray"
        return Reply(status, [each[4:-4] for each in fenced])

    def keygen(self, source: Source) -> Reply:
        """The public key, then the private."""
        self.emulator.source = source
        return self.run("nist_keygen", self.key_sizes)

    def encapsulate(self, public_key: bytes, source: Source) -> Reply:
        """The ciphertext, then the secret."""
        self.emulator.source = source
        return self.run("nist_encapsulate", (self.sent_size, SECRET_SIZE), public_key)

    def decapsulate(self, private_key: bytes, ciphertext: bytes) -> Reply:
        return self.run("nist_decapsulate", [SECRET_SIZE], ciphertext, private_key)

    def sign(self, private_key: bytes, message: bytes, source: Source | None = None) -> Reply:
        """NIST's signing is deterministic, so one with a source takes the one-shot call."""
        inputs = message, len(message), private_key
        if source is None:
            return self.run("nist_sign", [self.sent_size], *inputs)
        self.emulator.source = source
        return self.run(self.symbol("sign"), [self.sent_size], *inputs, self.random, 0)

    def verify(self, public_key: bytes, message: bytes, signature: bytes) -> Reply:
        inputs = signature, len(signature), message, len(message), public_key
        return self.run("nist_verify", (), *inputs)

    @property
    def random(self) -> int:
        """An nccsign_random that draws on the emulator's source."""
        return self.emulator.symbols["from_randombytes"]
