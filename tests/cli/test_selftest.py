"""`nccsign selftest` covers everything, and finds faults."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cli_support import cli_fixture  # noqa: F401
from model import hashed

import nccsign
from nccsign import _selftest, hybrid, kem
from nccsign._backends import find_backend
from nccsign._selftest import answers


def test_it_passes_on_every_set_backend_and_path(cli):
    expected = [
        [set_name, backend, path, "OK"]
        for library, sets in (("sign", nccsign.PARAMETER_SETS), ("kem", kem.PARAMETER_SETS))
        for set_name in sets
        for backend in nccsign.backends()
        for path in find_backend(backend, library).keccak_paths
    ]
    usual = find_backend(None, "kem")
    expected += [[name, usual.name, usual.keccak_path, "OK"] for name in hybrid.PARAMETER_SETS]
    status, out, err = cli("selftest")
    *lines, last = out.decode().splitlines()
    assert [line.split() for line in lines] == expected
    assert (status, last, err) == (0, f"All {len(expected)} checks passed.", "")


def test_signing_answers_are_the_exact_models(scheme, parameter_set):
    stream = hashed(answers.SEED + parameter_set.name.encode(), 64)
    key = scheme.generate(stream[:32], stream[32:])
    signature = scheme.sign(key, answers.MESSAGE)
    found = answers.digest(key.public, key.private), answers.digest(signature)
    assert found == answers.SIGNING[parameter_set.name]


def test_a_wrong_constant_in_a_library_fails_that_library_alone(tmp_path):
    if sys.platform == "darwin":
        pytest.skip("macOS does not load a library that changed after it was signed")
    package = shutil.copytree(Path(nccsign.__file__).parent, tmp_path / "nccsign")
    (library,) = package.glob("_ref.*.so")
    last_round_constant = (0x8000000080008008).to_bytes(8, sys.byteorder)
    code = library.read_bytes()
    assert last_round_constant in code
    library.write_bytes(code.replace(last_round_constant, bytes(8)))

    command = [sys.executable, "-m", "nccsign", "selftest"]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    failed = [line.split()[:2] for line in done.stdout.splitlines() if "FAILED" in line]
    assert failed == [[name, "ref"] for name in nccsign.PARAMETER_SETS]
    assert done.returncode == 2
    assert done.stderr.startswith(f"nccsign: {len(failed)} of ")


def accept(*arguments, **options):
    return None


def refuse(*arguments):
    raise nccsign.InvalidSignature("planted")


def never_rejecting(key, ciphertext, decapsulate=kem.PrivateKey.decapsulate):
    """Gives the honest secret, whatever the first bit."""
    honest = key.public_key().encapsulate(randbytes=answers.encapsulation_source)[1]
    return decapsulate(key, honest[:1] + ciphertext[1:])


SIGNER, HYBRID = "NCC-Sign-1", "NTRU+768-X25519"
FAULTS = {
    "wrong keys": (SIGNER, nccsign.PublicKey, "to_bytes", lambda key: b""),
    "wrong signature": (SIGNER, nccsign.PrivateKey, "sign", lambda *_, **__: b""),
    "wrong batch of signatures": (SIGNER, nccsign.PrivateKey, "sign_many", accept),
    "a good signature is refused": (SIGNER, nccsign.PublicKey, "verify", refuse),
    "a bad signature is accepted": (SIGNER, nccsign.PublicKey, "verify", accept),
    "wrong verdicts on a batch": (SIGNER, nccsign, "verify_many", accept),
    "wrong encapsulation": ("NTRU+768", kem.PublicKey, "encapsulate", lambda *_, **__: (b"", b"")),
    "wrong decapsulation": ("NTRU+768", kem.PrivateKey, "decapsulate", accept),
    "a bad ciphertext is accepted": ("NTRU+768", kem.PrivateKey, "decapsulate", never_rejecting),
    "wrong implicit rejection": ("sntrup653", kem.PrivateKey, "decapsulate", never_rejecting),
    "wrong message from a box": (HYBRID, hybrid.PrivateKey, "decrypt", accept),
    "a bad box is accepted": (HYBRID, hybrid.PrivateKey, "decrypt", lambda *_: answers.MESSAGE),
    "InvalidSignature: planted": ("NTRU+768", kem.PrivateKey, "decapsulate", refuse),
}


@pytest.mark.parametrize("problem", FAULTS)
def test_each_step_finds_its_fault(monkeypatch, problem):
    set_name, *fault = FAULTS[problem]
    for module in (nccsign, kem):
        kept = [name for name in module.PARAMETER_SETS if name == set_name]
        monkeypatch.setattr(module, "PARAMETER_SETS", kept)
    monkeypatch.setattr(_selftest, "HYBRID", answers.HYBRID if set_name == HYBRID else {})
    monkeypatch.setattr(*fault)
    assert {outcome.problem for outcome in _selftest.outcomes()} == {problem}


def test_without_the_extra_it_says_what_it_left_out(cli, monkeypatch):
    monkeypatch.setattr(nccsign, "PARAMETER_SETS", [])
    monkeypatch.setattr(kem, "PARAMETER_SETS", ["NTRU+768"])
    monkeypatch.setitem(sys.modules, "cryptography", None)
    status, out, _ = cli("selftest")
    assert (status, b"X25519" in out, b"Hybrids are not checked" in out) == (0, False, True)
