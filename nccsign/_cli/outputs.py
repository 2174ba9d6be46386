"""Where a signature goes, and where it must not."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nccsign._cli.keyfiles import seems_a_key
from nccsign._cli.report import STDIN, STDOUT, Failure, blame
from nccsign._cli.storage import NewFile, check_target, store

Identities = set[tuple[int, int]]
Writer = Callable[[bytes], object]

# Whoever opened such a file is waiting for the bytes in it, not in a new file of its name.
_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def identities(files: Iterable[str | int], dash: int = STDIN) -> Identities:
    """The device and inode of each regular file among `files`."""
    found = set()
    for file in files:
        with suppress(OSError):
            status = os.stat(dash if file == "-" else file)  # noqa: PTH116
            if stat.S_ISREG(status.st_mode):
                found.add((status.st_dev, status.st_ino))
    return found


def _is_stream(name: str) -> bool:
    path = Path(name)
    return name == "-" or name.startswith(_OPEN_FILES) or (path.exists() and not path.is_file())


@contextmanager
def _stream(name: str) -> Iterator[Writer]:
    with open(STDOUT if name == "-" else name, "ab", closefd=name != "-") as stream:
        if stream.isatty():
            raise OSError("a signature is binary, and is not written to a terminal")
        yield stream.write


@contextmanager
def signature_output(name: str, inputs: Identities, *, named_by_user: bool) -> Iterator[Writer]:
    """Check the destination now, before a long read, and give the function that writes to it."""
    shown = "standard output" if name == "-" else name
    with blame(shown):
        if identities([name], dash=STDOUT) & inputs:
            raise Failure(f"{shown}: the signature would overwrite one of this command's inputs")
        if named_by_user and _is_stream(name):
            with _stream(name) as write:
                yield write
            return
        if Path(name).is_file() and seems_a_key(name):
            raise Failure(f"{name}: this seems to be a key, which a signature never overwrites")
        # A link that someone left at FILE.sig is replaced, not followed.
        target = os.path.realpath(name) if named_by_user and Path(name).is_symlink() else name
        check_target(target, overwrite=True)
    yield lambda signature: store(NewFile(target, signature), overwrite=True)
