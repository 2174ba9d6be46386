"""The four parameter sets."""

from __future__ import annotations

from collections import namedtuple
from collections.abc import Mapping
from types import MappingProxyType


class ParameterSet(
    namedtuple("ParameterSet", "name level public_key_size private_key_size signature_size")
):
    """A set's name, its NIST security category, and its sizes in bytes."""

    __module__ = "nccsign"
    __slots__ = ()
    name: str
    level: int
    public_key_size: int
    private_key_size: int
    signature_size: int


# In the order of the C library's enum nccsign_set.
SETS = (
    ParameterSet("NCC-Sign-1", 1, 1760, 2688, 2912),
    ParameterSet("NCC-Sign-3", 3, 2336, 3552, 3872),
    ParameterSet("NCC-Sign-5p", 5, 3104, 4448, 5152),
    ParameterSet("NCC-Sign-5", 5, 3200, 5568, 6080),
)
PARAMETER_SETS: Mapping[str, ParameterSet] = MappingProxyType({each.name: each for each in SETS})
DEFAULT_SET = "NCC-Sign-3"
SETS_BY_KEY_SIZE = {
    "public": {each.public_key_size: each for each in SETS},
    "private": {each.private_key_size: each for each in SETS},
}

_BY_LOWER_NAME = {each.name.lower(): each for each in SETS}


def find_set(wanted: str | ParameterSet) -> ParameterSet:
    if isinstance(wanted, str):
        if found := _BY_LOWER_NAME.get(wanted.lower()):
            return found
    elif not isinstance(wanted, ParameterSet):
        kind = type(wanted).__name__
        raise TypeError(f"parameter_set must be a name or a ParameterSet, not {kind}")
    elif wanted in SETS:
        return PARAMETER_SETS[wanted.name]
    raise ValueError(f"unknown parameter set {wanted!r}; choose from {', '.join(PARAMETER_SETS)}")
