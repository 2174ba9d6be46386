"""Making and loading a key of any family. A family is imported only once it is needed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nccsign import PrivateKey, PublicKey
from nccsign._sets import ALL_SETS, HYBRIDS, KEMS, PRIVATE, SIGNING, Label
from nccsign._wording import quoted_if_like

if TYPE_CHECKING:
    from nccsign import hybrid, kem

    AnyPublic = PublicKey | kem.PublicKey | hybrid.PublicKey
    AnyPrivate = PrivateKey | kem.PrivateKey | hybrid.PrivateKey
    _Types = (
        tuple[type[kem.PublicKey], type[kem.PrivateKey]]
        | tuple[type[hybrid.PublicKey], type[hybrid.PrivateKey]]
    )

CHOICES = (
    f"{', '.join(SIGNING.by_name)}; the KEMs {', '.join(KEMS.by_name)}; "
    "or a KEM's name with -X25519 after it, for a hybrid"
)


def _types(set_name: str) -> _Types:
    if set_name in HYBRIDS.by_name:
        from nccsign import hybrid

        return hybrid.PublicKey, hybrid.PrivateKey
    from nccsign import kem

    return kem.PublicKey, kem.PrivateKey


def generate(wanted: str) -> AnyPrivate:
    for each in ALL_SETS:
        if each.name.upper() == wanted.upper():
            kem_set = Label.of(PRIVATE, each).kem_set
            return (_types(kem_set)[1] if kem_set else PrivateKey).generate(each.name)
    shown = quoted_if_like(wanted, (each.name for each in ALL_SETS))
    raise ValueError(f"unknown parameter set{shown}; choose from {CHOICES}")


def open_public(label: Label, raw: bytes) -> AnyPublic:
    if label.kem_set:
        return _types(label.kem_set)[0].from_bytes(raw, label.kem_set)
    return PublicKey.from_bytes(raw)


def open_private(label: Label, raw: bytes, *, allow_weak: bool) -> AnyPrivate:
    if label.kem_set:
        return _types(label.kem_set)[1].from_bytes(raw, label.kem_set)
    return PrivateKey.from_bytes(raw, allow_weak=allow_weak)
