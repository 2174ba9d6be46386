"""Writing files so that a failure leaves no partial file, and loses no old one."""

from __future__ import annotations

import errno
import fcntl
import os
import stat
from binascii import crc32
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

from nccsign._cli import access, interrupts, syncing
from nccsign._cli.report import Failure, blame

# Syncing a file system also waits for other programs' data, so it pays only for many files.
_MANY_FILES = 16


class NewFile(NamedTuple):
    name: str
    content: bytes
    private: access.Access | None = None  # Other files follow the umask.


def _beside(name: str, suffix: str) -> str:
    return os.path.join(os.path.dirname(name), f".nccsign-{os.urandom(8).hex()}{suffix}")


def _remove(name: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(name)


def _create(name: str, mode: int) -> int:
    return os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)


def _write_start(descriptor: int, content: bytes) -> None:
    done = 0
    while done < len(content):
        done += os.pwrite(descriptor, content[done:], done)


def existing(name: str) -> os.stat_result | None:
    """The status of the file or link that writing `name` would replace."""
    try:
        status = os.lstat(name)
    except FileNotFoundError:
        return None
    if not (stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode)):
        raise OSError("exists, and is not a regular file")
    return status


def check_directory(name: str, private: access.Access | None = None) -> None:
    """Fail now, before a prompt or a long read, if no such file can be made beside `name`."""
    with interrupts.held():
        os.unlink(_write_draft(NewFile(name, b"", private), sync=lambda _: None)[0])


def check_target(name: str, *, overwrite: bool, private: access.Access | None = None) -> None:
    with blame(name):
        if existing(name) and not overwrite:
            raise Failure(f"{name}: already exists; --force overwrites it")
        check_directory(name, private)


def _write_draft(file: NewFile, sync: Callable[[int], None]) -> tuple[str, int]:
    """The name of a temporary file with the content, and its device."""
    draft = _beside(file.name, ".new")
    descriptor = _create(draft, 0o600 if file.private else 0o666)
    try:
        try:
            if file.private:
                access.grant(descriptor, file.private)
            _write_start(descriptor, file.content)
            sync(descriptor)
            return draft, os.fstat(descriptor).st_dev
        finally:
            os.close(descriptor)
    except BaseException:
        _remove(draft)
        raise


@contextmanager
def _locked(name: str) -> Iterator[None]:
    """Keep other runs from writing the key `name`. The system frees a dead run's lock."""
    folder, last = os.path.split(name)
    lock = os.path.join(folder, f".nccsign-{crc32(os.fsencode(last.casefold())):08x}.lock")
    with ExitStack() as cleanup:
        with blame(name):
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
            cleanup.callback(os.close, descriptor)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # The last holder may have removed the file since we opened it.
                ours = os.path.samestat(os.fstat(descriptor), os.lstat(lock))
            except (BlockingIOError, FileNotFoundError):
                ours = False
        if not ours:
            raise Failure(f"{name}: another nccsign is writing this key")
        cleanup.callback(_remove, lock)
        yield


def _not_synced(name: str) -> str:
    return f"{name}: written, but it may not survive a power cut"


def store_key(*files: NewFile, overwrite: bool, check: Callable[[], None] = lambda: None) -> None:
    """Write all of `files` or none. The last is replaced in one step, which commits the rest.

    `check` runs under the lock. This uses no hard links, which some file systems lack.
    """
    key = files[-1].name
    with interrupts.held() as caught, _locked(key), ExitStack() as cleanup:
        check()
        drafts, set_aside = [], []
        for file in files:
            with blame(file.name):
                drafts.append(_write_draft(file, syncing.sync_file)[0])
            cleanup.callback(_remove, drafts[-1])
        with ExitStack() as undo:
            for file, draft in zip(files, drafts, strict=True):
                name, last = file.name, file is files[-1]
                if caught:
                    raise KeyboardInterrupt
                with blame(name):
                    if overwrite and not last and os.path.lexists(name):
                        os.replace(name, old := _beside(name, ".old"))
                        set_aside.append(old)
                        undo.callback(os.replace, old, name)
                    elif not (overwrite and last):
                        os.close(_create(name, 0o600))  # Claims the name against any other writer.
                        undo.callback(os.unlink, name)
                    os.replace(draft, name)
            undo.pop_all()
        interrupts.note_written(*(file.name for file in files))
        for old in set_aside:
            os.unlink(old)
        with blame(_not_synced(key)):
            syncing.sync_name(key)


def write_in_place(file: NewFile) -> None:
    """For a file that cannot be replaced, such as a mount point. An error restores it."""
    with interrupts.held(), ExitStack() as cleanup, ExitStack() as undo:
        descriptor = os.open(file.name, os.O_RDWR | os.O_NOFOLLOW)
        cleanup.callback(os.close, descriptor)
        old, size = os.pread(descriptor, len(file.content), 0), os.fstat(descriptor).st_size
        undo.callback(_write_start, descriptor, old)
        undo.callback(os.ftruncate, descriptor, size)
        _write_start(descriptor, file.content)
        syncing.sync_file(descriptor)  # A full disk may show only now.
        undo.pop_all()
        interrupts.note_written(file.name)
        os.ftruncate(descriptor, len(file.content))
        syncing.sync_file(descriptor)


def _install(draft: str, file: NewFile) -> None:
    try:
        os.replace(draft, file.name)
    except OSError as error:
        _remove(draft)
        if error.errno != errno.EBUSY:
            raise
        write_in_place(file)
    else:
        interrupts.note_written(file.name)


def store_each(files: Sequence[NewFile]) -> dict[int, Failure]:
    """Replace each file in one step, and return the failures by index.

    No file is renamed before its content is on the disk, or a crash could leave it empty.
    """
    many = len(files) >= _MANY_FILES
    failures: dict[int, Failure] = {}
    drafts: dict[int, str] = {}
    volumes: dict[int, list[int]] = {}

    def sync(indices: list[int], call: Callable[[str], None], name: str, done: bool) -> None:
        try:
            call(name)
        except OSError as error:
            for index in indices:
                subject = _not_synced(files[index].name) if done else files[index].name
                failures[index] = Failure.of(subject, error)

    with interrupts.held() as caught:
        try:
            for index, file in enumerate(files):
                try:
                    drafts[index], device = _write_draft(
                        file, syncing.hand_over if many else syncing.sync_file
                    )
                    volumes.setdefault(device, []).append(index)
                except OSError as error:
                    failures[index] = Failure.of(file.name, error)
            for indices in volumes.values() if many else ():
                sync(indices, syncing.sync_volume, drafts[indices[0]], done=False)
            if caught:
                raise KeyboardInterrupt
            for index in sorted(drafts.keys() - failures.keys()):
                try:
                    _install(drafts.pop(index), files[index])
                except OSError as error:
                    failures[index] = Failure.of(files[index].name, error)
        finally:
            for draft in drafts.values():
                _remove(draft)
        folders: dict[str, list[int]] = {}
        for index in range(len(files)):
            if index not in failures:
                folders.setdefault(os.path.dirname(files[index].name), []).append(index)
        for indices in folders.values():
            sync(indices, syncing.sync_name, files[indices[0]].name, done=True)
    return failures
