"""NTRU+'s official records, and the edge cases in tests/vectors/."""

from hashlib import sha256

import numpy as np
import pytest
from kem_vectors import edge_cases, official_digest
from ntruplus_model import cbd
from official import DIGESTS
from sources import Exactly

import nccsign
from nccsign import kem


def digest(data):
    return sha256(data).hexdigest()


def assert_key(key, case):
    assert digest(key.public_key().to_bytes()) == case["pk_sha256"], case.get("why")
    assert digest(key.to_bytes()) == case["sk_sha256"], case.get("why")


@pytest.fixture(scope="module")
def cases(parameter_set):
    return edge_cases(parameter_set.name)


@pytest.fixture(scope="module")
def key(backend, parameter_set, cases):
    seed = bytes.fromhex(cases["key"]["seed"])
    return kem.PrivateKey.from_seed(seed, parameter_set, backend=backend)


@pytest.mark.keccak
def test_official_records(backend, parameter_set):
    assert official_digest(parameter_set.name, backend) == DIGESTS[parameter_set.name]


def test_key_from_a_seed(key, cases):
    assert_key(key, cases["key"])


def test_keygen(backend, parameter_set, cases):
    for case in cases["keygen"]:
        with Exactly(bytes.fromhex(case["random"])) as source:
            key = kem.PrivateKey.generate(parameter_set, randbytes=source, backend=backend)
        assert set(source.requests) == {32}
        assert_key(key, case)


def test_encapsulate(backend, parameter_set, cases, key):
    for case in cases["encapsulate"]:
        data = bytes.fromhex(case["pk"]) if "pk" in case else key.public_key().to_bytes()
        if case["ss"] is None:
            with pytest.raises(nccsign.InvalidKey, match="round"):
                kem.PublicKey.from_bytes(data, parameter_set, backend=backend)
            continue
        public = kem.PublicKey.from_bytes(data, parameter_set, backend=backend)
        with Exactly(bytes.fromhex(case["random"])) as source:
            secret, ciphertext = public.encapsulate(randbytes=source)
        assert (secret.hex(), digest(ciphertext)) == (case["ss"], case["ct_sha256"]), case["why"]


def test_decapsulate(cases, key):
    messages = set()
    for case in cases["decapsulate"]:
        if case["ss"] is None:
            with pytest.raises(kem.InvalidCiphertext) as caught:
                key.decapsulate(bytes.fromhex(case["ct"]))
            messages.add(str(caught.value))
        else:
            assert key.decapsulate(bytes.fromhex(case["ct"])).hex() == case["ss"], case["why"]
    assert len(messages) == 1


def test_load(backend, parameter_set, cases):
    for case in cases["load"]:
        data = bytes.fromhex(case["sk"])
        if case["pk_sha256"] is None:
            with pytest.raises(nccsign.InvalidKey):
                kem.PrivateKey.from_bytes(data, parameter_set, backend=backend)
        else:
            key = kem.PrivateKey.from_bytes(data, parameter_set, backend=backend)
            assert digest(key.public_key().to_bytes()) == case["pk_sha256"], case["why"]


def test_unchecked(kernels, backend, parameter_set, cases):
    for case in cases["unchecked"]:
        private_key = bytes.fromhex(case["sk"])
        secret = kernels.decapsulate(private_key, bytes.fromhex(case["ct"]))
        assert (secret and secret.hex()) == case["ss"], case["why"]
        with pytest.raises(nccsign.InvalidKey):
            kem.PrivateKey.from_bytes(private_key, parameter_set, backend=backend)


def test_what_a_rejection_hides(kernels, parameter_set, cases, key):
    """Steps 2 and 3 of decapsulation, kernel by kernel."""
    size = parameter_set.ciphertext_size
    for case in filter(lambda c: "m_sha256" in c, cases["decapsulate"] + cases["unchecked"]):
        private_key = bytes.fromhex(case["sk"]) if "sk" in case else key.to_bytes()
        parts = bytes.fromhex(case["ct"]), private_key[:size], private_key[size : 2 * size]
        c, f, h_inverse = (kernels.output("unpack", kernels.bytes(part)) for part in parts)
        product = kernels.output("multiply", c, kernels.output("prepare", f))
        kernels.call("intt", product)
        m = kernels.reduce_mod3(product)
        assert digest((cbd(m) + 1).astype(np.uint8)) == case["m_sha256"], case["why"]
        m_hat = kernels.output("ntt", kernels.trits(m))
        kernels.call("subtract_multiply", c, m_hat, kernels.output("prepare", h_inverse))
        assert digest(kernels.fill("pack", c, dtype=np.uint8)) == case["r_sha256"], case["why"]
