"""The library holds no division, whose time depends on its operands and which Valgrind allows."""

from __future__ import annotations

import re
import subprocess

import pytest

from checks import builds
from checks.builds import Build
from tools.cbuild import Target, compile_sources

# An instruction such as idivl, vdivps or udiv, or a call to a helper such as __umodti3.
DIVISION = re.compile(r":\t[a-z]?div\w*\s|\s__u?(div|mod|divmod)[a-z]i\d")
FUNCTION = re.compile(r"^[0-9a-f]+ <(.+)>:$", re.MULTILINE)


def dividing_functions(target: Target, sources: list[str]) -> set[str]:
    objdump = [f"{target.machine}-linux-gnu-objdump", "-d", "--reloc", "--no-show-raw-insn"]
    listing = subprocess.check_output([*objdump, *compile_sources(target, sources)], text=True)
    _, *parts = FUNCTION.split(listing)
    assert parts
    functions = zip(parts[::2], parts[1::2], strict=True)
    return {name for name, code in functions if DIVISION.search(code)}


@pytest.mark.parametrize("build", builds.ALL + builds.SMALL)
def test_the_library_never_divides(build: Build) -> None:
    """The one division that is found is planted."""
    assert dividing_functions(build.target, [*build.sources, builds.PLANTS]) == {"leak"}
