"""Loading key files, PEM or raw."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Collection
from typing import NoReturn

import nccsign
from nccsign import InvalidKey, PrivateKey, PublicKey, _base64, _pem
from nccsign._cli import contents, families, passphrases
from nccsign._cli.inputs import read_start
from nccsign._cli.report import blame
from nccsign._cli.streams import title
from nccsign._pem import Block
from nccsign._sets import ENCRYPTED, FAMILIES

ANY_USE = tuple(family.use for family in FAMILIES)


def read(name: str) -> bytes:
    return read_start(name, _pem.MAX_SIZE)


def is_pem(data: bytes) -> bool:
    # Length alone cannot tell, since PEM may have any.
    return not 0 < len(data) <= _pem.MAX_SIZE or _base64.is_armoured(data)


def _refuse(data: bytes) -> NoReturn:
    if found := contents.signature_set(data):
        raise InvalidKey(f"this is an {found.name} signature, not a key")
    if contents.is_encoded_key(data):
        raise InvalidKey("this seems to be a key in base64 or hexadecimal: decode it first")
    raise InvalidKey(
        contents.encoded_signature(data)
        or "not a key, or a truncated one: it has no -----BEGIN line, "
        f"and no raw key has {len(data)} bytes"
    )


def find_block(data: bytes, kinds: Collection[str], uses: Collection[str] = ("signing",)) -> Block:
    """The key in a file. A raw key gets the label that it would have as PEM."""
    if is_pem(data):
        return _pem.unwrap(data, kinds, uses)
    label = contents.raw_label(data) or _refuse(data)
    if label.use not in uses:
        raise InvalidKey(_pem.wrong_use(label))
    return Block(label, data)


def raw_private(block: Block, options: Namespace) -> bytes:
    passphrase = None
    if block.label.form == ENCRYPTED:
        from nccsign._encryption import check_header

        # Ask for nothing that would be of no use.
        check_header(block.body, _pem.private_sizes(block.label))
    if block.label.form == ENCRYPTED or options.passphrase_file:
        passphrase = passphrases.obtain(title(options.key), options.passphrase_file)
    try:
        return _pem.open_private(block, passphrase)
    except InvalidKey as error:
        if block.label.form == ENCRYPTED and passphrase and passphrase != passphrase.strip():
            raise InvalidKey(f"{error}; the white space around the passphrase counts") from None
        raise


def open_key(block: Block, options: Namespace) -> families.AnyPublic | families.AnyPrivate:
    if block.label.kind == "public":
        return families.open_public(block.label, block.body)
    return open_private(block, options)


def open_private(block: Block, options: Namespace) -> families.AnyPrivate:
    raw = raw_private(block, options)
    return families.open_private(block.label, raw, allow_weak=options.allow_weak)


def load_public(name: str) -> PublicKey:
    with blame(title(name)):
        return PublicKey.from_bytes(find_block(read(name), ["public"]).body)


def load_private(options: Namespace) -> PrivateKey:
    with blame(title(options.key)):
        raw = raw_private(find_block(read(options.key), ["private"]), options)
        return PrivateKey.from_bytes(raw, allow_weak=options.allow_weak)


def load_keyring(name: str) -> list[PublicKey]:
    with blame(title(name)):
        return nccsign.load_keyring(read(name))
