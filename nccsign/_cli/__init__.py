"""The `nccsign` command. This file must load even where the rest of the package is broken."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

_ERROR = 2  # Python's own status for an exception is 1, which means a bad signature.


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt as interrupt:
        _tell(str(interrupt) or "interrupted")
        return _die_by(signal.SIGINT)


def _run(words: Sequence[str]) -> int:
    try:
        from nccsign._cli import arguments, report
    except Exception as error:
        _exit_broken(error)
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


def _tell(line: str) -> None:
    with suppress(OSError):
        os.write(2, f"nccsign: {line}\n".encode(errors="backslashreplace"))


def _exit_broken(error: Exception) -> NoReturn:
    _tell(f"the installation is broken: {' '.join(str(error).split())}")
    raise SystemExit(_ERROR)


def exit_if_running(error: Exception) -> None:
    """For a failed `import nccsign`, which comes before `main`: if this is the command, end it."""
    if sys.argv[:1] == ["-m"]:  # Python has yet to put the module's path there.
        running = sys.orig_argv[-len(sys.argv)].rpartition("m")[2] == "nccsign"
    else:
        running = any(os.path.realpath(name).endswith("/nccsign") for name in sys.argv[:1])
    if running:
        _exit_broken(error)
