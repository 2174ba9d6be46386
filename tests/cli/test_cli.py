"""The command's verbs, inputs, lines and statuses."""

import base64
import json
import os
import shutil
import sys
from hashlib import shake_256
from pathlib import Path
from subprocess import PIPE

import pytest
from cli_support import (
    KEY,
    MESSAGE,
    PASSPHRASE,
    SIGNATURE,
    cli_fixture,  # noqa: F401
    folder,
    pipe,
    piped_in,
    python,
    redirected,
)

import nccsign
from nccsign import PrivateKey, PublicKey
from nccsign._backends import find_backend
from nccsign._broken import exit_if_running

SIGN = "sign --deterministic -o - doc"


def test_from_keygen_to_verify(cli, parameter_set):
    name = parameter_set.name
    wrote = f"wrote new.key and new.pub ({name})\n".encode()
    assert cli(f"keygen new --set {name.lower()}") == (0, wrote, "")
    assert cli("sign -k new.key doc") == (0, b"doc: wrote doc.sig\n", "")
    assert cli("verify -k new.pub doc") == (0, b"doc: OK\n", "")
    assert cli("pubkey -k new.key") == (0, Path("new.pub").read_bytes(), "")
    public = PublicKey.from_pem(Path("new.pub").read_text())
    assert public.parameter_set == parameter_set
    public.verify(Path("doc.sig").read_bytes(), MESSAGE)


def test_the_default_set(cli):
    assert cli("keygen v1.0").out == b"wrote v1.0.key and v1.0.pub (NCC-Sign-3)\n"


def test_signing_is_hedged_unless_deterministic(cli):
    assert cli(f"{SIGN} -k me.key") == (0, SIGNATURE, "")
    assert cli("sign -k me.key doc -o -").out != cli("sign -k me.key doc -o -").out


def test_named_signature(cli):
    assert cli("sign -k me.key pass -o elsewhere") == (0, b"", "")
    assert cli("verify -k me.pub pass -s elsewhere") == (0, b"pass: OK\n", "")
    assert not Path("pass.sig").exists()


@pytest.mark.parametrize(
    ("line", "content", "out"),
    [
        ("sign -k me.key - -o - --deterministic", MESSAGE, SIGNATURE),
        ("verify -k me.pub - -s doc.sig", MESSAGE, b"standard input: OK\n"),
        ("verify -k me.pub doc -s -", SIGNATURE, b"doc: OK\n"),
        (f"{SIGN} -k -", KEY.to_bytes(), SIGNATURE),
        (f"{SIGN} -k locked.key --passphrase-file -", PASSPHRASE.encode(), SIGNATURE),
    ],
    ids=["sign", "verify", "signature", "key", "passphrase"],
)
def test_standard_input(cli, line, content, out):
    with piped_in(content):
        assert cli(line) == (0, out, "")


def test_non_blocking_standard_input_is_not_cut_short(cli):
    with pipe(b"half") as (source, _), redirected(0, source):
        os.set_blocking(0, False)
        for output in "out", "-":
            cli.fails(f"sign -k me.key - -o {output}", "standard input: the file is non-blocking")


def test_info(cli, backend, monkeypatch):
    monkeypatch.setenv("NCCSIGN_BACKEND", backend)
    assert cli("info").out.decode().splitlines() == [
        f"version: {nccsign.__version__}",
        f"backends: {', '.join(nccsign.backends())}",
        f"backend in use: {backend}",
        f"Keccak path in use: {find_backend(backend).keccak_path}",
    ]


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ("me.pub", "public key"),
        ("me.key", "private key"),
        ("locked.key --passphrase-file pass", "encrypted private key"),
    ],
)
def test_info_on_a_key(cli, arguments, kind):
    fingerprint = shake_256(KEY.public_key().to_bytes()).hexdigest(32)
    expected = f"kind: {kind}\nset: NCC-Sign-1\nfingerprint: {fingerprint}\n"
    assert cli(f"info {arguments}") == (0, expected.encode(), "")


def test_an_unknown_backend(cli, monkeypatch):
    monkeypatch.setenv("NCCSIGN_BACKEND", "gpu")
    cli.fails("verify -k me.pub doc", "NCCSIGN_BACKEND: this machine has no backend 'gpu'")


@pytest.mark.parametrize("line", ["sign --help", "sign -k me.key -o out -h"])
def test_help(cli, line):
    with pytest.raises(SystemExit) as caught:
        cli(line)
    assert caught.value.code == 0
    assert b"--deterministic" in cli.capture.readouterr().out


