"""Hybrid keys and boxes. Tests that take `any_key` try these keys too."""

import io
import mmap
import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import shake_256
from subprocess import PIPE

import hybrid_model as model
import pytest
from cli_support import python
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from key_support import flipped, loader

import nccsign
from nccsign import InvalidKey, hybrid, kem
from nccsign._selftest import answers
from nccsign.hybrid import PrivateKey, PublicKey
from nccsign.kem import InvalidCiphertext

SEED, MESSAGE, BOUND = bytes(range(32)), b"Meet at noon.", b"to Bob"
REJECTED = "the ciphertext is damaged, or the key or the associated data is wrong"
P = 2**255 - 19
# Every u whose point has an order that divides 8, on the curve or its twist, in each encoding.
ORDER_8 = [
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
]
LOW_ORDER = [
    (u + top).to_bytes(32, "little")
    for u in (0, 1, P - 1, P, P + 1, *ORDER_8)
    for top in (0, 2**255)
]


@pytest.fixture(scope="module", params=hybrid.PARAMETER_SETS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def key(name):
    return PrivateKey.from_seed(SEED, name)


@pytest.fixture(scope="module")
def box(key):
    return key.public_key().encrypt(MESSAGE, associated_data=BOUND)


def source(seed=0):
    return random.Random(seed).randbytes


def stream(name):
    return io.BytesIO(shake_256(SEED + name.encode()).digest(1 << 15)).read


def rejects(call, *arguments, **options):
    with pytest.raises(InvalidCiphertext) as caught:
        call(*arguments, **options)
    assert caught.value.args == (REJECTED,)
    return caught


def test_the_parameter_sets():
    assert hybrid.ParameterSet._fields == kem.ParameterSet._fields
    assert list(hybrid.PARAMETER_SETS.values()) == [
        (f"{name}-X25519", public + 32, private + 32, ciphertext + 32, 32)
        for name, public, private, ciphertext, _ in kem.PARAMETER_SETS.values()
    ]
    for key in PrivateKey.generate(), PrivateKey.from_seed(SEED):
        assert key.parameter_set.name == "NTRU+768-X25519"


# ---- Against the second implementation


def test_keys_and_secrets_are_the_models(name, backend):
    key = PrivateKey.from_seed(SEED, name.lower(), backend=backend)
    public, private = model.generate(name, stream(name))
    assert (key.public_key().to_bytes(), key.to_bytes()) == (public, private)
    secret, sent = model.encapsulate(name, public, source())
    for each in key, loader(key)(private):
        assert each.decapsulate(sent) == secret
    for each in key.public_key(), loader(key.public_key())(public):
        assert each.encapsulate(randbytes=source()) == (secret, sent)


@pytest.mark.parametrize(
    ("size", "bound"), [(0, b""), (1, BOUND), (70_000, bytes(300))], ids=range(3)
)
def test_each_opens_the_others_boxes(name, key, size, bound):
    message, public = source()(size), key.public_key()
    ours = public.encrypt(message, associated_data=bound)
    assert len(ours) == key.parameter_set.ciphertext_size + size + 16
    assert model.decrypt(name, key.to_bytes(), ours, bound) == message
    theirs = model.encrypt(name, public.to_bytes(), os.urandom, message, bound)
    assert key.decrypt(theirs, associated_data=bound) == message


def test_the_self_tests_answers_are_the_models(name):
    public, private = model.generate(name, stream(name))
    exchanged = model.encapsulate(name, public, answers.encapsulation_source)
    assert answers.HYBRID[name] == (answers.digest(public, private), answers.digest(*exchanged))


def test_x25519s_bytes_are_kept_as_they_came(key):
    raw = key.to_bytes()[:-32] + b"\xff" * 32
    assert loader(key)(raw).to_bytes() == raw


def test_both_halves_of_each_box_are_new(key, box):
    size, other = key.parameter_set.ciphertext_size, key.public_key().encrypt(MESSAGE)
    for part in slice(size - 32), slice(size - 32, size), slice(size, -16):
        assert box[part] != other[part]


# ---- What must not open


def test_a_changed_bit_in_any_part(key, box):
    size = key.parameter_set.ciphertext_size
    # The KEM's last byte may have spare bits, and X25519 ignores its last bit.
    whole_bytes = [0, size - 33, size - 32, size - 1, size, len(box) - 17, len(box) - 16, -1]
    bits = [(at, bit) for at in whole_bytes for bit in range(8)]
    for at, bit in bits + [(at, at % 8) for at in range(0, len(box), 29)]:
        changed = bytearray(box)
        changed[at] ^= 1 << bit
        rejects(key.decrypt, changed, associated_data=BOUND)


def test_x25519s_ignored_bit_changes_the_secret(key):
    secret, sent = key.public_key().encapsulate()
    assert key.decapsulate(sent[:-1] + bytes([sent[-1] ^ 0x80])) != secret


def test_every_failure_looks_the_same(name, key, box):
    size, raw = key.parameter_set.ciphertext_size, key.to_bytes()
    other = PrivateKey.generate(name).to_bytes()
    boxes = [flipped(box, 0), flipped(box, size), box[:-1], box + b"\0", box[: size + 16]]
    boxes += [box[: size - 32] + point + box[size:] for point in LOW_ORDER]
    keys = [other, other[:-32] + raw[-32:], raw[:-32] + other[-32:]]
    cases = [(key, each, BOUND) for each in boxes] + [(key, box, b""), (key, box, BOUND + b"\0")]
    cases += [(loader(key)(each), box, BOUND) for each in keys]
    caught = [rejects(k.decrypt, each, associated_data=bound) for k, each, bound in cases]
    assert {(c.value.__context__, len(c.traceback), c.traceback[-1].lineno) for c in caught} == {
        (None, 2, caught[0].traceback[-1].lineno)
    }
    assert key.decrypt(box, associated_data=BOUND) == MESSAGE


def test_a_low_order_point_gives_no_secret(name, key):
    public, sent = key.public_key().to_bytes(), key.public_key().encapsulate()[1]
    for point in LOW_ORDER:
        rejects(key.decapsulate, sent[:-32] + point)
        weak = PublicKey.from_bytes(public[:-32] + point, name)
        rejects(weak.encapsulate)
        rejects(weak.encrypt, MESSAGE)


def test_a_box_made_for_a_secret_of_zeros_is_rejected(name, key):
    public = key.public_key().to_bytes()
    first, sent = kem.PublicKey.from_bytes(public[:-32], name[:-7]).encapsulate()
    sent += bytes(32)
    cipher = ChaCha20Poly1305(model.combine(name, first, bytes(32), sent, public, "box"))
    rejects(key.decrypt, sent + cipher.encrypt(bytes(12), MESSAGE, b""))


def test_decapsulating_a_box_does_not_give_its_key(key, box):
    size = key.parameter_set.ciphertext_size
    with pytest.raises(InvalidTag):
        ChaCha20Poly1305(key.decapsulate(box[:size])).decrypt(bytes(12), box[size:], BOUND)
    secret, sent = key.public_key().encapsulate()
    rejects(key.decrypt, sent + ChaCha20Poly1305(secret).encrypt(bytes(12), MESSAGE, b""))


def test_a_bad_ciphertext_is_treated_as_its_kem_would(name, key):
    secret, sent = key.public_key().encapsulate()
    assert key.decapsulate(flipped(sent, len(sent) - 2)) != secret
    if name.startswith("NTRU+"):
        rejects(key.decapsulate, flipped(sent, 0))
    else:
        assert key.decapsulate(flipped(sent, 0)) != secret


# ---- Arguments


def test_wrong_lengths(key, box):
    size = key.parameter_set.ciphertext_size
    for wrong in b"", box[: size - 1], box[: size + 1]:
        with pytest.raises(InvalidCiphertext, match=f"has {size} bytes, not {len(wrong)}$"):
            key.decapsulate(wrong)
    for wrong in b"", box[: size + 15]:
        with pytest.raises(InvalidCiphertext, match=f"least {size + 16} bytes, not {len(wrong)}$"):
            key.decrypt(wrong)
    for original in key, key.public_key():
        data = original.to_bytes()
        for wrong in b"", data[:-1], data + b"\0":
            with pytest.raises(InvalidKey, match=f"has {len(data)} bytes, not {len(wrong)}$"):
                loader(original)(wrong)


def test_a_damaged_private_key(key):
    with pytest.raises(InvalidKey, match="damaged") as caught:
        loader(key)(flipped(key.to_bytes(), 3))
    assert str(caught.value).count("round-2") <= 1
    assert "signing" not in str(caught.value)


@pytest.mark.skipif(sys.maxsize < 2**32, reason="no buffer is that long")
def test_what_is_too_long_is_refused_unread():
    key = PrivateKey.generate()
    public, overhead = key.public_key(), key.parameter_set.ciphertext_size + 16
    box, limit = public.encrypt(b""), "has 2147483648 bytes, and the limit is 2147483647"
    # To read this memory would crash.
    unreadable = memoryview(mmap.mmap(-1, 2**31 + overhead, mmap.MAP_PRIVATE, prot=0))
    with pytest.raises(ValueError, match=f"message {limit}"):
        public.encrypt(unreadable[: 2**31])
    for call in public.encrypt, key.decrypt:
        with pytest.raises(ValueError, match=f"associated_data {limit}"):
            call(box, associated_data=unreadable[: 2**31])
    rejects(key.decrypt, unreadable)


def test_the_longest_message_opens(monkeypatch):
    monkeypatch.setattr("nccsign.hybrid._keys._MAX_SIZE", 5)
    key = PrivateKey.generate()
    assert key.decrypt(key.public_key().encrypt(b"12345")) == b"12345"
    with pytest.raises(ValueError, match="message has 6 bytes"):
        key.public_key().encrypt(b"123456")


@pytest.mark.parametrize(
    ("wrong", "error", "cause"),
    [
        ("NTRU+576-X25519", ValueError, r"unknown parameter set .*choose from NTRU\+768-X25519, "),
        ("ntru+768", ValueError, r"that is a KEM, in nccsign\.kem"),
        ("NCC-Sign-3", ValueError, "that is for signing"),
        (kem.PARAMETER_SETS["NTRU+768"], TypeError, r"hybrid\.ParameterSet, not nccsign\.kem"),
        (None, TypeError, "parameter_set must be .* not NoneType"),
    ],
)
def test_an_unknown_set(wrong, error, cause):
    with pytest.raises(error, match=cause):
        PrivateKey.generate(wrong)
    for load in PrivateKey.from_seed, PrivateKey.from_bytes, PublicKey.from_bytes:
        with pytest.raises(error, match=cause):
            load(SEED, wrong)


def test_the_other_packages_say_where_a_hybrid_belongs():
    for package in nccsign, kem:
        with pytest.raises(ValueError, match=r"that is a hybrid, in nccsign\.hybrid"):
            package.PrivateKey.generate("sntrup761-X25519")
    with pytest.raises(TypeError, match=r"not nccsign\.hybrid\.PublicKey"):
        nccsign.MuHasher(PrivateKey.generate().public_key())


def test_a_bad_seed_backend_or_source():
    with pytest.raises(ValueError, match="seed must have 32 bytes, not 31"):
        PrivateKey.from_seed(bytes(31))
    with pytest.raises(ValueError, match="no backend 'sse2'"):
        PrivateKey.generate(backend="sse2")
    public = PrivateKey.generate().public_key()
    for call in PrivateKey.generate, public.encapsulate:
        whole = io.BytesIO(source()(1 << 12))
        call(randbytes=whole.read)
        with pytest.raises(ValueError, match="randbytes returned 31 bytes, not the 32"):
            call(randbytes=io.BytesIO(whole.getvalue()[: whole.tell() - 1]).read)


def test_threads_share_a_key():
    key, messages = PrivateKey.generate(), [bytes([n]) * n for n in range(100)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(key.decrypt, pool.map(key.public_key().encrypt, messages))) == messages


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['cryptography'] = None; import nccsign.kem, nccsign.hybrid"
    with python("-c", code, stderr=PIPE, text=True) as process:
        assert process.communicate()[1].endswith("pip install 'nccsign[hybrid]'\n")
