"""Keys as text, with and without a passphrase."""

import base64
import hashlib
import json
import sys
import textwrap
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from nccsign import InvalidKey, PrivateKey, PublicKey, WeakKey, _encryption, kem
from nccsign._encryption import DEFAULT_COST, Cost

KEY = PrivateKey.from_seed(bytes(32), "NCC-Sign-1")
PUBLIC_PEM, PRIVATE_PEM = KEY.public_key().to_pem(), KEY.to_pem()
ENCRYPTED = "NCC-SIGN ENCRYPTED PRIVATE KEY"
OTHER_PEM = "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA\n-----END PUBLIC KEY-----\n"


@pytest.fixture(autouse=True)
def cheap_scrypt(monkeypatch):
    monkeypatch.setattr(_encryption, "DEFAULT_COST", Cost(4, 2, 3))


@pytest.fixture(params=["public", "private", "encrypted"])
def form(request):
    """A key's text, the function from such text to a raw key, and the right result."""
    if request.param == "public":
        raw = KEY.public_key().to_bytes()
        return PUBLIC_PEM, lambda text: PublicKey.from_pem(text).to_bytes(), raw
    options = {"passphrase": "secret"} if request.param == "encrypted" else {}
    pem = KEY.to_pem(**options)
    return pem, lambda text: PrivateKey.from_pem(text, **options).to_bytes(), KEY.to_bytes()


def armour(label, body):
    lines = textwrap.fill(base64.b64encode(body).decode(), 64)
    return f"-----BEGIN {label}-----\n{lines}\n-----END {label}-----\n"


def body_of(pem):
    return base64.b64decode("".join(pem.splitlines()[1:-1]))


def rewrap(pem, width):
    begin, *lines, end = pem.splitlines()
    return "\n".join([begin, *textwrap.wrap("".join(lines), width), end])


def test_round_trip(key, backend):
    public = key.public_key()
    assert public.to_pem() == armour("NCC-SIGN PUBLIC KEY", public.to_bytes())
    assert key.to_pem() == armour("NCC-SIGN PRIVATE KEY", key.to_bytes())
    for original, loaded in [
        (public, PublicKey.from_pem(public.to_pem(), backend=backend)),
        (key, PrivateKey.from_pem(key.to_pem(), backend=backend)),
        (key, PrivateKey.from_pem(key.to_pem(passphrase="x"), passphrase="x", backend=backend)),
    ]:
        assert (loaded.to_bytes(), loaded.backend) == (original.to_bytes(), backend)


SAVED = {
    "bytes": str.encode,
    "bytearray": lambda pem: bytearray(pem.encode()),
    "CRLF": lambda pem: pem.replace("\n", "\r\n"),
    "CR": lambda pem: pem.replace("\n", "\r"),
    "BOM": lambda pem: pem.encode("utf-8-sig"),
    "BOM in a str": lambda pem: "\ufeff" + pem,
    "indented": lambda pem: textwrap.indent(pem, " \t "),
    "no-break spaces": lambda pem: textwrap.indent(pem, "\xa0").encode(),
    "trailing spaces and blank lines": lambda pem: pem.replace("\n", " \n\n"),
    "76 columns": lambda pem: rewrap(pem, 76),
    "odd width": lambda pem: rewrap(pem, 37),
    "one line": lambda pem: pem.replace("\n", " "),
    "in JSON": lambda pem: json.dumps({"key": pem}),
    "in JSON with CRLF and tabs": lambda pem: json.dumps(pem.replace("\n", "\r\n\t")),
    "in JSON twice": lambda pem: json.dumps(json.dumps(pem)),
    "in a .env file": lambda pem: b'KEY="' + pem.encode("unicode_escape") + b'"\n',
    "one digit a line": lambda pem: rewrap(pem, 1),
    "after a ruled comment": lambda pem: "-----about this" + pem,
    "a lone surrogate before": lambda pem: "\udce9" + pem,
    "no final newline": str.rstrip,
    "text around": lambda pem: f"Voil\xe0 -----\n{pem}-- \nAndr\xe9".encode("latin-1"),
    "among other blocks": lambda pem: OTHER_PEM + pem + OTHER_PEM,
    "exactly 1 MiB": lambda pem: pem.ljust(1 << 20),
}


