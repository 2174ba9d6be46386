"""Where a signature or a raw key goes, and where it must not."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from nccsign._cli import storage
from nccsign._cli.contents import seems_a_key
from nccsign._cli.inputs import read_start
from nccsign._cli.report import STDIN, STDOUT, Failure, blame
from nccsign._cli.storage import NewFile
from nccsign._cli.streams import descriptor_of, require_open
from nccsign._pem import MAX_SIZE

Writer = Callable[[bytes], object]


def _identity(name: str, dash: int) -> tuple[int, int] | None:
    """The device and inode of a regular file."""
    with suppress(OSError):
        status = os.stat(dash if name == "-" else name)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def shown(name: str) -> str:
    return "standard output" if name == "-" else name


def require_open_output(name: str) -> None:
    if (descriptor := descriptor_of(name, STDOUT)) is not None:
        require_open(descriptor, shown(name))


def is_stream(name: str) -> bool:
    # Whoever opened a descriptor is waiting for the bytes in it, not in a new file of its name.
    if descriptor_of(name, STDOUT) is not None:
        return True
    return os.path.exists(name) and not os.path.isfile(name)


@contextmanager
def stream(name: str, content: str) -> Iterator[Writer]:
    with open(STDOUT if name == "-" else name, "ab", closefd=name != "-") as file:
        if file.isatty():
            raise OSError(f"{content} is binary, and is not written to a terminal")
        yield file.write


def _replace(file: NewFile) -> None:
    for failure in storage.store_each([file]).values():
        raise failure


def _file(name: str) -> Writer:
    target = os.path.realpath(name) if os.path.islink(name) else name
    exists, store = storage.existing(target), _replace
    try:
        storage.check_directory(target)
    except OSError as error:
        # A container may mount one writable file in a directory that is not.
        locked = error.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
        if not (locked and exists and os.access(target, os.W_OK)):
            raise
        store = storage.write_in_place
    return lambda signature: store(NewFile(target, signature))


class Destinations:
    """Checks a signature's destination before its file is read, which may take long."""

    def __init__(self, inputs: Iterable[str]) -> None:
        self._inputs = {_identity(name, STDIN) for name in inputs}
        self._writable_folders: set[str] = set()

    def is_an_input(self, name: str) -> bool:
        return _identity(name, STDOUT) in self._inputs - {None}

    def _spare_what_is_there(self, name: str) -> None:
        if not (identity := _identity(name, STDOUT)):
            return
        if identity in self._inputs:
            cause = "the signature would overwrite one of this command's inputs"
        elif name != "-" and seems_a_key(read_start(name, MAX_SIZE)):
            cause = "this seems to be a key, which a signature never overwrites"
        else:
            return
        raise Failure(f"{shown(name)}: {cause}")

    def check_beside(self, name: str) -> None:
        """For FILE.sig. A link that someone left there is replaced, not followed."""
        with blame(name):
            if storage.existing(name):
                self._spare_what_is_there(name)
            if (folder := os.path.dirname(name)) not in self._writable_folders:
                storage.check_directory(name)
                self._writable_folders.add(folder)

    @contextmanager
    def named(self, name: str) -> Iterator[Writer]:
        """For -o: the function that writes the signature."""
        with blame(shown(name)):
            self._spare_what_is_there(name)
            sink = stream(name, "a signature") if is_stream(name) else nullcontext(_file(name))
            with sink as write:
                yield write
