"""PEM armour around keys, as docs/formats.md defines it."""

from __future__ import annotations

import base64
import re
from collections.abc import Collection

from nccsign._buffers import byte_view
from nccsign._errors import InvalidKey
from nccsign._types import Buffer

PUBLIC = "NCC-SIGN PUBLIC KEY"
PRIVATE = "NCC-SIGN PRIVATE KEY"
ENCRYPTED = "NCC-SIGN ENCRYPTED PRIVATE KEY"
KINDS = {PUBLIC: "public", PRIVATE: "private", ENCRYPTED: "private"}

MAX_SIZE = 1 << 20
_LINE_WIDTH = 64
_BEGIN = re.compile(r"-----BEGIN ([ -~]{1,64}?)-----")
_NOT_BASE64 = re.compile(r"[^A-Za-z0-9+/=\s]")


def wrap(label: str, body: bytes) -> str:
    encoded = base64.b64encode(body).decode("ascii")
    lines = [encoded[at : at + _LINE_WIDTH] for at in range(0, len(encoded), _LINE_WIDTH)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----", ""])


def unwrap(text: str | Buffer, kinds: Collection[str]) -> tuple[str, bytes]:
    """The label and body of the one block in `text` that holds a key of one of `kinds`."""
    source = text if isinstance(text, str) else byte_view(text, "text")
    if (len(source) if isinstance(source, str) else source.nbytes) > MAX_SIZE:
        raise InvalidKey("too large for a key: over 1 MiB")
    # Text around the block may be in any encoding.
    text = source if isinstance(source, str) else source.tobytes().decode("utf-8", "replace")

    blocks = list(_BEGIN.finditer(text))
    wanted = [block for block in blocks if KINDS.get(block[1]) in kinds]
    if not wanted:
        raise InvalidKey(_why_no_key(text, [block[1] for block in blocks], " or ".join(kinds)))
    if len(wanted) > 1:
        raise InvalidKey(f"found {len(wanted)} keys where one is needed: give each its own file")
    label, start = wanted[0][1], wanted[0].end()
    end = text.find(f"-----END {label}-----", start)
    if end < 0:
        raise InvalidKey(f"truncated key: the line -----END {label}----- is missing")
    if stray := _NOT_BASE64.search(text, start, end):
        line = text.count("\n", 0, stray.start()) + 1
        raise InvalidKey(f"damaged key: {stray[0]!a} on line {line} is not base64")
    try:
        return label, base64.b64decode("".join(text[start:end].split()), validate=True)
    except ValueError:
        raise InvalidKey("truncated or damaged key: its base64 is incomplete") from None


def _why_no_key(text: str, labels: list[str], needed: str) -> str:
    if ours := [label for label in labels if label in KINDS]:
        return f"this is a {KINDS[ours[0]]} key, but a {needed} key is needed"
    if "-----END NCC-SIGN" in text:
        return "truncated key: its -----BEGIN line is missing or damaged"
    if labels:
        return f"not an NCC-Sign key: this PEM is labelled {labels[0]}"
    if "-----BEGIN NCC-SIGN" in text:
        return "truncated key: its -----BEGIN line is incomplete"
    if _BEGIN.search(text.replace("\0", "")):
        return "the key is saved as UTF-16 or UTF-32: save it as UTF-8"
    return "not a PEM key: it has no -----BEGIN line" if text else "not a key: it is empty"


def open_private(label: str, body: bytes, passphrase: str | Buffer | None) -> bytes:
    """The raw private key in a block."""
    if label == ENCRYPTED:
        from nccsign._encryption import decrypt

        return decrypt(body, passphrase)
    if passphrase is not None:
        raise InvalidKey("a passphrase was given, but this key is not encrypted")
    return body