def test_a_weak_key_needs_consent(cli):
    vectors = json.loads((Path(__file__).parents[1] / "vectors/NCC-Sign-1.json").read_text())
    for field in "pk", "sk", "message", "sig":
        Path(field).write_bytes(bytes.fromhex(vectors["kpqclean"][0][field]))
    assert cli("verify -k pk message -s sig").status == 0
    for line in "sign -k sk message", "pubkey -k sk", "info sk":
        cli.fails(line, "sk: weak private key")
        assert cli(line).err.endswith("--allow-weak\n")
        assert cli(f"{line} --allow-weak").status == 0
    assert cli("verify -k pk message").status == 0


def test_pem_with_the_length_of_a_raw_key(cli):
    Path("padded").write_text(KEY.public_key().to_pem().ljust(3104))
    assert cli("verify -k padded doc").status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a key: it is empty"),
        (KEY.public_key().to_bytes()[:-1], "not a key, or a truncated one"),
        (b"\xff" * 1760, "damaged public key"),
        (KEY.to_bytes(), "2688 bytes is the length of an NCC-Sign-1 private key"),
        (KEY.public_key().to_pem().encode()[:1760], "truncated key"),
        (KEY.public_key().to_pem().encode()[-1760:], "truncated key"),
        (base64.b64encode(KEY.public_key().to_bytes()), "this seems to be a key in base64"),
        (KEY.public_key().to_pem().ljust(2783).encode("utf-16"), "the key is saved as UTF-16"),
    ],
    ids=[
        "empty",
        "raw cut",
        "raw damaged",
        "raw private",
        "end cut",
        "start cut",
        "base64",
        "UTF-16",
    ],
)
def test_bad_key_file(cli, content, cause):
    Path("bad").write_bytes(content)
    cli.fails("verify -k bad doc", f"bad: {cause}")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("verify -k - doc", 2, "too large for a key: over 1 MiB"),
        ("verify -k me.pub doc -s -", 1, "wrong length: over 6080 bytes"),
        ("pubkey -k locked.key --passphrase-file -", 2, "too large for a passphrase file"),
    ],
)
def test_a_huge_file_is_not_read_whole(cli, line, status, cause):
    with Path("huge").open("w+b", 0) as huge, redirected(0, huge):
        huge.truncate(64 << 20)
        result = cli(line)
        assert huge.tell() < 2 << 20
    assert result.status == status
    assert cause in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "the following arguments are required"),
        ("sign doc", "the following arguments are required: -k"),
        ("keygen new --set 2", "unknown parameter set '2'"),
        ("keygen sub/", "argument NAME: it names a directory"),
        ("keygen new --passphrase secret", "unrecognized arguments"),
        ("pubkey -k locked.key --passphrase pass", "unrecognized arguments"),
        ("sign -k me.key doc --output=", "argument -o/--output: the file name is empty"),
        ("sign -k me.key doc pass -o out", "-o names one signature, but there are 2 files"),
        ("verify -k me.pub doc pass -s doc.sig", "-s names one signature"),
        ("sign -k me.key doc -", "standard input: name its signature file with -o"),
        ("verify -k me.pub -", "standard input: name its signature file with -s"),
        ("sign -k me.key - -", "standard input: it can be read only once"),
        ("sign -k - - -o out", "standard input: it can be read only once"),
        ("verify -k me.pub - -s -", "standard input: it can be read only once"),
        ("sign -k me.key -k locked.key doc", "argument -k/--key: given more than once"),
        ("sign -k me.key --key=me.key doc", "argument -k/--key: given more than once"),
        ("sign -k me.key doc -o a -o b", "argument -o/--output: given more than once"),
        ("verify -k me.pub doc -s a -s doc.sig", "argument -s/--signature: given more than once"),
        ("verify --keyring a --keyring me.pub doc", "argument --keyring: given more than once"),
        ("verify -k me.pub --keyring me.pub doc", "argument --keyring: not allowed with"),
        ("verify doc", "one of the arguments -k/--key --keyring is required"),
        ("keygen new --set NCC-Sign-3 --set NCC-Sign-1", "argument --set: given more than once"),
        ("keygen new --set=", "unknown parameter set ''"),
        ("info --passphrase-file a --passphrase-file b", "argument --passphrase-file: given more"),
        ("sign -k doc.sig doc", "doc.sig: this is an NCC-Sign-1 signature, not a key"),
        ("sign -k gone doc", "gone: No such file"),
        ("sign -k me.key gone", "gone: No such file"),
        ("sign -k me.key .", ".: Is a directory"),
        ("sign -k me.pub doc", "me.pub: this is a public key, but a private key is needed"),
        ("verify -k locked.key doc", "locked.key: this is a private key, but a public key"),
        ("verify -k me.pub pass", "pass.sig: No such file"),
        ("verify -k me.pub gone -s pass", "gone: No such file"),
        ("verify -k me.pub doc -s .", ".: Is a directory"),
        ("pubkey -k me.key --passphrase-file pass", "me.key: a passphrase was given"),
        ("pubkey -k locked.key --passphrase-file me.pub", "locked.key: wrong passphrase"),
        (
            "pubkey -k locked.key --passphrase-file gone",
            "[what follows --passphrase-file, not shown",
        ),
    ],
)
def test_errors(cli, line, cause):
    cli.fails(line, cause)


