"""Signals and failures that come while files change, or before the user has been told."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nccsign._cli.report import Failure, complain, printable

_SIGNALS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)
_written: list[str] = []


@contextmanager
def _handled(numbers: list[signal.Signals], handler: Callable[[int], object]) -> Iterator[None]:
    usual = {each: signal.signal(each, lambda caught, _: handler(caught)) for each in numbers}
    try:
        yield
    finally:
        for number, restored in usual.items():
            signal.signal(number, restored)


@contextmanager
def held() -> Iterator[list[int]]:
    """List the signals that come during the block, and deliver them after it."""
    caught: list[int] = []
    heeded = [each for each in _SIGNALS if signal.getsignal(each) != signal.SIG_IGN]
    try:
        with _handled(heeded, caught.append):
            yield caught
    finally:
        for number in caught:
            signal.raise_signal(number)


def note_written(*names: str) -> None:
    """Call this while signals are still held."""
    _written.extend(names)


@contextmanager
def naming_what_is_written(content: str) -> Iterator[None]:
    """Whatever cuts the block short also names the files that hold `content` by then."""

    def line(cause: object) -> str:
        return f"{cause}; already written, with {content}: {', '.join(_written)}"

    def die(number: int) -> None:
        if _written:
            complain(line("interrupted"))
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
        raise SystemExit(128 + number)  # A container's first process cannot be killed so.

    _written.clear()
    try:
        with _handled([each for each in _SIGNALS if signal.getsignal(each) == signal.SIG_DFL], die):
            yield
    except KeyboardInterrupt:
        if _written:
            raise KeyboardInterrupt(printable(line("interrupted"))) from None
        raise
    except Exception as error:
        if _written:
            raise Failure(line(str(error) or type(error).__name__)) from None
        raise
