"""The scheme authors' 400 known answers, and the edge cases in tests/vectors/."""

import io
import json
from functools import cache
from hashlib import sha256
from pathlib import Path

import pytest
from official import DIGESTS
from sources import NistRandom

from nccsign import InvalidSignature, PrivateKey, PublicKey, WeakKey

pytestmark = pytest.mark.keccak


@cache
def official_inputs():
    source = NistRandom(bytes(range(48)))
    return [(source(48), source(33 * (i + 1))) for i in range(100)]


def test_official_records(backend, parameter_set):
    digest = sha256()
    for seed, message in official_inputs():
        key = PrivateKey.generate(parameter_set, randbytes=NistRandom(seed), backend=backend)
        pk, sk = key.public_key().to_bytes(), key.to_bytes()
        signature = PrivateKey.from_bytes(sk, backend=backend).sign(message, deterministic=True)
        PublicKey.from_bytes(pk, backend=backend).verify(signature, message)
        digest.update(pk + sk + signature)
    assert digest.hexdigest() == DIGESTS[parameter_set.name]


def decode_hex(case):
    text = ("name", "why")
    return {
        name: bytes.fromhex(value) if isinstance(value, str) and name not in text else value
        for name, value in case.items()
    }


@pytest.fixture(scope="module")
def edge(parameter_set):
    path = Path(__file__).parents[1] / "vectors" / f"{parameter_set.name}.json"
    cases = json.loads(path.read_bytes(), object_hook=decode_hex)
    assert cases.keys() == {"name", "key", "keygen", "sign", "verify", "kpqclean"}
    assert cases["keygen"] and cases["sign"] and cases["verify"]
    assert cases["kpqclean"] or parameter_set.name == "NCC-Sign-5p"  # KpqClean lacks this set.
    return cases


@pytest.fixture
def edge_key(edge, backend):
    return PrivateKey.from_seed(edge["key"]["seed"], edge["name"], backend=backend)


def assert_digests(key, case):
    assert sha256(key.public_key().to_bytes()).digest() == case["pk_sha256"], case.get("why")
    assert sha256(key.to_bytes()).digest() == case["sk_sha256"], case.get("why")


def test_key_from_seed(edge, edge_key):
    assert_digests(edge_key, edge["key"])


def test_edges_of_key_generation(edge, backend):
    for case in edge["keygen"]:
        source = io.BytesIO(case["random"])
        key = PrivateKey.generate(edge["name"], randbytes=source.read, backend=backend)
        assert source.read() == b"", case["why"]
        assert_digests(key, case)
        assert_digests(PrivateKey.from_bytes(key.to_bytes(), backend=backend), case)
        loaded = PublicKey.from_bytes(key.public_key().to_bytes(), backend=backend)
        loaded.verify(key.sign(b"edge", deterministic=True), b"edge")


def test_edges_of_signing(edge, edge_key):
    for case in edge["sign"]:
        source = io.BytesIO(case.get("rnd", b""))
        message = case["message"]
        signature = edge_key.sign(message, deterministic="rnd" not in case, randbytes=source.read)
        assert sha256(signature).digest() == case["sig_sha256"], case["why"]
        edge_key.public_key().verify(signature, message)


def test_edges_of_verification(edge, edge_key):
    for case in edge["verify"]:
        try:
            edge_key.public_key().verify(case["sig"], case["message"])
        except InvalidSignature as error:
            assert not case["valid"], f"{case['why']}: {error}"
            assert ("too many hints" if "hint" in case["why"] else "z is out of") in str(error)
        else:
            assert case["valid"], case["why"]


def test_kpqclean_keys(edge, backend):
    for case in edge["kpqclean"]:
        PublicKey.from_bytes(case["pk"], backend=backend).verify(case["sig"], case["message"])
        with pytest.raises(WeakKey):
            PrivateKey.from_bytes(case["sk"], backend=backend)
        key = PrivateKey.from_bytes(case["sk"], allow_weak=True, backend=backend)
        assert key.public_key().to_bytes() == case["pk"], case["why"]
        assert key.sign(case["message"], deterministic=True) == case["sig"], case["why"]
