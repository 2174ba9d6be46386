"""Who may read a private key's file."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from typing import NamedTuple

_ACL = "system.posix_acl_access"


class Access(NamedTuple):
    mode: int
    owner: tuple[int, int] | None = None  # The user and the group, if not a new file's.
    acl: bytes | None = None  # With one, the mode's bits for the group limit all of its entries.


OWNER_ONLY = Access(0o600)


def kept(name: str, *, with_group: bool) -> Access:
    """That of the file `name`, with none for others."""
    status, acl = os.stat(name), None
    mode = status.st_mode & (stat.S_IRWXU | (stat.S_IRWXG if with_group else 0))
    if sys.platform == "linux" and mode & stat.S_IRWXG:
        with suppress(OSError):  # It has none.
            acl = os.getxattr(name, _ACL)
    return Access(mode, (status.st_uid, status.st_gid), acl)


def grant(descriptor: int, access: Access) -> None:
    """For a new file that only its owner may open."""
    if access.owner:
        user, group = access.owner
        with suppress(OSError):  # What counts is the result.
            os.fchown(descriptor, user, group)
        found = os.fstat(descriptor)
        if found.st_uid != user or (found.st_gid != group and access.mode & stat.S_IRWXG):
            raise OSError(f"its owner and group, {user}:{group}, cannot be kept: run this as root")
        if sys.platform == "linux":
            with suppress(OSError):  # One from the directory, which the old file may have lacked.
                os.removexattr(descriptor, _ACL)
            if access.acl:
                os.setxattr(descriptor, _ACL, access.acl)
    with suppress(OSError):  # Undoes the umask. FAT has no modes.
        os.fchmod(descriptor, access.mode)