@pytest.mark.parametrize("change", SAVED.values(), ids=SAVED)
def test_text_as_people_save_it(form, change):
    pem, load, raw = form
    assert load(change(pem)) == raw


REFUSED = {
    "empty": (lambda pem: "", "empty"),
    "no armour": (lambda pem: "ssh-ed25519 AAAA", "no -----BEGIN line"),
    "another algorithm": (lambda pem: OTHER_PEM, "not an NCC-Sign key.*labelled PUBLIC KEY"),
    "end cut": (lambda pem: pem[:500], "truncated.*END"),
    "cut in the first line": (lambda pem: pem[:25], "truncated.*BEGIN"),
    "start cut": (lambda pem: pem[500:], "truncated.*BEGIN"),
    "a character lost": (lambda pem: pem[:60] + pem[61:], "truncated or damaged"),
    "a line lost": (lambda pem: pem[:200] + pem[265:], "wrong length|truncated"),
    "quoted": (lambda pem: textwrap.indent(pem, "> "), "'>' on line 2 is not base64"),
    "invisible": (lambda pem: pem[:150] + "\u200b" + pem[150:], r"'\\u200b' on line 3"),
    "another escape": (lambda pem: pem[:150] + "\\x" + pem[150:], r"'\\\\' on line 3"),
    "padding inside": (lambda pem: pem[:150] + "====" + pem[150:], "base64 is incomplete"),
    "UTF-16": (lambda pem: pem.encode("utf-16"), "UTF-16"),
    "UTF-16 with no BOM": (lambda pem: pem.encode("utf-16-be"), "UTF-16"),
    "UTF-16 read as text": (lambda pem: pem.encode("utf-16").decode("latin-1"), "UTF-16"),
    "two keys": (lambda pem: pem + pem, "found 2 keys"),
    "large str": (lambda pem: pem.ljust((1 << 20) + 1), "over 1 MiB"),
    "large bytes": (lambda pem: pem.encode().ljust((1 << 20) + 1), "over 1 MiB"),
}


@pytest.mark.parametrize(("change", "cause"), REFUSED.values(), ids=REFUSED)
def test_other_text_names_the_cause(form, change, cause):
    pem, load, _ = form
    with pytest.raises(InvalidKey, match=cause):
        load(change(pem))


def test_the_other_kind_of_key():
    for pem in PRIVATE_PEM, KEY.to_pem(passphrase="x"):
        with pytest.raises(InvalidKey, match="a private key, but a public key is needed"):
            PublicKey.from_pem(pem)
    with pytest.raises(InvalidKey, match="a public key, but a private key is needed"):
        PrivateKey.from_pem(PUBLIC_PEM)


def test_both_kinds_in_one_file():
    assert PublicKey.from_pem(PRIVATE_PEM + PUBLIC_PEM) == KEY.public_key()
    assert PrivateKey.from_pem(PUBLIC_PEM + PRIVATE_PEM).to_bytes() == KEY.to_bytes()


def test_a_path_is_not_text():
    with pytest.raises(TypeError, match="text must be"):
        PublicKey.from_pem(Path("name.pub"))


def test_a_weak_key_needs_consent():
    vectors = json.loads((Path(__file__).parents[1] / "vectors/NCC-Sign-1.json").read_text())
    raw = bytes.fromhex(vectors["kpqclean"][0]["sk"])
    pem = armour("NCC-SIGN PRIVATE KEY", raw)
    with pytest.raises(WeakKey):
        PrivateKey.from_pem(pem)
    assert PrivateKey.from_pem(pem, allow_weak=True).to_bytes() == raw


@pytest.mark.parametrize(
    ("passphrase", "encoded"),
    [("e\u0301 \ufb01 ", "\xe9 \ufb01 ".encode()), (b"e\xcc\x81\xff\0", b"e\xcc\x81\xff\0")],
)
def test_encryption_is_as_documented(passphrase, encoded):
    pem = KEY.to_pem(passphrase=passphrase)
    body = body_of(pem)
    assert pem == armour(ENCRYPTED, body)
    assert body[:4] == bytes([1, 4, 2, 3])
    secret = hashlib.scrypt(encoded, salt=body[4:20], n=16, r=2, p=3, dklen=32)
    assert ChaCha20Poly1305(secret).decrypt(bytes(12), body[20:], body[:20]) == KEY.to_bytes()


