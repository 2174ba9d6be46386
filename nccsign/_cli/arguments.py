"""The command's grammar."""

from __future__ import annotations

import os
import re
from argparse import Action, ArgumentError, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NoReturn

from nccsign import __version__
from nccsign._cli import commands, export, families, secrecy, signing
from nccsign._cli.report import Failure, show
from nccsign._sets import DEFAULT_SIGNING

_VERBS_WITH_FILES = {"sign": "nothing was signed", "verify": "nothing was verified"}
_KEY_OPTIONS = ("-k", "--key", "--keyring")
_WITH_A_VALUE = (*_KEY_OPTIONS, "-s", "--signature", "-o", "--output", "--passphrase-file")


class _StoreOnce(Action):
    """Stores a value, where argparse would let a second one replace it without a word."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, value: Any, option: str | None = None
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            raise ArgumentError(self, "given more than once")
        setattr(namespace, self.dest, value)


class _Misuse(Exception):
    """What argparse would print, and the command to ask for help."""


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # With abbreviations, `sign --passphrase SECRET` would mean --passphrase-file.
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _StoreOnce)

    def error(self, message: str) -> NoReturn:
        raise _Misuse(message, self.prog)

    def print_help(self, file: object = None) -> None:
        show(self.format_help())


def _name(text: str) -> str:
    if not text:
        raise ArgumentTypeError("the file name is empty")
    return text


def _new_name(text: str) -> str:
    if text.endswith("/"):
        raise ArgumentTypeError("it names a directory: add a file name")
    return _name(text)


def _add_key(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-k", "--key", required=True, type=_name, metavar="NAME.key", help="the key, PEM or raw"
    )


def _add_files(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=_name, metavar="FILE", help="- is standard input")


def _add_passphrase_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--passphrase-file",
        type=_name,
        metavar="PATH",
        help="take the passphrase from this file's first line, not from the terminal",
    )


def _add_private_key_options(parser: ArgumentParser) -> None:
    _add_passphrase_file(parser)
    parser.add_argument("--allow-weak", action="store_true", help="accept a weak KpqClean key")


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="nccsign",
        description="Sign and verify files with the NCC-Sign post-quantum signature.",
        epilog="Exit status: 0 for success, 1 for a bad signature, 2 for any other error.",
    )
    parser.add_argument("--version", action="version", version=f"nccsign {__version__}")
    verbs = parser.add_subparsers(title="commands", required=True)

    def verb(run: Callable[[Namespace], int], summary: str) -> ArgumentParser:
        added = verbs.add_parser(run.__name__, help=summary, description=summary)
        added.set_defaults(run=run)
        return added

    keygen = verb(commands.keygen, "write a new key to NAME.key and NAME.pub")
    keygen.add_argument("name", type=_new_name, metavar="NAME", help="may include a directory")
    keygen.add_argument("--set", help=f"{families.CHOICES} (default: {DEFAULT_SIGNING})")
    keygen.add_argument(
        "--passphrase", action="store_true", help="ask for a passphrase, and encrypt NAME.key"
    )
    _add_passphrase_file(keygen)
    keygen.add_argument("--force", action="store_true", help="overwrite an existing key")

    sign = verb(signing.sign, "write each FILE's signature to FILE.sig")
    _add_key(sign)
    _add_files(sign)
    sign.add_argument(
        "-o", "--output", type=_new_name, metavar="SIG", help="write here; - is standard output"
    )
    sign.add_argument("--deterministic", action="store_true", help="use no fresh randomness")
    _add_private_key_options(sign)

    verify = verb(signing.verify, "check each FILE against FILE.sig")
    keys = verify.add_mutually_exclusive_group(required=True)
    keys.add_argument("-k", "--key", type=_name, metavar="NAME.pub", help="the key, PEM or raw")
    keys.add_argument(
        "--keyring", type=_name, metavar="KEYS", help="accept any public key in this PEM file"
    )
    _add_files(verify)
    verify.add_argument("-s", "--signature", type=_name, metavar="SIG", help="the signature file")
    verify.add_argument("-q", "--quiet", action="store_true", help="print only failures")

    pubkey = verb(commands.pubkey, "print a private key's public key")
    _add_key(pubkey)
    _add_private_key_options(pubkey)

    raw = verb(export.export, "write a key's raw bytes, for a C program")
    _add_key(raw)
    raw.add_argument(
        "-o", "--output", required=True, type=_new_name, metavar="RAW", help="- is standard output"
    )
    raw.add_argument("--private", action="store_true", help="export the private key, unencrypted")
    raw.add_argument("--force", action="store_true", help="overwrite an existing file")
    _add_private_key_options(raw)

    passphrase = verb(commands.passphrase, "add, change or remove a private key's passphrase")
    _add_key(passphrase)
    _add_private_key_options(passphrase)
    new = passphrase.add_mutually_exclusive_group()
    new.add_argument(
        "--new-passphrase-file", type=_name, metavar="PATH", help="take the new one from a file"
    )
    new.add_argument("--remove", action="store_true", help="store the key unencrypted")

    info = verb(commands.info, "describe this installation, a key or a signature")
    info.add_argument("key", nargs="?", type=_name, metavar="FILE", help="a key or a signature")
    _add_private_key_options(info)

    verb(commands.selftest, "check this installation against known answers")
    bench = verb(commands.bench, "measure this installation's speed")
    bench.add_argument("--json", action="store_true", help="print the figures as JSON")
    return parser


def _unrecognized(extra: list[str], *, near_passphrase: bool) -> str:
    """Name the first unknown option, but never its value: it may be someone's --password."""
    if near_passphrase:
        return (
            "unrecognized arguments, not shown: a passphrase is typed when asked, or is in a file"
        )
    for word in extra:
        if option := re.match(r"--[a-z-]{1,24}|-[a-zA-Z]", word):
            return f"unrecognized arguments: {option[0]}"
    return f"unrecognized arguments: {' '.join(extra)}"


