"""Getting a passphrase from the terminal or a file."""

from __future__ import annotations

import warnings
from getpass import GetPassWarning, getpass

from nccsign import _base64
from nccsign._cli.contents import is_encoded_key
from nccsign._cli.inputs import read_start
from nccsign._cli.report import Failure, blame, printable
from nccsign._cli.streams import title

_MAX_FILE_SIZE = 1 << 16


def _first_line(name: str, *, for_locking: bool) -> str:
    data = read_start(name, _MAX_FILE_SIZE)
    if len(data) > _MAX_FILE_SIZE:
        raise Failure(f"{title(name)}: too large for a passphrase file: over 64 KiB")
    # An earlier release may have locked a key with such a line, so opening takes it.
    if for_locking and (_base64.is_armoured(data) or is_encoded_key(data)):
        raise Failure(f"{title(name)}: this seems to be a key or a certificate, not a passphrase")
    text = data.decode("utf-8-sig", "replace")
    if "\N{REPLACEMENT CHARACTER}" in text or "\0" in text:
        raise Failure(f"{title(name)}: a passphrase file must be UTF-8 text, not UTF-16 or binary")
    return text.partition("\n")[0].partition("\r")[0]


def _ask(prompt: str, key_name: str, option: str) -> str:
    with warnings.catch_warnings():
        # Otherwise getpass falls back on standard input, which may be the file to sign.
        warnings.simplefilter("error", GetPassWarning)
        try:
            return getpass(prompt)
        except GetPassWarning:
            cause = f"there is no terminal to ask for the passphrase on: use {option}"
        except EOFError:
            cause = "no passphrase was typed"
        except UnicodeDecodeError:
            cause = "the passphrase is not in the locale's encoding"
    raise Failure(f"{key_name}: {cause}")


def obtain(
    key_name: str, file_name: str | None, *, confirm: bool = False, new: bool = False
) -> str:
    """The passphrase of a key, or the `new` one that will replace it. `confirm` is for locking."""
    from nccsign._encryption import require_cryptography

    noun, option = (
        ("New passphrase", "--new-passphrase-file") if new else ("Passphrase", "--passphrase-file")
    )
    with blame(key_name):
        require_cryptography()
    if file_name:
        passphrase = _first_line(file_name, for_locking=confirm)
    else:
        passphrase = _ask(f"{noun} for {printable(key_name)}: ", key_name, option)
    if not passphrase:
        raise Failure(f"{title(file_name or key_name)}: the passphrase is empty")
    if confirm and not file_name and _ask("The same again: ", key_name, option) != passphrase:
        raise Failure(f"{key_name}: the two passphrases differ")
    return passphrase
