"""Each permutation in machine code equals FIPS 202's for every input, in every lane."""

from __future__ import annotations

import gc
import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import pytest

from checks import builds
from checks.assembly.support import LINUX, SOURCES
from checks.assembly.symbolic import bits
from checks.assembly.symbolic.aarch64 import AArch64
from checks.assembly.symbolic.bits import Unproved
from checks.assembly.symbolic.fips202 import any_state, permuted
from checks.assembly.symbolic.machine import Machine
from checks.assembly.symbolic.thumb import Thumb
from checks.assembly.symbolic.x86 import X86
from tools.cbuild import HOST, ROOT, Target, compile_sources, link
from tools.m4_cost import firmware

pytestmark = pytest.mark.xdist_group("proof")  # One worker, so that the standard runs only once.

SIZE = 1600
M4, AVX2 = "csrc/m4/keccak.S", "csrc/avx2/keccak_x4.c"
AVX512 = X2, X4, X8 = [f"csrc/avx2/keccak_x{count}_avx512.c" for count in (2, 4, 8)]
# Each file's functions, and how many states each permutes.
KERNELS = {
    "explicit": {"explicit": 1},
    "deferred": {"deferred": 1},
    "hybrid": {"hybrid": 4},
    "neon_x2": {"x2": 2},
    "sha3": {"sha3": 1},
    "sha3_x2": {"x2_sha3": 2},
    "keccak_x4": {"x4": 4},
    "keccak_x2_avx512": {"x1_avx512": 1, "x2_avx512": 2},
    "keccak_x4_avx512": {"x4_avx512": 4},
    "keccak_x8_avx512": {"x8_avx512": 8},
}
WHEEL = Target("avx2", "x86_64", "gcc", ("-O3",))
only_on_x86 = pytest.mark.skipif(HOST != "x86_64", reason="an ARM64 host checks no x86-64 build")


@pytest.fixture(autouse=True)
def _without_the_collector() -> Iterator[None]:
    """It would take most of the time, looking for circles among millions of sets."""
    gc.disable()
    yield
    gc.enable()


def linked(target: Target, source: str) -> Path:
    objects = compile_sources(replace(target, flags=(*target.flags, "-g")), [source])
    return link(target, objects, ["-nostdlib", "-static", "-Wl,--entry=0"])


def expect(machine: Machine, address: int, wanted: bits.Bits, source: str) -> None:
    if machine.load(address, len(wanted)) != wanted:
        raise Unproved(f"{source}: its result is not that of FIPS 202")


def prove_call(machine: Machine, function: str, lanes: Sequence[int], source: str) -> None:
    places = {lane: machine.put(any_state(lane)[0]) for lane in set(lanes)}
    states = [places[lane] for lane in lanes]
    if function == "hybrid":
        riders = machine.put(bits.joined([machine.word(at) for at in states[2:]]))
        for half in 0, 1:  # The top of a 32-bit argument is undefined.
            argument = bits.constant(half, 32) + bits.unknowns(32)
            machine.call("nccsign_keccak_permute_hybrid", states[half], riders, argument)
    else:
        if len(states) == 8:  # They go as an array.
            states = [machine.put(bits.joined([machine.word(at) for at in states]))]
        machine.call(f"nccsign_keccak_permute_{function}", *states)
    for lane, address in places.items():
        expect(machine, address, any_state(lane)[1], source)


def prove_m4(source: str) -> None:
    """Its state has a layout of its own, which the functions that fill and empty it define."""
    names = [f"nccsign_keccak_{each}" for each in ("add_lanes", "rounds", "take_lanes")]
    (add, rounds, take), machine = names, Thumb(firmware.link([source], names, ["-g"]))

    def holding(*terms: bits.Bits) -> int:
        state = machine.put([bits.ZERO] * SIZE)
        for term in terms:
            for first, count in (0, 17), (17, 1), (18, 7):
                machine.call(
                    add, state, first, machine.put(term[64 * first :][: 64 * count]), count
                )
        return state

    def expect_taken(state: int, wanted: bits.Bits) -> None:
        for first, count in (0, 25), (3, 1):
            machine.call(take, state, first, out := machine.put(bits.unknowns(64 * count)), count)
            expect(machine, out, wanted[64 * first :][: 64 * count], source)

    (before, after), block = any_state(0), bits.unknowns(SIZE)
    expect_taken(holding(before, block), bits.xor(before, block))
    machine.call(rounds, state := holding(before))
    expect(machine, state, machine.load(holding(after), SIZE), source)


