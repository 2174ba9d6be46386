"""A secret that is given as an argument, by mistake, is never repeated."""

import base64
import os
from hashlib import shake_256
from pathlib import Path

import pytest
from cli_support import (
    KEY,
    cli_fixture,  # noqa: F401
    folder,
)

RAW, PEM = KEY.to_bytes(), KEY.to_pem()
KEY_TEXTS = {
    "PEM": PEM.strip(),
    "escaped": PEM.replace("\n", "\\n"),
    "body": "\n".join(PEM.splitlines()[1:-1]),
    "base64": base64.b64encode(RAW).decode(),
    "base64 for URLs": base64.urlsafe_b64encode(RAW).decode(),
    "base64 of PEM": base64.encodebytes(PEM.encode()).decode(),
    "base85": base64.b85encode(RAW).decode(),
    "hexadecimal": RAW.hex(),
    "hexadecimal bytes": RAW.hex(" "),
    "C array": ", ".join(map(hex, RAW)),
    "repr": repr(RAW),
    # A shell drops the zeros.
    "raw": os.fsdecode(RAW.replace(b"\0", b"")),
    "UTF-16": os.fsdecode(PEM.encode("utf-16").replace(b"\0", b"")),
}
PLACES = [
    "{}",
    "sign -k {} doc",
    "sign -k{} doc",
    "sign --key={} doc",
    "sign -k me.key {}",
    "sign -k me.key doc -o {}",
    "sign -k me.key doc --unknown={}",
    "sign -k locked.key doc --passphrase-file {}",
    "verify -k me.pub doc -s {}",
    "verify --keyring {} doc",
    "keygen new --set {}",
    "keygen new --force={}",
    "passphrase -k {}",
    "export -k {} --private -o -",
    "info {}",
    "info me.key {}",
]


@pytest.mark.parametrize("text", KEY_TEXTS.values(), ids=KEY_TEXTS)
def test_key_text_in_any_place(cli, text):
    errors = set()
    for place in [*PLACES, "keygen {}"]:
        quoted = [word.replace("{}", text) for word in place.split()]
        unquoted = [os.fsdecode(word) for word in os.fsencode(place.replace("{}", text)).split()]
        for words in quoted, unquoted:
            errors.add(cli.fails("", "the arguments seem to hold the text of a key", more=words))
    (error,) = errors
    assert error.endswith("with -k -\n")


@pytest.mark.parametrize(
    "piece",
    [PEM.splitlines()[2], "\n".join(PEM.splitlines()[1:4]), RAW[32:64].hex(), PEM[:200]],
    ids=["a line", "three lines", "a seed", "the start"],
)
def test_a_piece_of_a_key_in_any_place(cli, piece):
    for place in PLACES:
        result = cli("", *[word.replace("{}", piece) for word in place.split()])
        assert not any(piece[at : at + 8] in result.err for at in range(len(piece) - 7)), place
        if result.status == 0:  # It could be a new file's name.
            Path(piece).unlink()


@pytest.mark.parametrize("secret", ["hunter2", "-punter2", "hunter2 'hunter2\\", "hunter2/"])
@pytest.mark.parametrize(
    "place",
    [
        "sign -k locked.key doc --passphrase={}",
        "sign -k locked.key --passphrase {} doc",
        "sign -k locked.key doc --passphrase {} {}",
        "sign -k locked.key doc --password={}",
        "sign -k locked.key doc --pass {}",
        "sign -k locked.key doc -p {}",
        "sign -k locked.key doc --passphrase-file {}",
        "sign -k locked.key doc --passphrase-file={}",
        "--passphrase {} sign -k locked.key doc",
        "keygen new --passphrase={}",
        "keygen new --passphrase {}",
        "keygen --passphrase {} new",
        "keygen --passphrase {}",
        "passphrase -k me.key {}",
        "passphrase -k me.key --new-passphrase {}",
        "passphrase -k me.key --new-passphrase-file {}",
    ],
)
def test_a_passphrase_in_any_place(cli, place, secret, monkeypatch):
    def no_answer(prompt):
        raise EOFError

    monkeypatch.setattr("nccsign._cli.passphrases.getpass", no_answer)
    words = [word.replace("{}", secret) for word in place.split()]
    assert "unter2" not in cli.fails("", "", more=words)


def test_a_passphrase_is_not_given_away_by_replacing_it(cli):
    error = cli.fails(
        "pubkey -k locked.key --passphrase-file such", "[what follows --passphrase-file"
    )
    assert error.endswith("]: No such file or directory\n")


def test_names_that_exist_are_no_secrets(cli):
    deep = Path(*["d" * 200] * 3)
    deep.mkdir(parents=True)
    names = [f"{index:064x}" for index in range(10)] + ["a-----b", str(deep / "x")]
    for name in names:
        Path(name).touch()
    assert cli("sign -k me.key", *names).status == 0
    assert cli("verify -k me.pub", *names).out.decode().split()[::2] == [f"{n}:" for n in names]
    assert cli(f"sign -k me.key doc -o {deep}/new").status == 0
    assert cli(f"sign -k me.key doc -o {'f' * 64}").status == 0
    assert "f" * 64 in folder()
    assert cli(f"keygen {'e' * 64}").status == 0
    cli.fails(f"keygen {'e' * 64}", f"{'e' * 64}.key: already exists")


def test_ordinary_names_that_are_missing_are_shown(cli):
    names = [f"dist/package-{index}.0-cp310-abi3-manylinux_2_17_aarch64.whl" for index in range(50)]
    names += [f"usr/bin/tool{index}" for index in range(100)]
    lines = cli("verify -k me.pub", *names).err.splitlines()
    assert lines == [f"nccsign: {name}: No such file or directory" for name in names]


@pytest.mark.parametrize(
    "named",
    [
        lambda digest: digest.hex(),
        lambda digest: digest[:16].hex().upper(),
        lambda digest: f"Blobs/sha256-{digest.hex()}",
        lambda digest: base64.b32encode(digest).decode().lower(),
    ],
    ids=["SHA-256", "MD5", "in a folder", "base32"],
)
def test_missing_files_that_are_named_by_hashes_stop_no_other(cli, named):
    names = [named(shake_256(bytes([index])).digest(32)) for index in range(20)]
    for start, done in ("verify -k me.pub", b"OK"), ("sign -k me.key", b"wrote doc.sig"):
        result = cli(start, *names, "doc")
        assert (result.status, result.out) == (2, b"doc: %s\n" % done)
        assert result.err.count(": No such file or directory\n") == len(names)


@pytest.mark.parametrize("width", [32, 60, 64])
def test_lines_of_a_key_that_pass_for_hashes_are_not_shown(cli, width):
    lines = RAW.hex(" ", -width // 2).split()
    for place in PLACES:
        result = cli(place.replace("{}", " ".join(lines)))
        assert result.status == 2
        assert not any(line[:8] in result.err for line in lines), place
