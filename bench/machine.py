"""What the benchmarks are running on."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path


def is_emulated() -> bool:
    """Whether QEMU's user mode or Rosetta is translating this process."""
    if sys.platform == "darwin":
        translated = subprocess.getoutput("/usr/sbin/sysctl -in sysctl.proc_translated")
        return translated == "1"
    # QEMU answers for the first link with its guest, and leaves the second to the kernel.
    return Path("/proc/self/exe").readlink() != Path("/proc/thread-self/exe").readlink()