def _refuse_options_that_are_files(words: Sequence[str]) -> None:
    """`*` may give a name such as -h, -q or --, and the file would be passed over with status 0.

    A second option for the key is an error anyway.
    """
    if "--" in words and not os.path.lexists("--"):
        return
    for word in words:
        is_option = word.startswith("-") and word not in ("-", *_KEY_OPTIONS)
        if is_option and os.path.lexists(word) and f"./{word}" not in words:
            raise Failure(f"{word}: both an option and a file: name the files as in ./*")


def _names_files(words: Sequence[str]) -> bool:
    """For what follows a verb, the verb included."""
    return any(
        before == "--" or ((word == "-" or word[:1] != "-") and before not in _WITH_A_VALUE)
        for before, word in pairwise(words)
    )


def parse(words: Sequence[str]) -> Namespace:
    secrecy.screen(words)
    near_passphrase = secrecy.mentions_passphrase(words)
    verb = next((word for word in words if not word.startswith("-")), "")
    if verb in _VERBS_WITH_FILES:
        _refuse_options_that_are_files(words)
    try:
        options, extra = _parser().parse_known_args(words)
        if extra:
            raise _Misuse(_unrecognized(extra, near_passphrase=near_passphrase), "nccsign")
    except SystemExit:  # After --help or --version.
        if verb in _VERBS_WITH_FILES and _names_files(words[words.index(verb) :]):
            raise Failure(
                f"{_VERBS_WITH_FILES[verb]}: --help and --version take no files"
            ) from None
        raise
    except _Misuse as misuse:
        message, command = misuse.args
        # argparse quotes what it repeats. Only a mistyped verb is worth showing.
        if near_passphrase or "invalid choice" not in message or words[0].startswith("-"):
            message = re.split(":? ['\"]", message)[0]
        raise Failure(f"{message} (see {command} --help)") from None
    return options
