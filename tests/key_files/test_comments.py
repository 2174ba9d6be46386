"""A key behind a comment mark is revoked. Keyrings, and insisting on a set."""

import json
import textwrap

import pytest

import nccsign
from nccsign import InvalidKey, PrivateKey, PublicKey, kem, load_keyring

KEYS = [PrivateKey.from_seed(bytes([n]) * 32, "NCC-Sign-1").public_key() for n in range(3)]
FIRST, REVOKED, LAST = (key.to_pem() for key in KEYS)
BEGIN, *_, END = FIRST.splitlines()

MARKS = ["#", "##", "//", "///", ";", ";;", "--", "%", "!", "::", "REM ", "rem ", "' ", "\uff03"]
BRACKETS = [("/*", "*/"), ("<!--", "-->"), ("<#", "#>"), ("{#", "#}"), ("(*", "*)")]


def joined(pem):
    return pem.replace("\n", " ")


def escaped(pem):
    return pem.replace("\n", "\\n")


def commented(pem):
    """Each way to comment a key out, as whole lines."""
    for mark in MARKS:
        for lead in (mark, f"{mark} ", f" \t{mark} ", f"{mark} revoked: ", f"{mark}Bob's: "):
            yield lead + pem
            yield f"{lead}{joined(pem)}\n"
        yield textwrap.indent(pem, f"{mark} ")
        yield f"{mark} old\\n{escaped(pem)}\n"
    for mark in ("#", "//", ";", "--", "%"):
        yield f'{mark} KEY="{escaped(pem)}"\n'
        yield f'{mark} "key": {json.dumps("a note" + chr(10) + pem)},\n'
        yield f'KEY="none" {mark} was "{escaped(pem)}"\n'
        yield f"Bob's laptop {mark} Bob's, lost: {joined(pem)}\n"
        yield f"- {mark} {joined(pem)}\n"
        yield f'KEY="{mark} {pem}"\n'
        for inside in (f"{mark} {pem}", f'ring\n{mark} "lost" {pem}'):
            yield json.dumps({"key": inside}) + "\n"
            yield json.dumps(json.dumps({"key": inside})) + "\n"
    for opening, closing in BRACKETS:
        yield f"{opening}{pem.strip()}{closing}\n"
        yield f"{opening} revoked\n\n{pem}{closing}\n"
        yield f"<key>{opening} {joined(pem)} {closing}</key>\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_ring_leaves_out_a_commented_key(newline):
    for text in commented(REVOKED):
        ring = (FIRST + text + LAST).replace("\n", newline)
        assert load_keyring(ring) == [KEYS[0], KEYS[2]], text[:60]


@pytest.mark.parametrize("package", [nccsign, kem])
@pytest.mark.parametrize("kind", ["public", "private"])
def test_no_reader_loads_a_commented_key(package, kind):
    old, new = (package.PrivateKey.from_seed(bytes([n]) * 32) for n in range(2))
    if kind == "public":
        old, new = old.public_key(), new.public_key()
    for text in commented(old.to_pem()):
        with pytest.raises(InvalidKey, match=f"no {kind} key: .* commented out"):
            type(old).from_pem("\ufeff" + text)
    assert type(old).from_pem(f"# {old.to_pem()}{new.to_pem()}").to_bytes() == new.to_bytes()


def test_a_comment_in_a_ring_that_was_joined_into_one_line():
    for mark in MARKS:
        assert load_keyring(joined(f"{FIRST}{mark} revoked: {REVOKED}")) == KEYS[:1], mark


def test_a_bracket_that_is_never_closed_covers_the_rest():
    for opening, _ in BRACKETS:
        assert load_keyring(f"{FIRST}{opening}\n{REVOKED}{LAST}") == KEYS[:1]


