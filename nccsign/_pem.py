"""PEM armour around keys, as docs/formats.md defines it.

Only C looks at a body. Searching and checking happen in the text's outline, where every base64
digit has become an A, and so take the same course for every key.
"""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Collection
from typing import NamedTuple

from nccsign import _base64
from nccsign._buffers import byte_view
from nccsign._comments import comments
from nccsign._errors import InvalidKey
from nccsign._mixups import wrong_length
from nccsign._sets import ENCRYPTED, PRIVATE, PUBLIC, AnySet, Label, key_size
from nccsign._types import Buffer

MAX_SIZE = 1 << 20
_LINE_WIDTH = 64

# In an outline: what may be a BEGIN or END line. No key is short enough to pass for one.
_MARKER = re.compile(rb"(?=(-----(?:AAAAA|AAA) [ -~]{1,64}?-----))")
_ESCAPED_SPACE = re.compile(r"(?<!\\)\\+[nrt]")  # As in JSON and .env files, once or more.
_WIDE_DASHES = b"-\0"
_STRAY = re.compile(r"[^A=\s]")


class Block(NamedTuple):
    label: Label
    body: bytes
    span: slice = slice(0)  # From the first dash to the last.
    newline: bytes = b"\n"  # What follows the BEGIN line, indentation included.


class _Marker(NamedTuple):
    word: str
    label: str
    start: int
    end: int
    commented: bool = False


_NO_MARKER = _Marker("", "", 0, 0)


def _with_comments(markers: list[_Marker], prose: bytes) -> list[_Marker]:
    """An END line shares the fate of its BEGIN line, so one mark retires a whole key."""
    spans = [range(0), *comments(prose)]
    starts, marked, before = [span.start for span in spans], [], _NO_MARKER
    for marker in markers:
        if (before.word, marker.word, marker.label) == ("BEGIN", "END", before.label):
            commented = before.commented
        else:
            commented = marker.start in spans[bisect(starts, marker.start) - 1]
        marked.append(before := marker._replace(commented=commented))
    return marked


def wrap(label: Label, body: bytes, newline: bytes = b"\n") -> bytes:
    """A block, without a final newline."""
    digits = _base64.encode(body)
    lines = [digits[at : at + _LINE_WIDTH] for at in range(0, len(digits), _LINE_WIDTH)]
    begin, end = (f"-----{word} {label}-----".encode() for word in ("BEGIN", "END"))
    return newline.join([begin, *lines, end])


class _Text:
    """What may hold blocks. Text around them may be in any encoding."""

    def __init__(self, text: str | Buffer) -> None:
        source = text if isinstance(text, str) else byte_view(text, "text")
        size = len(source) if isinstance(source, str) else source.nbytes
        if size > MAX_SIZE:
            raise InvalidKey("too large for a key: over 1 MiB")
        if not size:
            raise InvalidKey("not a key: it is empty")
        # UTF-8 copies every ASCII character alike.
        data = source.encode("utf-8", "replace") if isinstance(source, str) else source.tobytes()
        if not _base64.is_armoured(data):  # The outline of a raw key would show most of it.
            raise InvalidKey("not a PEM key: it has no -----BEGIN line")
        self.data, self.outline = memoryview(data), _base64.outline(data)
        markers = []
        for found in _MARKER.finditer(self.outline):
            start, end = found.span(1)
            word, _, label = data[start + 5 : end - 5].decode().partition(" ")
            markers.append(_Marker(word, label, start, end))
        self.markers = _with_comments(markers, self._prose(markers))

    def _prose(self, markers: list[_Marker]) -> bytes:
        """The outline, with the real text where no body can be: some marks are base64 digits."""
        prose, before = bytearray(self.outline), _NO_MARKER
        for marker in markers:
            start = marker.start
            if before.word != "BEGIN" and marker.word == "BEGIN":
                start = before.end
            elif before.word != "BEGIN" or marker.word == "BEGIN":  # Half a block: only this line.
                breaks = (self.outline.rfind(each, before.end, start) for each in (b"\n", b"\r"))
                start = max(before.end, *breaks)
            prose[start : marker.end] = self.data[start : marker.end]
            before = marker
        for star in re.finditer(rb"\*", self.outline):  # The slashes of /* and */.
            around = slice(max(star.start() - 1, 0), star.end() + 1)
            prose[around] = self.data[around]
        return bytes(prose)

    def labels(self, word: str, *, commented: bool = False) -> list[str]:
        return [m.label for m in self.markers if m.word == word and m.commented == commented]

    def find(self, kinds: Collection[str], uses: Collection[str]) -> list[tuple[int, Label]]:
        """The index of each wanted BEGIN marker, and its label. There is at least one."""
        wanted = [
            (index, label)
            for index, marker in enumerate(self.markers)
            if marker.word == "BEGIN"
            and not marker.commented
            and (label := Label.parse(marker.label))
            and label.kind in kinds
            and label.use in uses
        ]
        if not wanted:
            raise InvalidKey(self._why_no_key(kinds, uses))
        return wanted

    def _why_no_key(self, kinds: Collection[str], uses: Collection[str]) -> str:
        needed, labels = " or ".join(kinds), self.labels("BEGIN")
        retired = filter(None, map(Label.parse, self.labels("BEGIN", commented=True)))
        if any(label.kind in kinds and label.use in uses for label in retired):
            return f"no {needed} key: its -----BEGIN line is commented out"
        ours = list(filter(None, map(Label.parse, labels)))
        if fitting := [label for label in ours if label.use in uses]:
            return f"this is a {fitting[0].kind} key, but a {needed} key is needed"
        if ours:
            return wrong_use(ours[0], uses)
        if any(map(Label.parse, self.labels("END"))):
            return "truncated key: its -----BEGIN line is missing or damaged"
        if not labels and self.labels("BEGIN", commented=True):
            return f"no {needed} key: all of its PEM blocks are commented out"
        if labels:
            scheme = "an NCC-Sign" if "signing" in uses else f"a known {next(iter(uses))}'s"
            return f"not {scheme} key: this PEM is labelled {labels[0]}"
        if _WIDE_DASHES in self.outline:
            return "the key is saved as UTF-16 or UTF-32: save it as UTF-8"
        return "truncated key: its -----BEGIN line is missing or incomplete"

    def block(self, index: int, label: Label) -> Block:
        begin = self.markers[index]
        later = (self.markers[at] for at in range(index + 1, len(self.markers)))
        end = next((each for each in later if each[:2] == ("END", begin.label)), None)
        if not end:
            raise InvalidKey(f"truncated key: the line -----END {label}----- is missing")
        layout = self.outline[begin.end : end.start].decode("utf-8", "replace")
        body = _base64.decode(self.data[begin.end : end.start], self._body_size(layout, begin))
        return Block(label, body, slice(begin.start, end.end), layout.partition("A")[0].encode())

    def _body_size(self, layout: str, begin: _Marker) -> int:
        layout = _ESCAPED_SPACE.sub(" ", layout)
        if stray := _STRAY.search(layout):
            line = self.outline.count(b"\n", 0, begin.end) + layout.count("\n", 0, stray.start())
            raise InvalidKey(f"damaged key: {stray[0]!a} on line {line + 1} is not base64")
        digits = "".join(layout.split())
        whole = digits.rstrip("=")
        if "=" in whole or len(whole) % 4 == 1 or len(digits) - len(whole) < -len(whole) % 4:
            raise InvalidKey("truncated or damaged key: its base64 is incomplete")
        return len(whole) * 3 // 4


