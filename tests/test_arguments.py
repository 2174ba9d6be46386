"""What the API takes as bytes, as a source of randomness, as a set and as a backend."""

import array
import ctypes
import gc
import io
import os
import random
from functools import partial
from itertools import product

import numpy as np
import pytest
from key_support import loader

import nccsign
from nccsign import PARAMETER_SETS, MuHasher, PrivateKey, PublicKey, hybrid, kem

SEED = bytes(range(32))

BUFFERS = {
    "bytearray": bytearray,
    "subclass": type("Subclass", (bytes,), {"__len__": lambda self: 1 << 20}),
    "unaligned": lambda data: memoryview(b"\0" + data + b"\0")[1:-1],
    "words": lambda data: array.array("B" if len(data) % 4 else "I", data),
    "matrix": lambda data: np.frombuffer(data, "u1" if len(data) % 2 else "u2").reshape(1, -1),
    "ctypes": lambda data: ctypes.create_string_buffer(data, len(data)),
}

NOT_BUFFERS = {
    "str": (lambda data: "x" * len(data), "not str: encode it"),
    "None": (lambda data: None, "not NoneType"),
    "int": (len, "not int"),
    "list": (list, "not list"),
    "strided": (lambda data: memoryview(data * 2)[::2], "contiguous"),
    "reversed": (lambda data: memoryview(data)[::-1], "contiguous"),
    "transposed": (lambda data: np.frombuffer(data * 2, np.uint8).reshape(2, -1).T, "contiguous"),
}


def signing_uses(key):
    public, where = key.public_key(), {"backend": key.backend}
    signature = key.sign(SEED)

    def generate(drawn):
        return PrivateKey.generate(key.parameter_set, randbytes=lambda _: drawn, **where).to_bytes()

    return [
        ("message", SEED, lambda x: key.sign(x, deterministic=True)),
        ("message", SEED, lambda x: public.verify(signature, x)),
        ("signature", signature, lambda x: public.verify(x, SEED)),
        ("seed", SEED, lambda x: PrivateKey.from_seed(x, key.parameter_set, **where).to_bytes()),
        ("data", key.to_bytes(), lambda x: PrivateKey.from_bytes(x, **where).to_bytes()),
        ("data", public.to_bytes(), lambda x: PublicKey.from_bytes(x, **where).to_bytes()),
        ("randbytes", SEED, lambda x: key.sign(SEED, randbytes=lambda _: x)),
        ("randbytes", SEED, generate),
    ]


def kem_uses(key):
    public, chosen = key.public_key(), {"parameter_set": key.parameter_set, "backend": key.backend}

    def encapsulate(convert):
        return public.encapsulate(randbytes=lambda size: convert(random.Random(0).randbytes(size)))

    def generate(convert):
        source = random.Random(0).randbytes
        return type(key).generate(randbytes=lambda n: convert(source(n)), **chosen).to_bytes()

    fixed = [
        ("ciphertext", public.encapsulate()[1], key.decapsulate),
        ("seed", SEED, lambda x: type(key).from_seed(x, **chosen).to_bytes()),
        ("data", key.to_bytes(), lambda x: loader(key)(x).to_bytes()),
        ("data", public.to_bytes(), lambda x: loader(public)(x).to_bytes()),
    ]
    if isinstance(key, hybrid.PrivateKey):
        box = public.encrypt(SEED, associated_data=SEED)
        opened = partial(key.decrypt, associated_data=SEED)
        fixed += [
            ("box", box, opened),
            ("message", SEED, lambda x: key.decrypt(public.encrypt(x))),
            ("associated_data", SEED, lambda x: opened(public.encrypt(b"", associated_data=x))),
            ("associated_data", SEED, lambda x: key.decrypt(box, associated_data=x)),
        ]
    return [*converting(fixed), ("randbytes", encapsulate), ("randbytes", generate)]


def converting(uses):
    return [(name, lambda convert, x=x, use=use: use(convert(x))) for name, x, use in uses]


@pytest.fixture(scope="module")
def uses(any_key):
    """Each bytes argument: its name, and a call that passes it through a conversion first."""
    signs = isinstance(any_key, PrivateKey)
    return converting(signing_uses(any_key)) if signs else kem_uses(any_key)


def test_any_contiguous_buffer_counts_by_its_bytes(uses):
    for name, use in uses:
        expected = use(bytes)
        for kind, convert in BUFFERS.items():
            assert use(convert) == expected, f"{name} as {kind}"


def test_anything_else_is_a_type_error_that_names_the_argument(uses):
    for name, use in uses:
        for convert, cause in NOT_BUFFERS.values():
            with pytest.raises(TypeError, match=f"{name} must be .*{cause}"):
                use(convert)


def record(base, field, **options):
    return type("Record", (base,), {**options, "_fields_": [("OP", ctypes.c_char), ("x", field)]})