LIVE = {
    "under comments": lambda pem: "".join(f"{mark} Alice\n" for mark in MARKS) + pem,
    "under a quoted BEGIN": lambda pem: f"# Keys start with {BEGIN}\n{pem}",
    "under a quoted END": lambda pem: f"// Keys end with {END}\n{pem}",
    "under both": lambda pem: f"; From {BEGIN} to {END}.\n{pem}",
    "over a quoted BEGIN": lambda pem: f"{pem}# Paste the next {BEGIN} here\n",
    "over a quoted END": lambda pem: f"{pem}# Paste the next after {END}\n",
    "after brackets": lambda pem: "".join(f"{a} {BEGIN} {b} " for a, b in BRACKETS) + pem,
    "after a bracket in a comment": lambda pem: f"// see /* and <!--\n# (* too\n{pem}",
    "after a pattern": lambda pem: f"From keys/*.pub, all (*) of them\n{pem}",
    "with a comment after it": lambda pem: f"{pem.strip()} # Alice\n",
    "numbered": lambda pem: f"Key #1: {joined(pem)}",
    "after a URL": lambda pem: f"https://example.org/a//b#alice {joined(pem)}",
    "an option": lambda pem: f"--key={escaped(pem)}",
    "in a command": lambda pem: f'cd /; run --env KEY="{escaped(pem)}"',
    ".env": lambda pem: f'# Alice\nKEY="# hers\\n{escaped(pem)}" # Alice\n',
    ".env on many lines": lambda pem: f'KEY="{pem}"\n',
    "JSON": lambda pem: json.dumps({"#": "# a", "//": "/* b", "c": '" ; <!--', "key": pem}),
    "JSON with a comment inside": lambda pem: json.dumps(f"# Alice\n{pem}"),
    "JSON with a leading space": lambda pem: json.dumps(f" {pem}"),
    "JSON twice": lambda pem: json.dumps(json.dumps({"note": "# a", "key": f"# b\n{pem}"})),
    "Python": lambda pem: repr({"note": "# a", "key": f"# b\n{pem}".encode()}),
}


@pytest.mark.parametrize("change", LIVE.values(), ids=LIVE)
def test_a_key_that_is_not_commented_out_loads(change):
    assert PublicKey.from_pem(change(FIRST)) == KEYS[0]
    assert load_keyring(change(FIRST) + "\n" + change(LAST)) == [KEYS[0], KEYS[2]]


def test_slashes_in_a_body_are_no_comment():
    keys = [PublicKey.from_bytes(b"\xff" * 32 + key.to_bytes()[32:]) for key in KEYS]
    ring = "".join(key.to_pem() for key in keys)
    assert "\n//" in ring
    assert load_keyring(ring) == load_keyring(joined(ring)) == keys


@pytest.mark.parametrize("line", [1, 5, -1])
@pytest.mark.parametrize("mark", ["#", "//", "REM "])
def test_a_mark_on_a_later_line_only_is_damage(mark, line):
    lines = REVOKED.splitlines()
    lines[line] = mark + lines[line]
    with pytest.raises(InvalidKey, match=r"damaged|wrong length"):
        load_keyring(FIRST + "\n".join(lines))


def test_a_keyring_keeps_its_order_and_has_each_key_once(backend):
    other = PrivateKey.from_seed(bytes(32), "NCC-Sign-5")
    ring = LAST + other.to_pem() + kem.PrivateKey.generate().public_key().to_pem() + FIRST + LAST
    found = load_keyring((ring + other.public_key().to_pem()).encode(), backend=backend)
    assert found == [KEYS[2], KEYS[0], other.public_key()]
    assert {key.backend for key in found} == {backend}


@pytest.mark.parametrize(
    ("ring", "cause"),
    [
        ("", "empty"),
        (f"# {FIRST}", "commented out"),
        (FIRST + LAST[:101] + LAST[166:], "^key 2: wrong length"),
        (FIRST + LAST[500:], "BEGIN line is missing"),
    ],
    ids=["empty", "all revoked", "a line lost", "start cut"],
)
def test_a_keyring_that_is_refused(ring, cause):
    with pytest.raises(InvalidKey, match=cause):
        load_keyring(ring)


def test_a_caller_may_insist_on_a_signing_set(parameter_set):
    private = PrivateKey.from_seed(bytes(32), parameter_set)
    for key in (private, private.public_key()):
        kind, raw = type(key), key.to_bytes()
        for load, source in ((kind.from_bytes, raw), (kind.from_pem, key.to_pem())):
            for same in (parameter_set, parameter_set.name.lower(), None):
                assert load(source, parameter_set=same).to_bytes() == raw
            for other in set(nccsign.PARAMETER_SETS) - {parameter_set.name}:
                with pytest.raises(InvalidKey, match=f"{parameter_set.name} .* but an {other} "):
                    load(source, parameter_set=other)
            with pytest.raises(ValueError, match="that is a KEM"):
                load(source, parameter_set="NTRU+768")
