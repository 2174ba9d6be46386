"""The verbs `sign` and `verify`, which work through a list of files."""

from __future__ import annotations

import os
from argparse import Namespace
from functools import cache
from time import monotonic

from nccsign import InvalidSignature, MuHasher, PrivateKey, PublicKey
from nccsign._cli import contents, keyfiles
from nccsign._cli.inputs import open_message, read_start
from nccsign._cli.interrupts import naming_what_is_written
from nccsign._cli.outputs import Destinations, require_open_output
from nccsign._cli.report import BAD_SIGNATURE, ERROR, SUCCESS, Failure, blame, complain, say
from nccsign._cli.storage import NewFile, store_each
from nccsign._cli.streams import has_no_place, require_separate, title
from nccsign._mu import read_piece
from nccsign._sets import SIGNING
from nccsign._types import BinaryFile

_LONGEST_SIGNATURE = max(each.signature_size for each in SIGNING.sets)
_LONGEST_AS_TEXT = 8 * _LONGEST_SIGNATURE
# Signatures are stored together, to share one wait for the disk, but are not kept waiting long.
_BATCH_FILES, _BATCH_SECONDS = 1024, 1.0


def _messages(files: list[str], signature: str | None, option: str) -> list[str]:
    """`files`, without those that serve as the signature of another, as in `dist/*`."""
    if signature:
        if len(files) > 1:
            raise Failure(f"{option} names one signature, but there are {len(files)} files")
        return files
    real = cache(os.path.realpath)  # To drop `link/..` from a name could give another file's.
    places = {name: f"{real(os.path.dirname(name))}/{os.path.basename(name)}" for name in files}
    signatures: set[str] = set()
    for place in sorted(places.values(), key=len):
        if place not in signatures:
            signatures.add(f"{place}.sig")
    return [name for name in files if places[name] not in signatures]


def _require_places(files: list[str], option: str) -> None:
    for name in filter(has_no_place, files):
        raise Failure(f"{title(name)}: name its signature file with {option}")


@naming_what_is_written("new signatures")
def _store(batch: list[NewFile]) -> int:
    failures = store_each(batch)
    for index in sorted(failures):
        complain(str(failures[index]))
    written = [file.name for index, file in enumerate(batch) if index not in failures]
    say(*(f"{name.removesuffix('.sig')}: wrote {name}" for name in written))
    return ERROR if failures else SUCCESS


def _sign_each(key: PrivateKey, files: list[str], places: Destinations, deterministic: bool) -> int:
    worst, began = SUCCESS, monotonic()
    batch: list[NewFile] = []
    for number, name in enumerate(files, 1):
        try:
            with open_message(name) as message:
                places.check_beside(target := f"{name}.sig")
                batch.append(NewFile(target, key.sign_file(message, deterministic=deterministic)))
        except Failure as failure:
            complain(str(failure))
            worst = ERROR
        due = len(batch) == _BATCH_FILES or monotonic() - began > _BATCH_SECONDS
        if batch and (due or number == len(files)):
            worst = max(worst, _store(batch))
            batch, began = [], monotonic()
    return worst


def sign(options: Namespace) -> int:
    files = _messages(options.files, options.output, "-o")
    sources = list(filter(None, [options.key, options.passphrase_file, *files]))
    require_separate(sources)
    if options.output:
        require_open_output(options.output)
    else:
        _require_places(files, "-o")
    key, places = keyfiles.load_private(options), Destinations(sources)
    if not options.output:
        return _sign_each(key, files, places, options.deterministic)
    # Nothing is printed, since standard output may be carrying the signature.
    with open_message(files[0]) as message, places.named(options.output) as write:
        with blame(title(files[0])):
            signature = key.sign_file(message, deterministic=options.deterministic)
        with naming_what_is_written("the new signature"):
            write(signature)
    return SUCCESS


def _wrong_length(signature: bytes, keys: list[PublicKey]) -> str:
    sets = {key.parameter_set for key in keys}
    if contents.seems_a_key(signature):
        return "wrong length: this seems to be a key"
    if remedy := contents.encoded_signature(signature):
        return f"wrong length: {remedy}"
    if len(signature) > _LONGEST_SIGNATURE:
        return f"wrong length: over {_LONGEST_SIGNATURE} bytes"
    needed = " or ".join(
        f"an {each.name} signature has {each.signature_size} bytes"
        for each in SIGNING.sets
        if each in sets
    )
    other = contents.signature_set(signature)
    return f"wrong length: {needed}, not {len(signature)}" + (
        f", as one of {other.name} has" if other else ""
    )


def _signer(keys: list[PublicKey], signature: bytes, message: BinaryFile) -> PublicKey:
    """The key that made `signature`. The message is read once, and hashed for each key."""
    fitting = [key for key in keys if key.parameter_set.signature_size == len(signature)]
    if not fitting:
        raise InvalidSignature(_wrong_length(signature, keys))
    hashers = [MuHasher(key) for key in fitting]
    while piece := read_piece(message):
        for hasher in hashers:
            hasher.update(piece)
    for key, hasher in zip(fitting, hashers, strict=True):
        try:
            key.verify_mu(signature, hasher.finalize())
            return key
        except InvalidSignature:
            if len(keys) == 1:
                raise
    raise InvalidSignature(f"the signature matches this message under none of {len(keys)} keys")


def verify(options: Namespace) -> int:
    files = _messages(options.files, options.signature, "-s")
    sources = [options.signature or f"{name}.sig" for name in files]
    require_separate([options.key, options.keyring, *files, *sources])
    if not options.signature:
        _require_places(files, "-s")
    if options.keyring:
        keys = keyfiles.load_keyring(options.keyring)
    else:
        keys = [keyfiles.load_public(options.key)]

    worst = SUCCESS
    for name, source in zip(files, sources, strict=True):
        try:
            with open_message(name, quiet=options.quiet) as message:
                key = _signer(keys, read_start(source, _LONGEST_AS_TEXT), message)
        except InvalidSignature as error:
            complain(f"{title(name)}: bad signature in {title(source)}: {error}")
            worst = max(worst, BAD_SIGNATURE)
        except Failure as failure:
            complain(str(failure))
            worst = ERROR
        else:
            if not options.quiet:
                say(f"{title(name)}: OK" + (f", key {key.fingerprint}" if options.keyring else ""))
    return worst