@pytest.mark.parametrize(
    ("signature", "cause"),
    [
        (KEY.sign(b"another"), "the signature does not match"),
        (SIGNATURE + b"\n", "wrong length"),
        (b"", "wrong length"),
        (KEY.to_pem().encode(), "wrong length: this seems to be a key"),
        (
            PrivateKey.from_seed(bytes(32)).sign(MESSAGE),
            "wrong length: an NCC-Sign-1 signature has 2912 bytes, not 3872, as one of NCC-Sign-3",
        ),
    ],
    ids=["another message", "longer", "empty", "a key", "another set"],
)
def test_bad_signature(cli, signature, cause):
    Path("doc.sig").write_bytes(signature)
    cli.fails("verify -k me.pub doc", f"doc: bad signature in doc.sig: {cause}", status=1)


AS_TEXT = {
    "base64": base64.b64encode,
    "base64 in lines": base64.encodebytes,
    "base64 for URLs": lambda data: base64.urlsafe_b64encode(data).rstrip(b"="),
    "base64 as UTF-16": lambda data: base64.encodebytes(data).decode().encode("utf-16"),
    "hexadecimal": lambda data: data.hex().encode(),
    "hexadecimal in lines": lambda data: data.hex("\n", 30).upper().encode("utf-8-sig"),
    "hexadecimal with colons": lambda data: data.hex(":").encode(),
}


@pytest.mark.parametrize("form", AS_TEXT)
def test_a_signature_as_text_is_named(cli, parameter_set, form):
    Path("doc.sig").write_bytes(AS_TEXT[form](PrivateKey.generate(parameter_set).sign(MESSAGE)))
    cause = f"this is a signature in {form.split()[0]}"
    assert cause in cli.fails("verify -k me.pub doc", "doc: bad signature in doc.sig", status=1)
    cli.fails("info doc.sig", f"doc.sig: {cause}")


def test_info_on_a_signature(cli, parameter_set):
    Path("doc.sig").write_bytes(PrivateKey.generate(parameter_set).sign(MESSAGE))
    assert cli("info doc.sig") == (0, f"kind: signature\nset: {parameter_set.name}\n".encode(), "")
    Path("doc.sig").write_bytes(b"words, ".ljust(parameter_set.signature_size))
    cli.fails("info doc.sig", "doc.sig: not a key")


def test_quiet_prints_only_failures(cli):
    assert cli("verify -q -k me.pub doc") == (0, b"", "")
    cli.fails("verify -qk me.pub pass -s doc.sig", "pass: bad signature", status=1)


@pytest.mark.parametrize("files", ["doc doc.sig", "doc.sig ./doc"])
def test_the_signature_of_another_argument_is_skipped(cli, files):
    Path("doc").write_bytes(b"changed")
    names = folder().keys()
    assert cli(f"sign -k me.key {files}").out.count(b"wrote") == 1
    assert folder().keys() == names
    KEY.public_key().verify(Path("doc.sig").read_bytes(), b"changed")
    result = cli(f"verify -k me.pub {files}")
    assert (result.status, result.out.count(b": OK\n"), result.err) == (0, 1, "")


@pytest.mark.parametrize("files", ["doc doc.sig doc.sig.sig", "doc.sig.sig ./doc.sig doc"])
def test_only_a_signature_that_is_used_is_skipped(cli, files):
    Path("doc.sig.sig").write_text("anything")
    missing = "nccsign: doc.sig.sig.sig: No such file or directory\n"
    assert cli(f"verify -k me.pub {files}") == (2, b"doc: OK\n", missing)
    assert cli(f"sign -k me.key {files}").out.count(b"wrote") == 2
    result = cli(f"verify -k me.pub {files} doc.sig.sig.sig")
    assert (result.status, sorted(result.out.split()[::2])) == (0, [b"doc.sig.sig:", b"doc:"])


