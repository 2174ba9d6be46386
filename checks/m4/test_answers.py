"""Each set gives the right bytes: at odd addresses on QEMU's board, and at the edges of flash."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from hashlib import sha256
from importlib import import_module
from random import Random
from typing import Any

import pytest

import nccsign
from checks.m4 import board, plants
from checks.m4.exits import edge_source, giving
from checks.m4.flash import Flash
from checks.m4.plants import Plant
from nccsign import kem
from tools.m4_cost import firmware
from tools.m4_cost.calls import KEMS, SECRET_SIZE, SETS, SIGNATURES, Calls, Reply
from tools.m4_cost.machine import Fault, Machine, Source
from tools.schemes.base import flipped, status, vectors

NistRandom = import_module("sources").NistRandom
DIGESTS = import_module("official").DIGESTS
MESSAGE_STRUCT_SIZE = 224
kems = pytest.mark.parametrize("set_name", KEMS)
signatures = pytest.mark.parametrize("set_name", SIGNATURES)
every_set = pytest.mark.parametrize("set_name", SETS)
on_the_board = pytest.mark.parametrize("place", ["board"])
everywhere = pytest.mark.parametrize("place", ["board", "start of flash", "end of flash"])


@pytest.fixture
def calls(set_name: str, place: str) -> Iterator[Calls]:
    if place == "board":
        with board.running(set_name) as running:
            yield Calls(running, set_name)
    else:
        yield Calls(Flash(firmware.whole_set(set_name), place == "end of flash"), set_name)


@pytest.fixture
def fresh() -> Random:
    print("The seed is", seed := os.urandom(8).hex())
    return Random(seed)


def stream(data: bytes) -> Source:
    return io.BytesIO(data).read


def assert_refused(reply: Reply, name: str = "") -> None:
    assert reply.status == status(name) if name else reply.status < 0
    assert not any(b"".join(reply.outputs))


def generated(calls: Calls, case: Any, source: Source) -> list[bytes]:
    keys = calls.keygen(source).results
    assert [sha256(key).digest() for key in keys] == [case["pk_sha256"], case["sk_sha256"]]
    return keys


def edge_keys(calls: Calls) -> list[bytes]:
    return generated(calls, vectors(calls.name)["key"], edge_source(calls.name))


@kems
@on_the_board
def test_official_kem_records(calls: Calls) -> None:
    seeds, digest = NistRandom(bytes(range(48))), sha256()
    for _ in range(100):
        source = NistRandom(seeds(48))
        public_key, private_key = calls.keygen(source).results
        ciphertext, secret = calls.encapsulate(public_key, source).results
        assert calls.decapsulate(private_key, ciphertext).results == [secret]
        digest.update(public_key + private_key + ciphertext + secret)
    assert digest.hexdigest() == DIGESTS[calls.name]


@signatures
@on_the_board
def test_official_signature_records(calls: Calls) -> None:
    inputs, digest = NistRandom(bytes(range(48))), sha256()
    for number in range(100):
        public_key, private_key = calls.keygen(NistRandom(inputs(48))).results
        [signature] = calls.sign(private_key, message := inputs(33 * (number + 1))).results
        assert calls.verify(public_key, message, signature).status == 0
        digest.update(public_key + private_key + signature)
    assert digest.hexdigest() == DIGESTS[calls.name]


@every_set
@on_the_board
def test_edges_of_key_generation(calls: Calls) -> None:
    for case in vectors(calls.name)["keygen"]:
        generated(calls, case, stream(case["random"]))
    for failing in giving(), giving(bytes(range(32))):
        assert_refused(calls.keygen(failing), "RANDOM_FAILED")


@kems
@everywhere
def test_edges_of_a_kem(calls: Calls) -> None:
    edge, (public_key, private_key) = vectors(calls.name), edge_keys(calls)
    for case in edge["encapsulate"]:
        reply = calls.encapsulate(case.get("pk", public_key), stream(case["random"]))
        if case["ss"] is None:
            assert_refused(reply)
        else:
            ciphertext, secret = reply.results
            assert (sha256(ciphertext).digest(), secret) == (case["ct_sha256"], case["ss"])
    assert_refused(calls.encapsulate(public_key, giving()))
    for case in edge["decapsulate"] + edge["unchecked"]:
        reply = calls.decapsulate(case.get("sk", private_key), case["ct"])
        if case["ss"] is None:
            assert_refused(reply)
        else:
            assert reply.results == [case["ss"]], case["why"]
    for case in edge["load"]:  # A private key is trusted, so a damaged one need only do no harm.
        assert_refused(calls.decapsulate(case["sk"], bytes(calls.sent_size)))


@signatures
@everywhere
def test_edges_of_a_signature(calls: Calls) -> None:
    edge, (public_key, private_key) = vectors(calls.name), edge_keys(calls)
    for case in edge["sign"]:
        hedge = stream(case["rnd"]) if "rnd" in case else None
        [signature] = calls.sign(private_key, case["message"], hedge).results
        assert sha256(signature).digest() == case["sig_sha256"], case["why"]
        assert calls.verify(public_key, case["message"], signature).status == 0, case["why"]
    assert_refused(calls.sign(private_key, b"", giving()), "RANDOM_FAILED")
    for case in edge["verify"]:
        reply = calls.verify(public_key, case["message"], case["sig"])
        assert (reply.status == 0) == case["valid"], case["why"]
    for case in edge["kpqclean"]:
        assert calls.sign(case["sk"], case["message"]).results == [case["sig"]], case["why"]
        assert calls.verify(case["pk"], case["message"], case["sig"]).status == 0, case["why"]
    out_of_range = b"\xff" * len(public_key)
    inputs = signature, len(signature), b"", 0, out_of_range, len(out_of_range)
    assert_refused(calls.run(calls.symbol("verify"), (), *inputs), "T1_OUT_OF_RANGE")


def check_fresh_exchange(calls: Calls, fresh: Random) -> None:
    random, coins = fresh.randbytes(2048), fresh.randbytes(256)
    key = kem.PrivateKey.generate(calls.name, randbytes=io.BytesIO(random).read)
    public_key, private_key = calls.keygen(stream(random)).results
    assert (public_key, private_key) == (key.public_key().to_bytes(), key.to_bytes())
    secret, ciphertext = key.public_key().encapsulate(randbytes=io.BytesIO(coins).read)
    assert calls.encapsulate(public_key, stream(coins)).results == [ciphertext, secret]
    assert calls.decapsulate(private_key, ciphertext).results == [secret]
    changed = flipped(ciphertext, fresh.randrange(len(ciphertext)))
    reply = calls.run(
        calls.symbol("decapsulate"), [SECRET_SIZE], changed, len(changed), private_key
    )
    assert_refused(reply, "KEM_CIPHERTEXT_REJECTED")


@kems
@everywhere
def test_fresh_exchanges_match_the_host(calls: Calls, fresh: Random) -> None:
    for _ in range(20):
        check_fresh_exchange(calls, fresh)


def verify_in_pieces(calls: Calls, public_key: bytes, pieces: list[bytes], signature: bytes) -> int:
    emulator = calls.emulator
    emulator.free_buffers()
    message = emulator.put(MESSAGE_STRUCT_SIZE + 8) + 7 & -8
    at = emulator.put_input(public_key)
    emulator.call(calls.symbol("verify_begin"), message, at, len(public_key))
    for piece in pieces:
        emulator.call("nccsign_message_add", message, emulator.put_input(piece), len(piece))
    at = emulator.put_input(signature)
    return emulator.call(calls.symbol("verify_end"), message, at, len(signature))


def check_fresh_signature(calls: Calls, fresh: Random) -> None:
    random, hedge = fresh.randbytes(256), fresh.randbytes(32)
    pieces = [fresh.randbytes(fresh.randrange(300)) for _ in range(5)]
    key = nccsign.PrivateKey.generate(calls.name, randbytes=io.BytesIO(random).read)
    public_key, private_key = calls.keygen(stream(random)).results
    assert (public_key, private_key) == (key.public_key().to_bytes(), key.to_bytes())
    signature = key.sign(message := b"".join(pieces), randbytes=io.BytesIO(hedge).read)
    assert calls.sign(private_key, message, stream(hedge)).results == [signature]
    assert verify_in_pieces(calls, public_key, pieces, signature) == 0
    assert verify_in_pieces(calls, public_key, [*pieces, b"!"], signature) < 0
    for wrong in flipped(signature, fresh.randrange(len(signature))), signature[:-1]:
        assert_refused(calls.verify(public_key, message, wrong))


@signatures
@everywhere
def test_fresh_signatures_match_the_host(calls: Calls, fresh: Random) -> None:
    for _ in range(8):
        check_fresh_signature(calls, fresh)


def test_every_byte_of_the_hash_is_compared() -> None:
    """No input can show it, since c~ also steers the challenge. So it changes after that."""
    calls = Calls(machine := Machine(firmware.whole_set(SIGNATURES[0])), SIGNATURES[0])
    case = vectors(calls.name)["kpqclean"][0]
    claimed, c_tilde = [], case["sig"][:32]
    hashes = iter([c_tilde, *(flipped(c_tilde, i) for i in range(32))])
    machine.watch("sample_challenge", lambda _, at, *__: claimed.append(at))
    machine.watch("commit_to", lambda *_: machine.put(next(hashes), claimed.pop()))
    found = [calls.verify(case["pk"], case["message"], case["sig"]).status for _ in range(33)]
    assert found == [0] + [status("HASH_DIFFERS")] * 32


@pytest.mark.parametrize("set_name", [KEMS[0], SIGNATURES[0]])
def test_interrupts_change_nothing(set_name: str, fresh: Random) -> None:
    flags = ["-Wl,--require-defined=start_interrupts"]
    with board.running(set_name, ["checks/m4/interrupts.c"], flags) as running:
        running.call("start_interrupts")
        check = check_fresh_exchange if set_name in KEMS else check_fresh_signature
        taken = running.symbols["interrupts_of_calls"]
        for _ in range(1000):
            check(Calls(running, set_name), fresh)
            if int.from_bytes(running.get(taken, 4), "little") > 100:
                return
    pytest.fail("too few interrupts came")


def test_a_wrong_bit_and_a_need_for_alignment_are_found(fresh: Random) -> None:
    with board.running(KEMS[0], plants.SOURCES, plants.FLAGS) as running:
        calls = Calls(running, KEMS[0])
        check_fresh_exchange(calls, fresh)
        Plant.WRONG_BYTE.put_in(running)
        with pytest.raises(AssertionError):
            check_fresh_exchange(calls, fresh)
        Plant.NEEDS_ALIGNMENT.put_in(running)
        with pytest.raises(Fault):
            check_fresh_exchange(calls, fresh)


@pytest.mark.parametrize("plant", [Plant.READS_BEFORE, Plant.READS_PAST, Plant.WRITES_INPUT])
def test_a_stray_access_to_an_input_is_found(plant: Plant) -> None:
    elf = firmware.whole_set(SIGNATURES[0], plants.SOURCES, plants.FLAGS)
    calls = Calls(machine := Flash(elf, plant == Plant.READS_PAST), SIGNATURES[0])
    edge_keys(calls)
    inputs = bytes(calls.key_sizes[0]), b"", bytes(calls.sent_size)
    assert_refused(calls.verify(*inputs))
    plant.put_in(machine)
    with pytest.raises(Fault):
        calls.verify(*inputs)