def test_a_kem_keys_label_is_authenticated(kem_set):
    key = kem.PrivateKey.from_seed(bytes(32), kem_set)
    pem, label = key.to_pem(passphrase="x"), f"{kem_set.name.upper()} ENCRYPTED PRIVATE KEY"
    body = body_of(pem)
    assert pem == armour(label, body)
    cipher = ChaCha20Poly1305(hashlib.scrypt(b"x", salt=body[4:20], n=16, r=2, p=3, dklen=32))
    assert cipher.decrypt(bytes(12), body[20:], body[:20] + label.encode()) == key.to_bytes()


def test_the_salt_is_fresh():
    assert body_of(KEY.to_pem(passphrase="x"))[4:20] != body_of(KEY.to_pem(passphrase="x"))[4:20]


@pytest.mark.parametrize("index", [0, 1, 2, 3, 4, 19, 20, -1])
def test_every_field_is_authenticated(index):
    body = bytearray(body_of(KEY.to_pem(passphrase="x")))
    body[index] += 1 if body[index] < 255 else -1
    with pytest.raises(InvalidKey, match="damaged" if index else "version 2"):
        PrivateKey.from_pem(armour(ENCRYPTED, body), passphrase="x")


@pytest.mark.parametrize(
    ("saved", "given", "cause"),
    [
        ("x", "y", "wrong passphrase"),
        ("x", "", "wrong passphrase"),
        ("x", None, "needs its passphrase"),
        (None, "x", "not encrypted"),
    ],
)
def test_wrong_or_missing_passphrase(saved, given, cause):
    with pytest.raises(InvalidKey, match=cause):
        PrivateKey.from_pem(KEY.to_pem(passphrase=saved), passphrase=given)


@pytest.mark.parametrize(
    ("passphrase", "kind", "cause"),
    [
        ("", ValueError, "empty"),
        (b"", ValueError, "empty"),
        ("secret\udcff", ValueError, "not valid Unicode"),
        (True, TypeError, "passphrase must be"),
    ],
)
def test_unusable_passphrase(passphrase, kind, cause):
    with pytest.raises(kind, match=cause) as caught:
        KEY.to_pem(passphrase=passphrase)
    assert "secret" not in repr(caught.value)


def body_with(cost):
    return bytes([1, *cost]) + bytes(16 + KEY.parameter_set.private_key_size + 16)


@pytest.mark.parametrize(
    ("cost", "cause"),
    [
        ((18, 9, 1), "excessive.*memory"),
        ((255, 255, 255), "excessive.*memory"),
        ((16, 8, 17), "excessive.*time"),
        ((0, 8, 1), "does not allow"),
        ((10, 0, 1), "does not allow"),
        ((10, 8, 0), "does not allow"),
        ((16, 1, 1), "does not allow"),
    ],
)
def test_a_bad_cost_is_refused_before_any_work(cost, cause, monkeypatch):
    monkeypatch.delattr(_encryption, "_cipher")
    with pytest.raises(InvalidKey, match=cause):
        PrivateKey.from_pem(armour(ENCRYPTED, body_with(cost)), passphrase="x")


@pytest.mark.parametrize("cost", [DEFAULT_COST, (18, 8, 4), (16, 8, 16), (15, 1, 1), (1, 1, 1)])
def test_costs_up_to_the_limits_are_allowed(cost):
    assert _encryption.check_header(body_with(cost), [len(KEY.to_bytes())]) == (cost, bytes(16))


def test_the_default_cost_fits_a_small_machine():
    assert (DEFAULT_COST, DEFAULT_COST.memory) == ((16, 8, 2), 64 << 20)


def test_only_a_passphrase_needs_cryptography(monkeypatch):
    encrypted = KEY.to_pem(passphrase="x")
    for name in [name for name in sys.modules if name.startswith("cryptography")]:
        monkeypatch.setitem(sys.modules, name, None)
    assert PrivateKey.from_pem(KEY.to_pem()).to_bytes() == KEY.to_bytes()
    with pytest.raises(ImportError, match=r"nccsign\[passphrase\]"):
        KEY.to_pem(passphrase="x")
    with pytest.raises(ImportError, match=r"nccsign\[passphrase\]"):
        PrivateKey.from_pem(encrypted, passphrase="x")