def test_a_file_that_only_seems_to_be_that_signature_is_not_skipped(cli):
    Path("a/b").mkdir(parents=True)
    Path("link").symlink_to("a/b")
    Path("a/doc.sig").write_text("anything")
    result = cli("verify -k me.pub doc link/../doc.sig")
    assert (result.status, result.err.split(": ")[1]) == (2, "link/../doc.sig.sig")


@pytest.mark.parametrize("name", ["-h", "--help", "-qh", "-q", "--", "-sdoc.sig", "-oout"])
def test_a_file_named_as_an_option_is_not_passed_over(cli, name):
    Path(name).write_text("anything")
    for start in "verify -k me.pub", "sign -k me.key":
        for files in name, f"{name} doc":
            cli.fails(f"{start} {files}", f"{name}: both an option and a file")
    assert cli(f"sign -k me.key ./{name} ./doc").out.count(b"wrote") == 2
    assert cli(f"verify -q -k me.pub ./{name} ./doc") == (0, b"", "")
    if name != "--":
        assert cli(f"verify -k me.pub -- {name}") == (0, f"{name}: OK\n".encode(), "")


@pytest.mark.parametrize(
    "line",
    [
        "verify -k me.pub doc -h",
        "verify --help -k me.pub - -s doc.sig",
        "verify -qh -k me.pub -- -x",
        "-h verify -k me.pub doc",
        "--version verify -k me.pub doc",
        "sign -k me.key doc --help",
    ],
)
def test_help_is_no_success_for_files(cli, line):
    result = cli(line)
    assert (result.status, result.err[:20]) == (2, "nccsign: nothing was")


def test_a_signature_alone_is_a_file_like_any(cli):
    cli.fails("verify -k me.pub doc.sig", "doc.sig.sig: No such file")
    assert cli("sign -k me.key doc.sig").out == b"doc.sig: wrote doc.sig.sig\n"


@pytest.mark.parametrize(
    ("files", "status"), [("bad doc", 1), ("doc bad gone", 2), ("gone bad doc", 2)]
)
def test_each_file_is_verified_and_the_worst_status_wins(cli, files, status):
    Path("bad").write_bytes(b"changed")
    Path("bad.sig").write_bytes(SIGNATURE)
    result = cli(f"verify -k me.pub {files}")
    assert (result.status, result.out) == (status, b"doc: OK\n")
    failed = [line.split(": ")[1] for line in result.err.splitlines()]
    assert failed == files.replace("doc", "").split()


def test_signing_goes_on_after_a_failure(cli):
    result = cli("sign -k me.key gone pass")
    assert result == (2, b"pass: wrote pass.sig\n", "nccsign: gone: No such file or directory\n")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("x\ndoc: OK", r"x\ndoc: OK"),
        ("\r\x1b[2K\x7f\x9b", r"\r\x1b[2K\x7f\x9b"),
        ("\u202efdp.exe\u2028", r"\u202efdp.exe\u2028"),
        ("\uc11c\uba85 \xe9", "\uc11c\uba85 \xe9"),
        pytest.param(
            os.fsdecode(b"caf\xe9"),
            r"caf\udce9",
            marks=pytest.mark.skipif(sys.platform == "darwin", reason="APFS names are Unicode"),
        ),
    ],
    ids=["newline", "controls", "bidi", "printable", "undecodable"],
)
def test_a_name_cannot_forge_a_line(cli, name, shown):
    assert cli("sign -k me.key", name).err == f"nccsign: {shown}: No such file or directory\n"
    assert cli("info key", name).err.startswith(f"nccsign: unrecognized arguments: {shown} (")
    Path(name).touch()
    assert cli("sign -k me.key", name).out == f"{shown}: wrote {shown}.sig\n".encode()
    assert cli("verify -k me.pub", name).out == f"{shown}: OK\n".encode()


@pytest.mark.parametrize("line", ["info", "--help", "verify -k me.pub doc", f"{SIGN} -k me.key"])
def test_closed_pipe(cli, line):
    with pipe() as (source, sink), redirected(1, sink):
        source.close()
        result = cli(line)
    assert result == (2, b"", "nccsign: standard output: Broken pipe\n")


def test_the_status_survives_a_closed_standard_error(cli):
    with pipe() as (source, sink), redirected(2, sink):
        source.close()
        result = cli("verify -k me.pub pass -s doc.sig")
    assert result.status == 1


