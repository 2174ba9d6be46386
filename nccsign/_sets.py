"""Every parameter set, with its sizes and its PEM labels. This needs no compiled library.

A family's sets stand in the order in which its C library numbers them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from nccsign._types import Generic, NamedTuple, TypeVar
from nccsign._wording import quoted_if_like, type_name

X25519_SIZE = 32


class _SigningFields(NamedTuple):
    name: str
    level: int
    public_key_size: int
    private_key_size: int
    signature_size: int


class _KemFields(NamedTuple):
    name: str
    public_key_size: int
    private_key_size: int
    ciphertext_size: int
    shared_secret_size: int


class SigningSet(_SigningFields):
    """A set's name, its NIST security category, and its sizes in bytes."""

    __slots__ = ()


class KemSet(_KemFields):
    """A set's name, and its sizes in bytes."""

    __slots__ = ()


class HybridSet(_KemFields):
    """A set's name, and its sizes in bytes, X25519's included."""

    __slots__ = ()


AnySet = SigningSet | KemSet | HybridSet
SetT = TypeVar("SetT", bound=AnySet)


class Family(Generic[SetT]):
    """The sets of one public package, in which their class goes by the name ParameterSet."""

    def __init__(self, use: str, package: str, sets: Iterable[SetT]) -> None:
        self.use: str = use  # As in "a signing key".
        self.package: str = package
        self.sets: tuple[SetT, ...] = tuple(sets)
        self.by_name: Mapping[str, SetT] = MappingProxyType({s.name: s for s in self.sets})
        self._type = type(self.sets[0])
        self._type.__module__ = package
        self._type.__name__ = self._type.__qualname__ = "ParameterSet"

    def find(self, wanted: str | SetT) -> SetT:
        """The set that a `parameter_set` argument stands for."""
        if isinstance(wanted, str):
            name, found = wanted, _BY_UPPER_NAME.get(wanted.upper())
        elif isinstance(wanted, self._type):
            name, found = str(wanted.name), wanted if wanted in self.sets else None
        else:
            ours = f"{self.package}.ParameterSet"
            raise TypeError(f"parameter_set must be a name or an {ours}, not {type_name(wanted)}")
        if found and found.name in self.by_name:
            return self.by_name[found.name]
        where = f": that is {_WHERE[family_of(found.name)]}" if found else ""
        raise ValueError(
            f"unknown parameter set{quoted_if_like(name, _BY_UPPER_NAME)}{where}; "
            f"choose from {', '.join(self.by_name)}"
        )


SIGNING = Family(
    "signing",
    "nccsign",
    [
        SigningSet("NCC-Sign-1", 1, 1760, 2688, 2912),
        SigningSet("NCC-Sign-3", 3, 2336, 3552, 3872),
        SigningSet("NCC-Sign-5p", 5, 3104, 4448, 5152),
        SigningSet("NCC-Sign-5", 5, 3200, 5568, 6080),
    ],
)
KEMS = Family(
    "KEM",
    "nccsign.kem",
    [
        KemSet("NTRU+768", 1152, 2336, 1152, 32),
        KemSet("NTRU+864", 1296, 2624, 1296, 32),
        KemSet("NTRU+1152", 1728, 3488, 1728, 32),
        KemSet("sntrup653", 994, 1518, 897, 32),
        KemSet("sntrup761", 1158, 1763, 1039, 32),
        KemSet("ntruhps2048509", 699, 935, 699, 32),
        KemSet("ntruhps2048677", 930, 1234, 930, 32),
        KemSet("ntruhps4096821", 1230, 1590, 1230, 32),
        KemSet("ntruhrss701", 1138, 1450, 1138, 32),
    ],
)
HYBRIDS = Family(
    "hybrid",
    "nccsign.hybrid",
    [
        HybridSet(
            f"{name}-X25519", public + X25519_SIZE, private + X25519_SIZE, sent + X25519_SIZE, 32
        )
        for name, public, private, sent, _ in KEMS.sets
    ],
)
AnyFamily = Family[SigningSet] | Family[KemSet] | Family[HybridSet]
FAMILIES: tuple[AnyFamily, ...] = SIGNING, KEMS, HYBRIDS
ALL_SETS: tuple[AnySet, ...] = (*SIGNING.sets, *KEMS.sets, *HYBRIDS.sets)

LONGEST_SIGNATURE = max(each.signature_size for each in SIGNING.sets)
DEFAULT_SIGNING, DEFAULT_KEM, DEFAULT_HYBRID = "NCC-Sign-3", "NTRU+768", "NTRU+768-X25519"

_BY_UPPER_NAME = {each.name.upper(): each for each in ALL_SETS}
_WHERE: dict[AnyFamily, str] = {
    SIGNING: "for signing",
    KEMS: "a KEM, in nccsign.kem",
    HYBRIDS: "a hybrid, in nccsign.hybrid",
}

# The length of a raw signing key names its set.
SETS_BY_KEY_SIZE = {
    "public": {each.public_key_size: each for each in SIGNING.sets},
    "private": {each.private_key_size: each for each in SIGNING.sets},
}


def family_of(name: str) -> AnyFamily:
    return next(family for family in FAMILIES if name in family.by_name)


def kem_of(hybrid: HybridSet) -> KemSet:
    return KEMS.by_name[hybrid.name.removesuffix("-X25519")]


def key_size(parameters: AnySet, kind: str) -> int:
    return parameters.public_key_size if kind == "public" else parameters.private_key_size


def keys_of_length(size: int) -> list[tuple[AnySet, str]]:
    """The set and kind of each raw key that has this length."""
    kinds = "public", "private"
    return [(each, kind) for each in ALL_SETS for kind in kinds if key_size(each, kind) == size]


PUBLIC, PRIVATE, ENCRYPTED = "PUBLIC KEY", "PRIVATE KEY", "ENCRYPTED PRIVATE KEY"
_KINDS = {PUBLIC: "public", PRIVATE: "private", ENCRYPTED: "private"}
_SIGNING_SCHEME = "NCC-SIGN"


class _LabelFields(NamedTuple):
    form: str  # PUBLIC, PRIVATE or ENCRYPTED.
    kem_set: str | None = None  # A KEM's or a hybrid's name; None for a signing key.


class Label(_LabelFields):
    """What a PEM block says that it holds. Signing's sets share their labels."""

    __slots__ = ()

    @staticmethod
    def of(form: str, parameters: AnySet) -> Label:
        return Label(form, None if isinstance(parameters, SigningSet) else parameters.name)

    @staticmethod
    def parse(text: str) -> Label | None:
        """The label, if it is one of ours."""
        scheme, _, form = text.partition(" ")
        named = _BY_UPPER_NAME.get(scheme)
        label = Label.of(form, named) if named else Label(form)
        return label if form in _KINDS and str(label) == text else None

    def __str__(self) -> str:
        return f"{(self.kem_set or _SIGNING_SCHEME).upper()} {self.form}"

    @property
    def kind(self) -> str:
        return _KINDS[self.form]

    @property
    def use(self) -> str:
        return (family_of(self.kem_set) if self.kem_set else SIGNING).use

    @property
    def sets(self) -> tuple[AnySet, ...]:
        """Those that a key under this label may be of."""
        return (_BY_UPPER_NAME[self.kem_set.upper()],) if self.kem_set else SIGNING.sets
