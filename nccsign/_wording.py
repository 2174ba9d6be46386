"""How a message speaks of an argument, which may be a secret in the wrong place."""

from __future__ import annotations

from collections.abc import Iterable

_TOO_SHORT_FOR_A_SECRET = 2
_LONGEST_NAME = 24
_MOST_DIGITS = 12  # As in ntruhps4096821-X25519.


def type_name(value: object) -> str:
    """With its module, since signing and the KEMs have classes of one name."""
    return f"{type(value).__module__}.{type(value).__name__}".removeprefix("builtins.")


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text)).lower()


def quoted_if_like(given: str, names: Iterable[str]) -> str:
    """A space and `given` in quotes, if its letters are those of one of `names`. Else nothing."""
    short = len(given) <= _LONGEST_NAME and sum(map(str.isdigit, given)) <= _MOST_DIGITS
    alike = short and _letters(given) in map(_letters, names)
    return f" {given!r}" if alike or len(given) <= _TOO_SHORT_FOR_A_SECRET else ""
