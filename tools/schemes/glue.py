"""The calls of csrc/python/, which draw random bytes for Python."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tools.driver.process import Argument, Driver, Reply
from tools.schemes.base import Exit, expect
from tools.schemes.one_shot import Script


@dataclass(frozen=True)
class Drawing:
    """A call whose source of random bytes stands between its other arguments."""

    driver: Driver
    function: str
    drawn: bytes  # What it asks for, in one request.
    before: Sequence[Argument]
    after: Sequence[Argument] = ()

    @property
    def name(self) -> str:
        return f"Python's {self.function}"

    def _call(self, stream: bytes) -> Reply:
        source, function = Script(self.driver, stream), f"nccsign_python_{self.function}"
        reply = self.driver.call(function, *self.before, *source.arguments, *self.after)
        assert source.requests() == [len(self.drawn)]
        return reply

    def succeed(self) -> Reply:
        return self._call(self.drawn)

    def fail_half_way(self) -> Exit:
        reply = expect(self._call(self.drawn[: len(self.drawn) // 2]), "RANDOM_FAILED")
        return Exit(f"{self.name}, failing request 0", reply)