def prove(source: str, target: Target | None = None, twins: bool = False) -> None:
    """With `twins`, the last two states are one."""
    if (name := Path(source).stem) == Path(M4).stem:
        prove_m4(source)
    else:
        kind, usual = (X86, WHEEL) if source.endswith(".c") else (AArch64, LINUX["gcc-protected"])
        for function, count in KERNELS[name].items():
            lanes = [min(lane, count - 1 - twins) for lane in range(count)]
            prove_call(kind(linked(target or usual, source)), function, lanes, source)


def test_the_specification_gives_shake() -> None:
    block = int.from_bytes(b"abc\x1f".ljust(167, b"\0") + b"\x80", "little")
    output = bits.number(permuted(bits.constant(block, SIZE))).to_bytes(SIZE // 8, "little")
    assert output[:168] == hashlib.shake_128(b"abc").digest(168)


@pytest.mark.parametrize("source", [*SOURCES, M4])
def test_assembly(source: str) -> None:
    prove(source)


@pytest.mark.thorough
@pytest.mark.parametrize(
    "source", [each for each in SOURCES if 1 not in KERNELS[Path(each).stem].values()]
)
def test_a_state_that_is_given_twice(source: str) -> None:
    prove(source, twins=True)


@only_on_x86
@pytest.mark.parametrize("source", [*AVX512, pytest.param(AVX2, marks=pytest.mark.thorough)])
def test_the_wheels_x86_code(source: str) -> None:
    prove(source)


@only_on_x86
@pytest.mark.thorough
@pytest.mark.parametrize(
    "target",
    [each for each in [*builds.OTHERS, builds.OLDEST_GCC] if each.backend == "avx2"],
    ids=lambda t: t.compiler + t.flags[0],
)
def test_other_builds_of_avx512(target: Target) -> None:
    for source in AVX512:
        prove(source, target)


PRODUCT, RESULT, SECRET = "a product that FIPS 202 does not", "its result is not", "a secret steers"
CALL = "    permute_lanes("


@pytest.mark.parametrize(
    ("source", "sound", "faulty", "finding"),
    [
        ("csrc/fips202x2/explicit.S", "0x8000000080008008", "0x8000000080008009", RESULT),
        ("csrc/fips202x2/deferred.S", "ror #63", "ror #62", rf"deferred\.S:\d+: .*{PRODUCT}"),
        ("csrc/fips202x2/deferred.S", "(loop):", "(loop): rev x5, x5", "no rule knows it"),
        ("csrc/fips202x2/deferred.S", "(loop):", "(loop): cbnz x5, 1f; 1:", SECRET),
        ("csrc/fips202x2/hybrid.S", "sri v", "usra v0.2d, v0.2d, #63; sri v", PRODUCT),
        ("csrc/fips202x2/neon_x2.S", "zip2", "zip1", PRODUCT),
        ("csrc/fips202x2/sha3.S", "[x0, #192]", "[x0, #200]", "reads outside its memory"),
        (M4, "ror #", "lsr #", PRODUCT),
        (M4, "#0x33333333", "#0x33003300", RESULT),
        *(
            pytest.param(*fault, marks=only_on_x86)
            for fault in [
                (X2, "_MM_SHUFFLE(1, 0, 3, 2)", "_MM_SHUFFLE(0, 1, 3, 2)", PRODUCT),
                (X2, "low_lanes = 0x5", "low_lanes = 0x1", PRODUCT),
                (X4, CALL, f"if (load64(s3->bytes) == 1) return; {CALL}", SECRET),
                (X4, CALL, f"s0 = (void *)load64(s3->bytes); {CALL}", SECRET),
                (X8, "PAIR(6)), 3)", "PAIR(6)), 2)", RESULT),
            ]
        ),
    ],
)
def test_a_planted_fault_is_found(
    source: str, sound: str, faulty: str, finding: str, tmp_path: Path
) -> None:
    text = (ROOT / source).read_text("utf-8").replace(sound, faulty, 1)
    (planted := tmp_path / Path(source).name).write_text(text)
    with pytest.raises(Unproved, match=finding):
        prove(str(planted))
