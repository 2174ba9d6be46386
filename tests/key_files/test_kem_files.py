"""KEM and hybrid keys as text, and keys given to the wrong loader."""

import base64
import re
from itertools import permutations

import pytest
from key_support import loader

import nccsign
from nccsign import InvalidKey, _encryption, _pem, hybrid, kem

pytestmark = pytest.mark.usefixtures("cheap_scrypt")
USES = {nccsign: "signing", kem: "KEM", hybrid: "hybrid"}


@pytest.fixture
def cheap_scrypt(monkeypatch):
    monkeypatch.setattr(_encryption, "DEFAULT_COST", _encryption.Cost(4, 1, 1))


@pytest.fixture(scope="module")
def every_key():
    """Both keys of every set, for signing too."""
    private = [
        package.PrivateKey.from_seed(bytes(32), name)
        for package in USES
        for name in package.PARAMETER_SETS
    ]
    return private + [each.public_key() for each in private]


@pytest.fixture(scope="module", params=[*kem.PARAMETER_SETS, *hybrid.PARAMETER_SETS])
def kem_key(request, backend):
    package = kem if request.param in kem.PARAMETER_SETS else hybrid
    return package.PrivateKey.from_seed(bytes(32), request.param, backend=backend)


def package_of(key):
    return next(each for each in USES if key.parameter_set.name in each.PARAMETER_SETS)


def is_kem(key):
    return package_of(key) is not nccsign


def kind_of(key):
    return type(key).__name__.removesuffix("Key").lower()


def test_the_label_names_the_set(kem_key, backend):
    for key in (kem_key, kem_key.public_key()):
        label = f"{key.parameter_set.name} {kind_of(key)} key".upper()
        begin, *lines, end = key.to_pem().splitlines()
        assert (begin, end) == (f"-----BEGIN {label}-----", f"-----END {label}-----")
        assert base64.b64decode("".join(lines)) == key.to_bytes()
        loaded = type(key).from_pem(key.to_pem(), backend=backend)
        assert (repr(loaded), loaded.to_bytes()) == (repr(key), key.to_bytes())


def test_passphrases(kem_key):
    text = kem_key.to_pem(passphrase="right")
    assert text.startswith(f"-----BEGIN {kem_key.parameter_set.name.upper()} ENCRYPTED PRIVATE KEY")
    assert type(kem_key).from_pem(text, passphrase=b"right").to_bytes() == kem_key.to_bytes()
    for given, passphrase, cause in [
        (text, "wrong", "wrong passphrase"),
        (text, None, "needs its passphrase"),
        (kem_key.to_pem(), "right", "not encrypted"),
    ]:
        with pytest.raises(InvalidKey, match=cause):
            type(kem_key).from_pem(given, passphrase=passphrase)


def test_a_caller_may_insist_on_a_set(every_key):
    for key in filter(is_kem, every_key):
        own = key.parameter_set
        assert type(key).from_pem(key.to_pem(), parameter_set=own).to_bytes() == key.to_bytes()
        for other in set(package_of(key).PARAMETER_SETS) - {own.name}:
            cause = f"this is an {own.name} key, but an {other} key is needed"
            with pytest.raises(InvalidKey, match=re.escape(cause)):
                type(key).from_pem(key.to_pem(), parameter_set=other.lower())


def label_of(text):
    return text.split("-----")[1].removeprefix("BEGIN ")


def test_no_encrypted_key_opens_under_another_label(every_key):
    texts = {key: key.to_pem(passphrase="x") for key in every_key if kind_of(key) == "private"}
    for key, other in permutations(texts, 2):
        if is_kem(key) or is_kem(other):
            relabelled = texts[key].replace(label_of(texts[key]), label_of(texts[other]))
            with pytest.raises(InvalidKey):
                type(other).from_pem(relabelled, passphrase="x")


def test_the_label_is_authenticated_even_if_two_sets_keys_were_as_long(monkeypatch):
    text = kem.PrivateKey.generate("NTRU+768").to_pem(passphrase="x")
    monkeypatch.setattr(_pem, "private_sizes", lambda label: [2336])
    for scheme in ("NTRU+864", "NCC-SIGN"):
        block = _pem.unwrap(text.replace("NTRU+768", scheme), ["private"], ["KEM", "signing"])
        with pytest.raises(InvalidKey, match="wrong passphrase"):
            _pem.open_private(block, "x")


def test_a_raw_key_given_to_any_other_loader_is_named(every_key):
    for key, other in permutations(every_key, 2):
        if type(key) is not type(other) or is_kem(key):  # Signing's loaders take any set.
            use = f" {USES[package_of(key)]}" if is_kem(key) else ""
            name = f"{key.parameter_set.name} {kind_of(key)}{use} key"
            with pytest.raises(InvalidKey, match=re.escape(name)):
                loader(other)(key.to_bytes())


def test_pem_for_the_other_purpose_is_named(every_key):
    for key in every_key:
        for other in USES.keys() - {package_of(key)}:
            cause = f"{USES[package_of(key)]} key .* a {USES[other]} key is"
            for kind in (other.PublicKey, other.PrivateKey):
                with pytest.raises(InvalidKey, match=cause):
                    kind.from_pem(key.to_pem())


def test_one_text_may_hold_a_key_for_each_purpose():
    keys = [package.PrivateKey.generate() for package in USES]
    for key in keys:
        assert type(key).from_pem("".join(k.to_pem() for k in keys)).to_bytes() == key.to_bytes()


def test_a_damaged_signing_key_is_not_taken_for_a_kem_key_of_its_length():
    with pytest.raises(InvalidKey, match=r"^damaged public key: t1 is out of range$"):
        nccsign.PublicKey.from_bytes(b"\xff" * kem.PARAMETER_SETS["NTRU+768"].private_key_size)