POINTERS = {
    "objects": np.array([b"ab", b"cd"], object),
    "view of objects": memoryview(np.array([b"ab"], object)),
    "field": np.zeros(2, [("a", "u8"), ("b", "O")]),
    "nested field": np.zeros(2, [("a", [("b", "O", 2)])]),
    "record": np.zeros(2, [("a", "O")])[0],
    "cast": memoryview(bytes(32)).cast("P"),
    "py_object": (ctypes.py_object * 2)(1, 2),
    "void": ctypes.c_void_p(1),
    "char": ctypes.c_char_p(b"ab"),
    "wchar": ctypes.c_wchar_p("ab"),
    "pointer": ctypes.pointer(ctypes.c_int()),
    "function": ctypes.CFUNCTYPE(None)(),
    "structure": record(ctypes.Structure, ctypes.c_char_p * 2)(),
    "inherited": type("Heir", (record(ctypes.Structure, ctypes.c_void_p),), {"_fields_": []})(),
    "packed": record(ctypes.Structure, ctypes.c_void_p, _pack_=1, _layout_="ms")(),
    "union": record(ctypes.Structure, record(ctypes.Union, ctypes.c_void_p))(),
}
if hasattr(np.dtypes, "StringDType"):
    POINTERS["strings"] = np.array(["a" * 99], np.dtypes.StringDType())


@pytest.mark.parametrize("pointers", POINTERS.values(), ids=POINTERS)
def test_pointers_are_not_signed_in_place_of_their_content(pointers):
    key = PrivateKey.generate("NCC-Sign-1")
    for use in (key.sign, MuHasher(key.public_key()).update, PublicKey.from_bytes):
        with pytest.raises(TypeError, match=r"(message|data) must be .*(pointers|no buffer)"):
            use(pointers)


def test_records_of_plain_data_are_their_bytes():
    key = PrivateKey.generate("NCC-Sign-1")
    for plain in (
        np.ones(2, [("OP&X", "c16"), ("O", "U3")]),
        record(ctypes.Structure, record(ctypes.Union, ctypes.c_double * 2))(),
    ):
        key.public_key().verify(key.sign(plain), bytes(plain))


def test_empty_buffers_are_the_empty_message(key):
    signature = key.sign(b"", deterministic=True)
    for empty in (bytearray(), memoryview(b"x")[:0], array.array("I"), np.empty((0, 3))):
        assert key.sign(empty, deterministic=True) == signature
        key.public_key().verify(signature, empty)


def test_a_key_does_not_follow_or_hold_the_buffer_it_came_from(any_key):
    for original in (any_key, any_key.public_key()):
        data = bytearray(original.to_bytes())
        loaded = loader(original)(data)
        data[:] = bytes(len(data) + 1)
        assert loaded.to_bytes() == original.to_bytes()


@pytest.mark.parametrize("size", [0, 31, 33, 64])
def test_a_seed_or_random_bytes_of_the_wrong_size(key, size):
    with pytest.raises(ValueError, match=f"seed must have 32 bytes, not {size}"):
        PrivateKey.from_seed(bytes(size), key.parameter_set, backend=key.backend)
    with pytest.raises(ValueError, match=f"randbytes returned {size} bytes"):
        key.sign(b"", randbytes=lambda _: bytes(size))
    with pytest.raises(ValueError, match=f"randbytes returned {size} bytes"):
        PrivateKey.generate(key.parameter_set, randbytes=lambda _: bytes(size), backend=key.backend)


def test_randbytes_that_runs_dry_on_the_second_draw():
    with pytest.raises(ValueError, match="randbytes returned 31 bytes"):
        PrivateKey.generate(randbytes=io.BytesIO(bytes(63)).read)


def test_randbytes_is_asked_for_32_bytes_at_a_time_and_only_when_needed():
    asked = []

    def randbytes(size):
        asked.append(size)
        return SEED

    key = PrivateKey.generate(randbytes=randbytes)
    assert asked == [32, 32]
    key.sign(b"", randbytes=randbytes, deterministic=True)
    assert asked == [32, 32]
    key.sign(b"", randbytes=randbytes)
    assert asked == [32, 32, 32]


def test_randbytes_may_refill_one_buffer():
    source, buffer = random.Random(0), bytearray(32)

    def refill(size):
        buffer[:] = source.randbytes(size)
        return buffer

    expected = PrivateKey.generate(randbytes=random.Random(0).randbytes)
    assert PrivateKey.generate(randbytes=refill).to_bytes() == expected.to_bytes()


def test_an_error_in_randbytes_reaches_the_caller():
    def broken(size):
        raise OSError("no entropy")

    with pytest.raises(OSError, match="no entropy"):
        PrivateKey.generate(randbytes=broken)
    with pytest.raises(OSError, match="no entropy"):
        PrivateKey.generate().sign(b"", randbytes=broken)


def test_randbytes_stuck_on_an_unusable_zeta_is_an_error_and_not_a_hang(backend):
    meets_zero = bytes.fromhex("c080e880aaa8a79f6ff025b18cf64fb91a5532b09b07ba27c3cf9666851f0bf7")
    with pytest.raises(ValueError, match="randbytes is not random"):
        PrivateKey.generate("NCC-Sign-1", randbytes=lambda _: meets_zero, backend=backend)


