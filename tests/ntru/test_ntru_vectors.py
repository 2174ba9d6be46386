"""The official records, and the cases that are too rare for random tests to meet."""

from hashlib import sha256

import pytest
from kem_vectors import edge_cases, official_digest
from official import DIGESTS
from sources import Exactly

import nccsign
from nccsign import kem

FAULTS = {"encoding": "its encoding", "f_p": "not the inverse", "shape": "wrong shape"}


@pytest.fixture(scope="module")
def cases(parameter_set):
    return edge_cases(parameter_set.name)


def stream(case):
    return b"".join((bytes.fromhex(each) * size)[:size] for each, size in case["random"])


def digest(data):
    return sha256(data).hexdigest()


def test_official_records(backend, parameter_set):
    assert official_digest(parameter_set.name, backend) == DIGESTS[parameter_set.name]


def test_key_generation(backend, parameter_set, scheme, cases):
    for case in cases["keygen"]:
        with Exactly(stream(case)) as randbytes:
            key = kem.PrivateKey.generate(parameter_set, randbytes=randbytes, backend=backend)
            secret, ciphertext = key.public_key().encapsulate(randbytes=randbytes)
        assert randbytes.requests == [scheme.sample_bytes, 32, scheme.sample_bytes]
        loaded = kem.PrivateKey.from_bytes(key.to_bytes(), parameter_set, backend=backend)
        for each in (key, loaded):
            made = each.public_key().to_bytes(), each.to_bytes(), ciphertext
            expected = [case[f"{part}_sha256"] for part in ("pk", "sk", "ct")]
            assert list(map(digest, made)) == expected, case["why"]
            assert each.decapsulate(ciphertext).hex() == secret.hex() == case["ss"], case["why"]


@pytest.mark.parametrize("drawn", [b"\1" * 700 + bytes(700), bytes(700) + b"\1" * 700], ids="gf")
def test_a_key_with_only_one_polynomial_of_zero(backend, drawn):
    with Exactly(drawn) as randbytes, pytest.raises(ValueError, match="not random"):
        kem.PrivateKey.generate("ntruhrss701", randbytes=randbytes, backend=backend)


@pytest.mark.keccak
def test_encapsulation(backend, parameter_set, cases):
    for case in cases["encapsulate"]:
        encoded = bytes.fromhex(case.get("pk", cases["key"]["pk"]))
        key = kem.PublicKey.from_bytes(encoded, parameter_set, backend=backend)
        with Exactly(stream(case)) as randbytes:
            secret, ciphertext = key.encapsulate(randbytes=randbytes)
        assert (digest(ciphertext), secret.hex()) == (case["ct_sha256"], case["ss"]), case["why"]


@pytest.mark.keccak
def test_decapsulation(backend, parameter_set, scheme, cases):
    encoded = bytes.fromhex(cases["key"]["sk"])
    key = kem.PrivateKey.from_bytes(encoded, parameter_set, backend=backend)
    for case in cases["decapsulate"]:
        assert key.decapsulate(bytes.fromhex(case["ct"])).hex() == case["ss"], case["why"]
    # So no check can be dropped unseen.
    alone = {case["fails"][0] for case in cases["decapsulate"] if len(case["fails"]) == 1}
    assert alone == scheme.checks


@pytest.mark.parametrize(
    ("section", "part", "kind"),
    [("public_key", "pk", kem.PublicKey), ("private_key", "sk", kem.PrivateKey)],
)
def test_loading(backend, parameter_set, cases, section, part, kind):
    for case in cases[section]:
        encoded, patch = bytearray.fromhex(cases["key"][part]), bytes.fromhex(case["bytes"])
        encoded[case["offset"] : case["offset"] + len(patch)] = patch
        if case["fault"]:
            with pytest.raises(nccsign.InvalidKey, match=FAULTS[case["fault"]]):
                kind.from_bytes(encoded, parameter_set, backend=backend)
        else:
            assert kind.from_bytes(encoded, parameter_set, backend=backend).to_bytes() == encoded
