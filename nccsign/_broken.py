"""Ending the command in an installation that is broken. This imports nothing of the package."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from typing import NoReturn

_ERROR = 2  # Python's own status for an exception is 1, which means a bad signature.


def tell(line: str) -> None:
    with suppress(OSError):
        os.write(2, f"nccsign: {line}\n".encode(errors="backslashreplace"))


def exit_broken(error: Exception) -> NoReturn:
    tell(f"the installation is broken: {' '.join(str(error).split())}")
    raise SystemExit(_ERROR)


def exit_if_running(error: Exception) -> None:
    """For a failed `import nccsign`, which comes before `main`: if this is the command, end it."""
    if sys.argv[:1] == ["-m"]:  # Python has yet to put the module's path there.
        running = sys.orig_argv[-len(sys.argv)].rpartition("m")[2] == "nccsign"
    else:
        running = any(os.path.realpath(name).endswith("/nccsign") for name in sys.argv[:1])
    if running:
        exit_broken(error)
