"""Several public keys in one text."""

from __future__ import annotations

from nccsign._errors import InvalidKey
from nccsign._keys import PublicKey
from nccsign._types import Buffer


def load_keyring(text: str | Buffer, *, backend: str | None = None) -> list[PublicKey]:
    """The public keys that `nccsign verify --keyring` would trust: in order, and each once.

    A key behind a comment mark is left out. One damaged key, or no key at all, is an InvalidKey.
    """
    from nccsign import _pem  # With `re`, it would slow down `import nccsign`.

    keys = []
    for number, body in enumerate(_pem.unwrap_keyring(text), 1):
        try:
            keys.append(PublicKey.from_bytes(body, backend=backend))
        except InvalidKey as error:
            raise InvalidKey(f"key {number}: {error}") from None
    return list(dict.fromkeys(keys))
