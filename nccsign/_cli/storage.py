"""Writing files so that a failure leaves no partial file, and loses no old one."""

from __future__ import annotations

import os
import signal
import stat
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from nccsign._cli.report import Failure, blame

_INTERRUPTS = (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM)


class NewFile(NamedTuple):
    name: str
    content: bytes
    secret: bool = False


def check_target(name: str, *, overwrite: bool) -> None:
    """Fail now, before a prompt or a long read, where `store` is bound to."""
    path = Path(name)
    with blame(name):
        with suppress(FileNotFoundError):
            mode = path.lstat().st_mode
            if not (stat.S_ISREG(mode) or stat.S_ISLNK(mode)):
                raise Failure(f"{name}: exists, and is not a regular file")
            if not overwrite:
                raise Failure(f"{name}: already exists; --force overwrites it")
        with _interrupts_held():
            tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def _interrupts_held() -> Iterator[list[int]]:
    """List the signals that come during the block, and deliver them after it."""
    held: list[int] = []
    handlers = {
        number: signal.signal(number, lambda caught, _: held.append(caught))
        for number in _INTERRUPTS
        if signal.getsignal(number) != signal.SIG_IGN
    }
    try:
        yield held
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for caught in held:
            signal.raise_signal(caught)


def _beside(name: str, suffix: str) -> Path:
    return Path(name).with_name(f".nccsign-{os.urandom(8).hex()}{suffix}")


def _write_draft(file: NewFile, cleanup: ExitStack) -> Path:
    draft, mode = _beside(file.name, ".new"), 0o600 if file.secret else 0o666
    with blame(file.name):
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        cleanup.callback(draft.unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as out:
            if file.secret:
                with suppress(OSError):  # Undoes the umask. FAT has no modes.
                    os.fchmod(descriptor, mode)
            out.write(file.content)
            out.flush()
            os.fsync(descriptor)
    return draft


def store(*files: NewFile, overwrite: bool) -> None:
    """Write all of `files` or none. The last is replaced in one step, which commits the rest.

    This uses no hard links, which some file systems lack.
    """
    with _interrupts_held() as interrupts, ExitStack() as cleanup, ExitStack() as undo:
        drafts = [_write_draft(file, cleanup) for file in files]
        set_aside = []
        for file, draft in zip(files, drafts, strict=True):
            path, last = Path(file.name), file is files[-1]
            if interrupts:
                raise KeyboardInterrupt
            with blame(file.name):
                if overwrite and not last and os.path.lexists(path):
                    set_aside.append(path.rename(_beside(file.name, ".old")))
                    undo.callback(set_aside[-1].replace, path)
                elif not (overwrite and last):
                    path.touch(0o600, exist_ok=False)  # Claims the name against any other writer.
                    undo.callback(path.unlink)
                draft.replace(path)
        undo.pop_all()
        for old in set_aside:
            old.unlink()
