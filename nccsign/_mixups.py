"""Saying what a misplaced key really is."""

from __future__ import annotations

from collections.abc import Sequence

from nccsign._errors import InvalidKey
from nccsign._library import KEM_LIBRARY, load_kem_private
from nccsign._sets import SIGNING, AnySet, KemSet, SigningSet, family_of, key_size, keys_of_length
from nccsign._types import Any


def _key_of(parameters: AnySet, kind: str) -> str:
    use = "" if isinstance(parameters, SigningSet) else f" {family_of(parameters.name).use}"
    return f"an {parameters.name} {kind}{use} key"


def wrong_length(size: int, kind: str, wanted: AnySet | None = None) -> InvalidKey:
    """For a key that should be of this kind, and of `wanted` or else any set for signing."""
    needed = _key_of(wanted, kind) if wanted else f"a {kind} key"
    if fitting := keys_of_length(size):
        if not wanted and not isinstance(fitting[0][0], SigningSet):
            needed = f"a {kind} signing key"
        found, *others = (_key_of(*each) for each in fitting)
        also = "".join(f" ({other} has that length too)" for other in others)
        return InvalidKey(f"{size} bytes is the length of {found}, but {needed} is needed{also}")
    sets: Sequence[AnySet] = [wanted] if wanted else SIGNING.sets
    *first, last = (str(key_size(each, kind)) for each in sets)
    sizes = f"{', '.join(first)} or {last}" if first else last
    return InvalidKey(f"wrong length: {needed} has {sizes} bytes, not {size}")


def with_other_causes(error: Exception, encoded: Any, parameters: AnySet, kind: str) -> Exception:
    """What else a key may be that has the right length, and seems damaged."""
    if not isinstance(error, InvalidKey):
        return error
    if parameters.name.startswith("NTRU+"):
        error = InvalidKey(f"{error}; it may be from the incompatible round-2 version of NTRU+")
    # NTRU+768's private key is as long as NCC-Sign-3's public one.
    for other, other_kind in keys_of_length(len(encoded)):
        found = _key_of(other, other_kind)
        if kind == "private" and isinstance(other, SigningSet) and other_kind == "public":
            # Loading it to make sure would treat as public what may be a secret.
            return InvalidKey(f"{error}, or {found} for signing, which has the same length")
        if kind == other_kind and other != parameters:  # NTRU+1152-X25519's, and NCC-Sign-1's.
            return InvalidKey(f"{error}, or it is {found}, which has the same length")
        if kind == "public" and isinstance(other, KemSet) and other_kind == "private":
            instance = KEM_LIBRARY.instance(other, "ref")
            memory = instance.gc(instance.allocate(instance.private_array), instance.wipe_key)
            if not load_kem_private(instance, memory, encoded):
                return InvalidKey(f"this is {found}, but a {kind} signing key is needed")
    return error