def wrong_use(label: Label, uses: Collection[str] = ("signing",)) -> str:
    found = f"a {label.use} key ({label.kem_set or 'NCC-Sign'})"
    return f"this is {found}, but a {' or '.join(uses)} key is needed"


def unwrap(text: str | Buffer, kinds: Collection[str], uses: Collection[str]) -> Block:
    """The one block in `text` that holds a key of one of `kinds`, for one of `uses`."""
    source = _Text(text)
    wanted = source.find(kinds, uses)
    if len(wanted) > 1:
        raise InvalidKey(f"found {len(wanted)} keys where one is needed: give each its own file")
    return source.block(*wanted[0])


def unwrap_keyring(text: str | Buffer) -> list[bytes]:
    """Every public signing key in `text`."""
    source = _Text(text)
    wanted = source.find(["public"], ["signing"])
    if _WIDE_DASHES in source.outline:
        raise InvalidKey("some of its keys are saved as UTF-16 or UTF-32: save them as UTF-8")
    if source.labels("END").count(str(Label(PUBLIC))) > len(wanted):
        raise InvalidKey("truncated key: a -----BEGIN line is missing or damaged")
    return [source.block(*each).body for each in wanted]


def private_sizes(label: Label) -> Collection[int]:
    """The lengths that a raw private key may have under this label."""
    return [each.private_key_size for each in label.sets]


def set_of(block: Block) -> AnySet:
    """The set of the key in a block, by its label and its length. It needs no passphrase."""
    label, size = block.label, len(block.body)
    if label.form == ENCRYPTED:
        from nccsign._encryption import OVERHEAD, check_header

        check_header(block.body, private_sizes(label))
        size -= OVERHEAD
    for each in label.sets:
        if key_size(each, label.kind) == size:
            return each
    raise wrong_length(size, label.kind, label.sets[0] if label.kem_set else None)


def _context(label: Label) -> bytes:
    """Only its label names a KEM key's set, so encryption protects the label too."""
    return str(label).encode() if label.kem_set else b""


def open_private(block: Block, passphrase: str | Buffer | None) -> bytes:
    """The raw private key in a block."""
    if block.label.form == ENCRYPTED:
        from nccsign._encryption import decrypt

        return decrypt(block.body, private_sizes(block.label), _context(block.label), passphrase)
    if passphrase is not None:
        raise InvalidKey("a passphrase was given, but this key is not encrypted")
    return block.body


def seal_private(raw: bytes, passphrase: str | Buffer | None, kem_set: str | None) -> Block:
    if passphrase is None:
        return Block(Label(PRIVATE, kem_set), raw)
    from nccsign._encryption import encrypt

    label = Label(ENCRYPTED, kem_set)
    return Block(label, encrypt(raw, _context(label), passphrase))


def as_text(block: Block) -> str:
    # Latin-1 copies the bytes, and looks only at their top bits, which are all zero.
    return wrap(block.label, block.body).decode("latin-1") + "\n"