def test_a_set_is_a_name_in_any_case_or_a_parameter_set(parameter_set):
    name = parameter_set.name
    for spelling in (name, name.lower(), name.upper(), parameter_set):
        assert PrivateKey.generate(spelling).parameter_set is parameter_set
        key = PrivateKey.from_seed(SEED, spelling)
        assert key.to_bytes() == PrivateKey.from_seed(SEED, name).to_bytes()


def test_the_default_set():
    for key in (PrivateKey.generate(), PrivateKey.from_seed(SEED)):
        assert key.parameter_set.name == "NCC-Sign-3"


@pytest.mark.parametrize(
    ("wrong", "error", "cause"),
    [
        ("NCC-Sign-2", ValueError, "unknown.*NCC-Sign-2.*" + ", ".join(PARAMETER_SETS)),
        ("", ValueError, "unknown parameter set"),
        (PARAMETER_SETS["NCC-Sign-1"]._replace(signature_size=1), ValueError, "unknown"),
        (3, TypeError, "parameter_set must be .* not int"),
        (None, TypeError, "parameter_set must be .* not NoneType"),
        (b"NCC-Sign-3", TypeError, "parameter_set must be .* not bytes"),
    ],
)
def test_an_unknown_set(wrong, error, cause):
    with pytest.raises(error, match=cause):
        PrivateKey.generate(wrong)
    with pytest.raises(error, match=cause):
        PrivateKey.from_seed(SEED, wrong)


def test_no_message_repeats_what_could_be_a_secret():
    """A secret in each place of each call, with sound values in the others."""
    key, kem_key = PrivateKey.generate("NCC-Sign-1"), kem.PrivateKey.generate()
    named = {"backend": None, "parameter_set": "NCC-Sign-1"}
    kem_named = named | {"parameter_set": "NTRU+768"}
    calls = [
        (MuHasher, {"public_key": key.public_key()}),
        (nccsign.load_keyring, {"text": key.public_key().to_pem(), "backend": None}),
        (nccsign.verify_many, {"items": [], "backend": None, "threads": 1}),
        (key.sign, {"message": b"", "randbytes": bytes}),
        (key.sign_many, {"messages": [b""], "randbytes": bytes, "threads": 1}),
        (key.sign_file, {"file": io.BytesIO()}),
        (key.sign_mu, {"mu": bytes(64)}),
        (key.public_key().verify, {"signature": b"", "message": b""}),
        (key.public_key().verify_mu, {"signature": b"", "mu": bytes(64)}),
        (key.public_key().verify_file, {"signature": key.sign(b""), "file": io.BytesIO()}),
        (MuHasher(key.public_key()).update, {"data": b""}),
        (lambda **item: nccsign.verify_many([item.values()]), dict.fromkeys("ksm", b"")),
    ]
    both, both_named = hybrid.PrivateKey.generate(), named | {"parameter_set": "NTRU+768-X25519"}
    calls += [(both.decrypt, {"box": b"", "associated_data": b""})]
    calls += [(both.public_key().encrypt, {"message": b"", "associated_data": b""})]
    for private in kem_key, both:
        calls += [(private.decapsulate, {"ciphertext": b""})]
        calls += [(private.public_key().encapsulate, {"randbytes": os.urandom})]
    calls += [(key.from_pem, {"text": key.to_pem(), "passphrase": None})]
    for private, chosen in ((key, named), (kem_key, kem_named), (both, both_named)):
        calls += [(private.generate, chosen), (private.from_seed, chosen | {"seed": SEED})]
        for each in (private, private.public_key()):
            calls += [(each.from_bytes, chosen | {"data": each.to_bytes()})]
            calls += [(each.from_pem, chosen | {"text": each.to_pem()})]
    pem, refused = kem_key.to_pem(), 0
    secrets = {pem: pem[100:108], "hunter2": "hunter2", "904172": "904172", "ntru at noon": "noon"}
    for call, sound in calls:
        for name, (secret, part) in product(sound, secrets.items()):
            forged = PARAMETER_SETS["NCC-Sign-1"]._replace(name=secret, level=secret)
            for given in (secret, secret.encode(), [secret], forged):
                try:
                    call(**sound | {name: given})
                except Exception as error:
                    refused += 1
                    assert part not in repr((error, error.__context__, error.__cause__))
    assert refused > 500


def test_a_kem_key_is_not_called_a_public_key_that_is_no_public_key():
    with pytest.raises(TypeError, match=r"an nccsign\.PublicKey, not nccsign\.kem\.PublicKey"):
        MuHasher(kem.PrivateKey.generate().public_key())


def test_an_error_that_holds_a_buffer_in_a_cycle_is_collected():
    def fail(use, data):
        with pytest.raises((ValueError, nccsign.InvalidSignature)) as caught:  # noqa: F841
            use(data)

    public = PrivateKey.generate("NCC-Sign-1").public_key()
    for use in (
        kem.PrivateKey.generate().decapsulate,
        PublicKey.from_bytes,
        PrivateKey.from_bytes,
        lambda data: public.verify(data, data),
        lambda data: nccsign.verify_many([(data, data, data)]),
    ):
        data = bytearray(b"\xff" * 1760)
        fail(use, data)
        fail(use, memoryview(data))
        gc.collect()
        data.clear()  # Nothing holds it any more.
