"""Keeping a secret that was given as an argument, by mistake, out of every message."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from nccsign._cli.report import Failure, withhold

# The shortest private key has 935 bytes, and a shell drops some of a raw one's.
_KEY_LENGTH = 512
_OPTION = re.compile(r"--[a-z-]+=|-q*[kos]")
_PASSPHRASE_OPTION = re.compile(r"--?(new-)?pass", re.IGNORECASE)
_WITH_PASSPHRASE = re.compile(r"--?(new-)?pass\w*[=:\s]", re.IGNORECASE)
_HEXADECIMAL = re.compile(r"[0-9a-fA-Fx,:\\]+")
# A line of base64 or the like: long, and without a file name's extension.
_ENCODED_LINE = re.compile(r"(?!.*\.[a-zA-Z0-9]{1,8}\Z).{40,}", re.DOTALL)
# Stores name their files by a hash: in hexadecimal, or in base32 of one letter case.
_WITH_HASH = re.compile(r"[0-9a-z]{32}|[0-9A-Z]{32}")
_SHORTEST_PIECE = 8  # A shorter word would be found among our own.

_KEY_TEXT = (
    "the arguments seem to hold the text of a key, not the name of its file, and are not shown: "
    "pipe the key in, with -k -"
)
_PASSPHRASE_TEXT = (
    "an argument seems to hold a passphrase, and is not shown: "
    "type it when asked, or use --passphrase-file"
)


def _exists(word: str) -> bool:
    return os.path.lexists(word) or os.path.lexists(f"{word}.key")


def _unknown_part(word: str) -> str:
    """What is left of `word` after an option's name and after whatever exists on disk."""
    if option := _OPTION.match(word):
        word = word[option.end() :]
    if _exists(word):
        return ""
    known = 0
    while (slash := word.find("/", known)) >= 0 and os.path.lexists(word[: slash + 1]):
        known = slash + 1
    return word[known:]


def _seems_encoded(text: str) -> bool:
    return bool(
        not text.isprintable() or _HEXADECIMAL.fullmatch(text) or _ENCODED_LINE.fullmatch(text)
    )


def mentions_passphrase(words: Sequence[str]) -> bool:
    return "passphrase" in words or any(map(_PASSPHRASE_OPTION.match, words))


def _after_passphrase_options(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each word there that names nothing, and what to say in its place.

    `keygen --passphrase alice` names a new key, but it may as well be a slip.
    """
    for word, following in pairwise([*words, ""]):
        if _PASSPHRASE_OPTION.match(word):
            option, equals, value = word.partition("=")
            value = value if equals else following
            if value and not _exists(value):
                yield value, f"[what follows {option}, not shown: it may be a passphrase]"


def screen(words: Sequence[str]) -> None:
    """Refuse what is surely a secret, and have messages withhold what may be one."""
    unknown = {place: part for place, word in enumerate(words, 1) if (part := _unknown_part(word))}
    # Without quotes, a shell makes many short words of one key.
    encoded = list(filter(_seems_encoded, unknown.values()))
    unlike_names = [part for part in encoded if not _WITH_HASH.search(part)]
    if sum(map(len, unlike_names)) >= _KEY_LENGTH or any(
        len(part) >= _KEY_LENGTH or "-----" in part for part in unknown.values()
    ):
        raise Failure(_KEY_TEXT)
    if any(map(_WITH_PASSPHRASE.match, words)):
        raise Failure(_PASSPHRASE_TEXT)

    # Hashes cannot be told from the lines of a key in hexadecimal, of which the last may be short.
    pieces = set(encoded) if sum(map(len, encoded)) >= _KEY_LENGTH else ()
    may_be_key = {
        part: f"[argument {place}, not shown: it may be key text, which needs -k -]"
        for place, part in unknown.items()
        if part in pieces or _ENCODED_LINE.fullmatch(part)
    }
    withhold(
        anywhere={part: said for part, said in may_be_key.items() if len(part) >= _SHORTEST_PIECE},
        as_subject=may_be_key | dict(_after_passphrase_options(words)),
    )
