"""Keys, parameter sets and exceptions as Python objects."""

import copy
import os
import pickle
import subprocess
import sys
from pathlib import Path

import _cffi_backend
import pytest
from key_support import loader

import nccsign
from nccsign import (
    PARAMETER_SETS,
    InvalidKey,
    InvalidSignature,
    PrivateKey,
    WeakKey,
    hybrid,
    kem,
)


def test_the_parameter_sets():
    assert {
        name: (
            each.name,
            each.level,
            each.public_key_size,
            each.private_key_size,
            each.signature_size,
        )
        for name, each in PARAMETER_SETS.items()
    } == {
        "NCC-Sign-1": ("NCC-Sign-1", 1, 1760, 2688, 2912),
        "NCC-Sign-3": ("NCC-Sign-3", 3, 2336, 3552, 3872),
        "NCC-Sign-5p": ("NCC-Sign-5p", 5, 3104, 4448, 5152),
        "NCC-Sign-5": ("NCC-Sign-5", 5, 3200, 5568, 6080),
    }


@pytest.mark.parametrize("package", [nccsign, kem, hybrid])
def test_parameter_sets_are_frozen(package):
    for name, parameters in package.PARAMETER_SETS.items():
        assert (type(parameters), parameters.name) == (package.ParameterSet, name)
        with pytest.raises(AttributeError):
            parameters.public_key_size = 1
        with pytest.raises(TypeError):
            package.PARAMETER_SETS["another"] = parameters
        assert pickle.loads(pickle.dumps(parameters)) == parameters


def test_the_exceptions():
    assert issubclass(WeakKey, InvalidKey)
    assert issubclass(InvalidKey, ValueError)
    assert issubclass(kem.InvalidCiphertext, ValueError)
    assert not issubclass(InvalidSignature, ValueError)


def test_the_package_shows_only_its_api_and_is_typed():
    for package in (nccsign, kem, hybrid):
        shown = {name for name in vars(package) if not name.startswith("_")}
        assert shown - {"kem", "hybrid"} == set(package.__all__)
    assert Path(nccsign.__file__).with_name("py.typed").is_file()


def test_keys_know_their_set_and_backend(any_key, backend, any_set):
    for each in (any_key, any_key.public_key()):
        assert (each.parameter_set, each.backend) == (any_set, backend)


def test_generated_keys_differ(backend, parameter_set):
    first, second = (PrivateKey.generate(parameter_set, backend=backend) for _ in range(2))
    assert first.to_bytes()[:32] != second.to_bytes()[:32]
    assert first.to_bytes()[32:64] != second.to_bytes()[32:64]


def test_one_seed_gives_each_set_an_unrelated_key():
    zetas = {PrivateKey.from_seed(bytes(32), name).to_bytes()[:32] for name in PARAMETER_SETS}
    assert len(zetas) == len(PARAMETER_SETS)


def test_keys_are_immutable(any_key):
    for each in (any_key, any_key.public_key()):
        for name in ("parameter_set", "backend", "anything"):
            with pytest.raises(AttributeError):
                setattr(each, name, None)
        assert copy.copy(each) is each
        assert copy.deepcopy(each) is each


@pytest.mark.parametrize("package", [nccsign, kem, hybrid])
def test_keys_have_no_bare_constructor(package):
    for kind in package.PrivateKey, package.PublicKey:
        with pytest.raises(TypeError, match=r"from_bytes\(\)"):
            kind()


def test_a_public_key_outlives_its_private_key(backend, parameter_set):
    key = PrivateKey.generate(parameter_set, backend=backend)
    public, signature = key.public_key(), key.sign(b"")
    del key
    assert public.verify(signature, b"") is None


def test_public_keys_compare_and_hash_by_their_bytes(any_key):
    public = any_key.public_key()
    twins = [loader(public)(public.to_bytes(), backend=name) for name in nccsign.backends()]
    assert {public, *twins} == {public}
    assert public != type(any_key).from_seed(bytes(32), any_key.parameter_set).public_key()
    assert public != public.to_bytes()
    assert public != any_key


def test_the_fingerprint_is_the_private_keys_tr(key):
    assert key.public_key().fingerprint == key.to_bytes()[64:96].hex()


def test_public_keys_pickle(any_key):
    public = any_key.public_key()
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        restored = pickle.loads(pickle.dumps(public, protocol))
        assert (type(restored), restored) == (type(public), public)


def test_a_pickle_of_the_first_release_loads():
    public = PrivateKey.generate().public_key()
    raw = public.to_bytes()
    method = b"\x80\x03cbuiltins\ngetattr\ncnccsign\nPublicKey\nVfrom_bytes\n\x86R"
    assert pickle.loads(method + b"B" + len(raw).to_bytes(4, "little") + raw + b"\x85R.") == public


def test_private_keys_refuse_to_pickle(any_key):
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        with pytest.raises(TypeError, match=r"to_bytes\(\)"):
            pickle.dumps(any_key, protocol)


def test_repr_shows_no_secret(any_key, backend, any_set):
    (package,) = (p.__name__ for p in (nccsign, kem, hybrid) if any_set.name in p.PARAMETER_SETS)
    assert repr(any_key) == str(any_key) == f"<{package}.PrivateKey {any_set.name} on {backend}>"


def test_a_private_keys_memory_is_wiped_when_it_is_freed(any_key, monkeypatch):
    instance, left = getattr(any_key, "_kem", any_key)._instance, []
    wipe = instance.wipe_key

    def watched(memory):
        wipe(memory)
        left.append(bytes(instance.ffi.buffer(memory)))

    monkeypatch.setattr(instance, "wipe_key", watched)
    doomed = loader(any_key)(any_key.to_bytes())
    public = doomed.public_key()
    assert not left
    del doomed
    assert left == [bytes(instance.private_memory)]
    assert public == any_key.public_key()


def test_importing_the_package_loads_neither_the_kems_nor_slow_modules():
    code = "import sys, nccsign; print(*sys.modules)"
    folders = [
        str(Path(each.__file__).parents[up]) for each, up in ((nccsign, 1), (_cffi_backend, 0))
    ]
    loaded = subprocess.check_output(
        [sys.executable, "-S", "-c", code],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
        text=True,
    )
    assert not {"nccsign.kem", "cffi", "hashlib", "re", "typing"} & set(loaded.split())