@pytest.mark.parametrize(
    "saved", ["{}", "{}\n", "{}\r\n", "\ufeff{}\r\n\r\n", "{}\nuser: me\n"], ids=ascii
)
def test_passphrase_file(cli, saved):
    Path("pass").write_bytes(saved.format(PASSPHRASE).encode())
    assert cli("keygen new --passphrase-file pass").status == 0
    key = PrivateKey.from_pem(Path("new.key").read_text(), passphrase=PASSPHRASE)
    assert key.public_key().to_pem() == Path("new.pub").read_text()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the passphrase is empty"),
        (b"\xef\xbb\xbf\r\nsecond line", "the passphrase is empty"),
        ("secret".encode("utf-16"), "a passphrase file must be UTF-8"),
        ("secret".encode("utf-16-le"), "a passphrase file must be UTF-8"),
        (b"a\n\xff", "a passphrase file must be UTF-8"),
    ],
)
def test_bad_passphrase_file(cli, content, cause):
    Path("pass").write_bytes(content)
    cli.fails("keygen new --passphrase-file pass", f"pass: {cause}")


def test_spaces_that_spoil_a_passphrase_are_pointed_out(cli):
    line, cause = "pubkey -k locked.key --passphrase-file pass", "locked.key: wrong passphrase"
    Path("pass").write_bytes(f"{PASSPHRASE} \n".encode())
    assert "white space" in cli.fails(line, cause)
    Path("pass").write_bytes(b"another one\n")
    assert "white space" not in cli.fails(line, cause)


def test_nothing_is_asked_for_in_vain(cli, monkeypatch):
    monkeypatch.delattr("nccsign._cli.passphrases.getpass")
    lines = Path("locked.key").read_text().splitlines()
    Path("cut.key").write_text("\n".join(lines[:5] + lines[6:]))
    cli.fails("pubkey -k cut.key", "cut.key: truncated")
    cli.fails("keygen me --passphrase", "me.key: already exists")
    cli.fails("keygen gone/new --passphrase", "gone/new.key: No such file")
    monkeypatch.setitem(sys.modules, "cryptography", None)
    cli.fails("keygen new --passphrase", "new.key: a passphrase needs the cryptography package")
    cli.fails("pubkey -k locked.key", "locked.key: a passphrase needs the cryptography package")


def test_imports_wait_until_they_are_needed(cli):
    script = """if True:
        import sys
        before = set(sys.modules)
        import nccsign
        print(*set(sys.modules) - before, flush=True)
        from nccsign._cli import main
        main(["sign", "-k", "me.key", "doc", "-o", "out"])
        print(*sys.modules)"""
    with python("-c", script, stdout=PIPE, stderr=PIPE, text=True) as process:
        out, err = process.communicate()
    library, command = ({name.split(".")[0] for name in line.split()} for line in out.splitlines())
    assert library - sys.stdlib_module_names == {"nccsign", "_cffi_backend"}
    assert not library & {"argparse", "base64", "hashlib", "re", "typing"}
    assert not command & {"cryptography", "tqdm"}
    assert not {"ctypes", "nccsign.kem"} & set(out.split())
    assert not err


@pytest.mark.parametrize(
    ("start", "lost"),
    [
        ("-m nccsign", "_ref.*"),
        ("bin/nccsign", "_ref.*"),
        ("-Bmnccsign", "_keys.py"),
        ("-m nccsign", "_cli/signing.py"),
    ],
)
def test_a_broken_installation_is_not_a_bad_signature(cli, start, lost):
    copy = shutil.copytree(Path(nccsign.__file__).parent, Path("nccsign").absolute())
    for path in copy.glob(lost):
        path.write_text("raise OSError('half of a file')")
    Path("bin").mkdir()
    Path("bin/nccsign").write_text("from nccsign._cli import main\nraise SystemExit(main())")
    line = f"{start} verify -k me.pub doc".split()
    with python(*line, package=copy / "__init__.py", stderr=PIPE, text=True) as process:
        _, err = process.communicate()
    assert (process.returncode, err.count("\n")) == (2, 1)
    assert err.startswith("nccsign: the installation is broken: ")


@pytest.mark.parametrize("line", [["python", "app.py"], ["python", "-m", "app", "nccsign"]])
def test_another_program_gets_the_import_error_itself(monkeypatch, line):
    monkeypatch.setattr(sys, "orig_argv", line)
    monkeypatch.setattr(sys, "argv", [line[1], *line[3:]])
    assert exit_if_running(ImportError()) is None
