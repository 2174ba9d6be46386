"""The verb `export`: a key's raw bytes, for a C program."""

from __future__ import annotations

from argparse import Namespace

from nccsign import InvalidKey
from nccsign._cli import access, keyfiles, outputs
from nccsign._cli.interrupts import naming_what_is_written
from nccsign._cli.report import SUCCESS, Failure, blame, say
from nccsign._cli.storage import NewFile, check_target, store_key
from nccsign._cli.streams import require_separate, title
from nccsign._pem import Block


def _find(options: Namespace, kind: str) -> Block:
    with blame(title(options.key)):
        data = keyfiles.read(options.key)
        try:
            block = keyfiles.find_block(data, [kind], keyfiles.ANY_USE)
        except InvalidKey:  # This raises too, unless there is one key, of the other kind.
            block = keyfiles.find_block(data, ["public", "private"], keyfiles.ANY_USE)
        if block.label.kind == kind:
            return block
        if options.private:
            raise InvalidKey("this is a public key, but a private key is needed")
        raise InvalidKey("this is a private key: --private exports it, unencrypted")


def export(options: Namespace) -> int:
    kind, name = "private" if options.private else "public", options.output
    sources = list(filter(None, [options.key, options.passphrase_file]))
    require_separate(sources)
    outputs.require_open_output(name)
    block, is_stream = _find(options, kind), outputs.is_stream(name)
    if outputs.Destinations(sources).is_an_input(name):
        raise Failure(f"{outputs.shown(name)}: this is one of this command's inputs")
    if not is_stream:
        check_target(name, overwrite=options.force)
    with blame(title(options.key)):
        key = keyfiles.open_key(block, options)

    if is_stream:
        # Nothing is printed, since standard output may be carrying the key.
        with blame(outputs.shown(name)), outputs.stream(name, "a raw key") as write:
            write(key.to_bytes())
        return SUCCESS
    file = NewFile(name, key.to_bytes(), access.OWNER_ONLY if options.private else None)
    with naming_what_is_written(f"the raw {kind} key"):
        store_key(file, overwrite=options.force)
        say(f"wrote {name} ({key.parameter_set.name} {kind} key, {len(file.content)} bytes)")
    return SUCCESS
