"""Telling what a file holds: a key or a signature, raw or in some disguise."""

from __future__ import annotations

import re
from contextlib import suppress

from nccsign import InvalidKey, ParameterSet, _base64
from nccsign._cli.families import open_private, open_public
from nccsign._sets import (
    PRIVATE,
    PUBLIC,
    SETS_BY_KEY_SIZE,
    SIGNING,
    X25519_SIZE,
    HybridSet,
    Label,
    kem_of,
    keys_of_length,
)

_FORMS = {"public": PUBLIC, "private": PRIVATE}
_SIGNING_LABELS = {
    size: Label(form) for kind, form in _FORMS.items() for size in SETS_BY_KEY_SIZE[kind]
}
_SETS_BY_SIGNATURE_SIZE = {each.signature_size: each for each in SIGNING.sets}
# Every set's signature ends in at least so many bytes of hint bits, of which few are set.
_HINT_BYTES, _MAX_HINTS = 144, 80


def _kem_labels(size: int) -> list[Label]:
    labels = (Label.of(_FORMS[kind], each) for each, kind in keys_of_length(size))
    return [label for label in labels if label.kem_set]


def _is_sound(label: Label, raw: bytes) -> bool:
    # Any bytes are an X25519 key, so this needs no extra.
    if isinstance(parameters := label.sets[0], HybridSet):
        label, raw = Label.of(label.form, kem_of(parameters)), raw[:-X25519_SIZE]
    with suppress(InvalidKey):
        if label.kind == "public":
            open_public(label, raw)
        else:
            open_private(label, raw, allow_weak=True)
        return True
    return False


def raw_label(data: bytes) -> Label | None:
    """What a raw key is. A KEM's must be sound, and may have the length of a signing key."""
    signing = _SIGNING_LABELS.get(len(data))
    if signing and (signing.kind == "private" or _is_sound(signing, data)):
        return signing
    if len(data) in _SETS_BY_SIGNATURE_SIZE:
        return None
    return next((label for label in _kem_labels(len(data)) if _is_sound(label, data)), signing)


def is_encoded_key(data: bytes) -> bool:
    """Whether `data` is a key in bare base64 or hexadecimal, to judge by its outline alone."""
    outline = _base64.outline(data)
    if not re.fullmatch(rb"[A=\s]+", outline):
        return False
    digits = outline.count(b"A")
    sizes = digits * 3 // 4, digits // 2
    if _base64.is_armoured(_base64.decode(memoryview(data), sizes[0])):
        return True
    return any(size in _SIGNING_LABELS or _kem_labels(size) for size in sizes)


def seems_a_key(data: bytes) -> bool:
    """True of whatever reading takes for a key, sound or not, and of other programs' PEM keys."""
    if _base64.is_armoured(data):
        # The outline of " KEY-----" or " KEY BLOCK-----". The zeros are those of UTF-16.
        return bool(re.search(rb" AAA( AAAAA)?-----", _base64.outline(data).replace(b"\0", b"")))
    return bool(data) and (raw_label(data) is not None or is_encoded_key(data))


def signature_set(data: bytes) -> ParameterSet | None:
    """The set of which `data` seems to be a signature."""
    found = _SETS_BY_SIGNATURE_SIZE.get(len(data))
    sparse = found and int.from_bytes(data[-_HINT_BYTES:], "little").bit_count() <= _MAX_HINTS
    return found if sparse else None


def encoded_signature(data: bytes) -> str | None:
    """A remedy, if `data`, which must be no key, is a signature that was turned into text."""
    text = b"".join(data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").split())
    if (found := re.fullmatch(rb"(?:0x)?([0-9a-fA-F:]+)", text)) and (
        len(found[1].replace(b":", b"")) / 2 in _SETS_BY_SIGNATURE_SIZE
    ):
        return "this is a signature in hexadecimal, and must be raw: decode it with xxd -r -p"
    if (found := re.fullmatch(rb"([\w+/-]+)=*", text)) and (
        len(found[1]) * 3 // 4 in _SETS_BY_SIGNATURE_SIZE
    ):
        return "this is a signature in base64, and must be raw: decode it with base64 -d"
    return None
