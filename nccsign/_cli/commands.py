"""The verbs that deal with keys and with the installation. Each returns the exit status."""

from __future__ import annotations

import os
import stat
from argparse import Namespace

from nccsign import InvalidKey, __version__, _pem, backends
from nccsign._backends import find_backend
from nccsign._cli import access, contents, families, keyfiles, passphrases
from nccsign._cli.interrupts import naming_what_is_written
from nccsign._cli.report import SUCCESS, Failure, blame, complain, say, show
from nccsign._cli.storage import NewFile, check_target, store_key
from nccsign._cli.streams import descriptor_of, require_separate, title
from nccsign._sets import DEFAULT_SIGNING, ENCRYPTED


def keygen(options: Namespace) -> int:
    require_separate([options.passphrase_file])
    private, public = f"{options.name}.key", f"{options.name}.pub"
    key = families.generate(DEFAULT_SIGNING if options.set is None else options.set)
    for name in private, public:
        check_target(name, overwrite=options.force)
    passphrase = None
    if options.passphrase or options.passphrase_file:
        passphrase = passphrases.obtain(private, options.passphrase_file, confirm=True)
    files = (
        NewFile(public, key.public_key().to_pem().encode()),
        NewFile(private, key.to_pem(passphrase=passphrase).encode(), access.OWNER_ONLY),
    )
    with naming_what_is_written("the new key"):
        store_key(*files, overwrite=options.force)
        say(f"wrote {private} and {public} ({key.parameter_set.name})")
    return SUCCESS


def pubkey(options: Namespace) -> int:
    require_separate([options.key, options.passphrase_file])
    with blame(title(options.key)):
        data = keyfiles.read(options.key)
        try:  # A file may hold a key for each use, and then the signing key is meant.
            block = keyfiles.find_block(data, ["private"])
        except InvalidKey:
            block = keyfiles.find_block(data, ["private"], keyfiles.ANY_USE)
        if block.label.kind == "public":
            raise InvalidKey("this is a public key, but a private key is needed")
        public = keyfiles.open_private(block, options).public_key()
    show(public.to_pem())
    return SUCCESS


def _with_block(data: bytes, old: _pem.Block, new: _pem.Block) -> bytes:
    """A key file with another block, and with all else as it was."""
    block = _pem.wrap(new.label, new.body, old.newline)
    if not keyfiles.is_pem(data):
        return block + b"\n"
    content = data[: old.span.start] + block + data[old.span.stop :]
    if len(content) > _pem.MAX_SIZE:
        raise InvalidKey("it would grow past 1 MiB, too large for a key: give the key its own file")
    keyfiles.find_block(content, ["private"], keyfiles.ANY_USE)  # Raises what reading it would.
    return content


def passphrase(options: Namespace) -> int:
    from hmac import compare_digest

    name = options.key
    require_separate([name, options.passphrase_file, options.new_passphrase_file])
    with blame(title(name)):
        if descriptor_of(name) is not None or not stat.S_ISREG((status := os.stat(name)).st_mode):
            raise Failure(f"{title(name)}: the key is rewritten, so it must be a regular file")
        # Replacing a link would leave the key behind it as it was.
        target = os.path.realpath(name) if os.path.islink(name) else name
        data = keyfiles.read(name)
        old = keyfiles.find_block(data, ["private"], keyfiles.ANY_USE)
        if old.label.kind == "public":
            raise InvalidKey("this is a public key, but a private key is needed")
        encrypted = old.label.form == ENCRYPTED
        if options.remove and not encrypted:
            raise InvalidKey("this key has no passphrase to remove")
        if options.passphrase_file and not encrypted:
            raise InvalidKey("this key has no passphrase yet: give one with --new-passphrase-file")
        readers = access.kept(target, with_group=not options.remove)
        check_target(target, overwrite=True, private=readers)
        raw = keyfiles.raw_private(old, options)
        families.open_private(old.label, raw, allow_weak=options.allow_weak)
        chosen = None
        if not options.remove:
            chosen = passphrases.obtain(name, options.new_passphrase_file, confirm=True, new=True)
        content = _with_block(data, old, _pem.seal_private(raw, chosen, old.label.kem_set))

    def require_unchanged() -> None:
        if not compare_digest(keyfiles.read(target), data):
            raise Failure(f"{name}: the file has changed meanwhile, and is left as it is")

    change = "removed" if options.remove else "changed" if encrypted else "added"
    with naming_what_is_written("no passphrase" if options.remove else "the new passphrase"):
        store_key(NewFile(target, content, readers), overwrite=True, check=require_unchanged)
        if status.st_nlink > 1:
            complain(f"{name}: warning: its other hard links still hold the key as it was")
        say(f"{name}: passphrase {change}")
    return SUCCESS


def _describe(options: Namespace) -> list[str]:
    data = keyfiles.read(options.key)
    if not keyfiles.is_pem(data) and (found := contents.signature_set(data)):
        return ["kind: signature", f"set: {found.name}"]
    block = keyfiles.find_block(data, ["public", "private"], keyfiles.ANY_USE)
    label = block.label
    if label.kind == "public":
        public = families.open_public(label, block.body)
    else:
        public = keyfiles.open_private(block, options).public_key()
    return [
        f"kind: {label.form.lower()}" + (f" of a {label.use}" if label.kem_set else ""),
        f"set: {public.parameter_set.name}",
        f"fingerprint: {public.fingerprint}",
    ]


def info(options: Namespace) -> int:
    if options.key:
        require_separate([options.key, options.passphrase_file])
        with blame(title(options.key)):
            lines = _describe(options)
        say(*lines)
    else:
        backend = find_backend(None)
        say(
            f"version: {__version__}",
            f"backends: {', '.join(backends())}",
            f"backend in use: {backend.name}",
            f"Keccak path in use: {backend.keccak_path}",
        )
    return SUCCESS


def selftest(options: Namespace) -> int:
    from nccsign._cli.selftest import run

    return run(options)


def bench(options: Namespace) -> int:
    from nccsign._cli.bench import run

    return run(options)
