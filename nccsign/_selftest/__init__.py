"""Known answers for every set, on every backend and Keccak path that this machine runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any, NamedTuple

import nccsign
from nccsign import kem
from nccsign._backends import find_backend
from nccsign._selftest.answers import (
    HYBRID,
    KEM,
    MESSAGE,
    SEED,
    SIGNING,
    digest,
    encapsulation_source,
)

BATCH = [MESSAGE * (9 * i + 1) for i in range(9)]  # More messages than lanes, of unequal lengths.


class Outcome(NamedTuple):
    set_name: str
    backend: str
    keccak_path: str
    problem: str | None


class WrongAnswer(Exception):
    pass


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise WrongAnswer(problem)


def _refusal(error_type: type[Exception], call: Callable[..., object], *arguments: object) -> Any:
    """The error that the call raises, or None."""
    try:
        call(*arguments)
    except error_type as error:
        return error
    return None


def _flipped(data: bytes) -> bytes:
    return bytes([data[0] ^ 1]) + data[1:]


def _check_signing(set_name: str, backend: str) -> None:
    made, known = nccsign.PrivateKey.from_seed(SEED, set_name, backend=backend), SIGNING[set_name]
    raw_public, raw_private = made.public_key().to_bytes(), made.to_bytes()
    _require(digest(raw_public, raw_private) == known.keys, "wrong keys")
    private = nccsign.PrivateKey.from_bytes(raw_private, backend=backend)
    public = nccsign.PublicKey.from_bytes(raw_public, backend=backend)

    signatures = [private.sign(message, deterministic=True) for message in BATCH]
    _require(digest(signatures[0]) == known.signature, "wrong signature")
    _require(made.sign_many(BATCH, deterministic=True) == signatures, "wrong batch of signatures")

    good, bad, invalid = signatures[0], _flipped(signatures[0]), nccsign.InvalidSignature
    _require(not _refusal(invalid, public.verify, good, MESSAGE), "a good signature is refused")
    _require(bool(_refusal(invalid, public.verify, bad, MESSAGE)), "a bad signature is accepted")
    items = [(raw_public, *each) for each in zip([bad, *signatures[1:]], BATCH, strict=True)]
    error = _refusal(invalid, lambda: nccsign.verify_many(items, backend=backend))
    _require(bool(error) and list(error.indices) == [0], "wrong verdicts on a batch")


def _check_kem(set_name: str, backend: str) -> None:
    made, known = kem.PrivateKey.from_seed(SEED, set_name, backend=backend), KEM[set_name]
    raw_public, raw_private = made.public_key().to_bytes(), made.to_bytes()
    _require(digest(raw_public, raw_private) == known.keys, "wrong keys")
    private = kem.PrivateKey.from_bytes(raw_private, set_name, backend=backend)
    public = kem.PublicKey.from_bytes(raw_public, set_name, backend=backend)

    secret, ciphertext = public.encapsulate(randbytes=encapsulation_source)
    _require(digest(secret, ciphertext) == known.encapsulation, "wrong encapsulation")
    for key in (made, private):
        _require(key.decapsulate(ciphertext) == secret, "wrong decapsulation")
    bad = _flipped(ciphertext)
    if known.rejection:
        _require(digest(private.decapsulate(bad)) == known.rejection, "wrong implicit rejection")
    else:
        refused = _refusal(kem.InvalidCiphertext, private.decapsulate, bad)
        _require(bool(refused), "a bad ciphertext is accepted")


def _check_hybrid(set_name: str, backend: str) -> None:
    from nccsign import hybrid

    made, known = hybrid.PrivateKey.from_seed(SEED, set_name, backend=backend), HYBRID[set_name]
    raw_public, raw_private = made.public_key().to_bytes(), made.to_bytes()
    _require(digest(raw_public, raw_private) == known.keys, "wrong keys")
    private = hybrid.PrivateKey.from_bytes(raw_private, set_name, backend=backend)
    public = hybrid.PublicKey.from_bytes(raw_public, set_name, backend=backend)

    secret, ciphertext = public.encapsulate(randbytes=encapsulation_source)
    _require(digest(secret, ciphertext) == known.encapsulation, "wrong encapsulation")
    _require(private.decapsulate(ciphertext) == secret, "wrong decapsulation")
    box = public.encrypt(MESSAGE)
    _require(private.decrypt(box) == MESSAGE, "wrong message from a box")
    refused = _refusal(kem.InvalidCiphertext, private.decrypt, _flipped(box))
    _require(bool(refused), "a bad box is accepted")


def has_hybrids() -> bool:
    return find_spec("cryptography") is not None


def _problem(
    check: Callable[[str, str], None], set_name: str, library: Any, path: str
) -> str | None:
    usual = library.keccak_path
    library.use_keccak_path(path)
    try:
        check(set_name, library.name)
    except WrongAnswer as wrong:
        return str(wrong)
    except Exception as error:  # A faulty library may refuse its own keys.
        return f"{type(error).__name__}: {error}"
    finally:
        library.use_keccak_path(usual)
    return None


def outcomes() -> Iterator[Outcome]:
    families = [
        (_check_signing, nccsign.PARAMETER_SETS, [find_backend(b) for b in nccsign.backends()]),
        (_check_kem, kem.PARAMETER_SETS, [find_backend(b, "kem") for b in nccsign.backends()]),
    ]
    for check, sets, libraries in families:
        for set_name in sets:
            for library in libraries:
                for path in library.keccak_paths:
                    problem = _problem(check, set_name, library, path)
                    yield Outcome(set_name, library.name, path, problem)
    # A hybrid has no C of its own, so one backend and path will do.
    library = find_backend(None, "kem")
    name, path = library.name, library.keccak_path
    for set_name in HYBRID if has_hybrids() else ():
        yield Outcome(set_name, name, path, _problem(_check_hybrid, set_name, library, path))
