"""Both families of known answers, and the cases too rare for random tests."""

import zlib
from copy import copy
from functools import cache
from hashlib import sha256

import pytest
from kem_vectors import edge_cases, official_digest
from official import DIGESTS, WHOLE_REQUESTS
from sources import Exactly, NistRandom

from nccsign import InvalidKey, kem


@cache
def word_by_word(seed, sizes):
    """The generator after these requests, and its answers, when a list of words is asked for one
    word at a time. That is slow, so every backend shares the work. Only rho is under 256 bytes.
    """
    if not sizes:
        return NistRandom(seed), b""
    random, size = copy(word_by_word(seed, sizes[:-1])[0]), sizes[-1]
    return random, random(size) if size < 256 else b"".join(random(4) for _ in range(size // 4))


def reference_source(seed):
    sizes = []

    def randbytes(size):
        sizes.append(size)
        return word_by_word(seed, tuple(sizes))[1]

    return randbytes


def test_official_known_answers(backend, parameter_set):
    name = parameter_set.name
    assert official_digest(name, backend, reference_source) == DIGESTS[name]


def test_known_answers_with_whole_requests(backend, parameter_set):
    assert official_digest(parameter_set.name, backend) == WHOLE_REQUESTS[parameter_set.name]


@pytest.fixture(scope="module")
def cases(parameter_set):
    return edge_cases(parameter_set.name)


def unzipped(text):
    return zlib.decompress(bytes.fromhex(text))


def generated(case, name, backend):
    with Exactly(unzipped(case["random_z"])) as randbytes:
        key = kem.PrivateKey.generate(name, randbytes=randbytes, backend=backend)
    *lists, rho = randbytes.requests
    assert set(lists) == {4 * int(name.removeprefix("sntrup"))}
    assert rho < 256
    return key


@pytest.fixture(scope="module")
def key(backend, cases):
    return kem.PrivateKey.from_seed(
        bytes.fromhex(cases["key"]["seed"]), cases["name"], backend=backend
    )


def test_key_from_seed(key, cases):
    assert key.public_key().to_bytes().hex() == cases["key"]["pk"]
    assert key.to_bytes().hex() == cases["key"]["sk"]


def test_key_generation(backend, cases):
    for case in cases["keygen"]:
        key = generated(case, cases["name"], backend)
        assert sha256(key.public_key().to_bytes()).hexdigest() == case["pk_sha256"], case["why"]
        assert sha256(key.to_bytes()).hexdigest() == case["sk_sha256"], case["why"]


def test_encapsulation(backend, key, cases):
    for case in cases["encapsulate"]:
        pk = unzipped(case["pk_z"]) if "pk_z" in case else key.public_key().to_bytes()
        public = kem.PublicKey.from_bytes(pk, cases["name"], backend=backend)
        with Exactly(unzipped(case["random_z"])) as randbytes:
            secret, ciphertext = public.encapsulate(randbytes=randbytes)
        assert sha256(ciphertext).hexdigest() == case["ct_sha256"], case["why"]
        assert secret.hex() == case["ss"], case["why"]
        assert public.to_bytes() == pk, case["why"]


def test_decapsulation(backend, key, cases):
    name = cases["name"]
    for case in cases["decapsulate"]:
        made = (
            generated(cases["keygen"][case["keygen"]], name, backend) if "keygen" in case else key
        )
        for each in (made, kem.PrivateKey.from_bytes(made.to_bytes(), name, backend=backend)):
            assert each.decapsulate(bytes.fromhex(case["ct"])).hex() == case["ss"], case["why"]


def test_loading(backend, cases):
    for case in cases["load"]:
        sk = bytes.fromhex(case["sk"])
        if case["damaged"]:
            with pytest.raises(InvalidKey):
                kem.PrivateKey.from_bytes(sk, cases["name"], backend=backend)
        else:
            key = kem.PrivateKey.from_bytes(sk, cases["name"], backend=backend)
            assert key.decapsulate(bytes.fromhex(case["ct"])).hex() == case["ss"], case["why"]
            assert key.to_bytes() == sk
