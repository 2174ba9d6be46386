"""The `nccsign` command. This file must load even where the rest of the package is broken."""

from __future__ import annotations

import signal
import sys
from collections.abc import Sequence

from nccsign._broken import exit_broken, tell


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt as interrupt:
        tell(str(interrupt) or "interrupted")
        return _die_by(signal.SIGINT)


def _run(words: Sequence[str]) -> int:
    try:
        from nccsign._cli import arguments, report
    except Exception as error:
        exit_broken(error)
    try:
        options = arguments.parse(words)
        status: int = options.run(options)
        return status
    except report.Failure as failure:
        report.complain(str(failure))
        return failure.status
    except Exception as error:
        report.complain(str(error) or type(error).__name__)
        return report.ERROR


def _die_by(number: int) -> int:
    """A shell stops its loop only for a child that the signal killed."""
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    return 128 + number  # A container's first process cannot be killed so.
