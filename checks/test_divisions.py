"""The library holds no division, whose time depends on its operands and which Valgrind allows."""

from __future__ import annotations

import re

import pytest

import build_ffi
from checks import builds
from tools.cbuild import Target, compile_sources

# An instruction such as idivl, vdivps or udiv, or a call to a helper such as __umodti3.
DIVISION = re.compile(r":\t[a-z]?div\w*\s|\s__u?(div|mod|divmod)[a-z]i\d")
FUNCTION = re.compile(r"^[0-9a-f]+ <(.+)>:$", re.MULTILINE)


def dividing_functions(target: Target, sources: list[str]) -> set[str]:
    _, *parts = FUNCTION.split(
        builds.disassembly(target.machine, *compile_sources(target, sources))
    )
    assert parts
    functions = zip(parts[::2], parts[1::2], strict=True)
    return {name for name, code in functions if DIVISION.search(code)}


@pytest.mark.parametrize("target", builds.ALL)
def test_the_library_never_divides(target: Target) -> None:
    assert not dividing_functions(target, build_ffi.sources(target.backend))


@pytest.mark.parametrize("target", [each for each in builds.ALL if each.backend == "ref"])
def test_a_planted_division_is_found(target: Target) -> None:
    assert dividing_functions(target, [builds.PLANTS]) == {"__wrap_keccak_permute"}
