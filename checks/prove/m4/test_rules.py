"""The rules against real instructions, in Unicorn.

Each program runs on random ranges, up to and past those that it can take. Wherever the rules accept
a range, the real result must lie in theirs and be what the program means, on numbers that never
wrap.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import NamedTuple

import pytest

from checks.prove.m4 import reductions
from checks.prove.m4.halves import Machine
from checks.prove.m4.values import ANY, Fields, Pair, Range, Unproved, Value, exactly
from tools.m4.ntruplus.modular import FINE_RECIPROCAL, RECIPROCAL, twiddle
from tools.m4.thumb import Assembly
from tools.m4_cost import machine
from tools.m4_cost.firmware import link

Q, BIG_Q, W, V = 3457, 8401537, 1000, -722
TRIALS = 150
CONSTANTS = {
    "q": Q,
    "w": twiddle(W),
    "v": twiddle(V),
    "round": 2**15,
    "reciprocal": RECIPROCAL,
    "half": RECIPROCAL // 2,
    "fine": FINE_RECIPROCAL,
    "third": 0x5556,
    "big_q": BIG_Q,
    "inverse": -pow(BIG_Q, -1, 2**32),
    "high": (2**64 // BIG_Q) + 2**31 >> 32,
    "low": 2**64 // BIG_Q,
    "rough": RECIPROCAL + 40,
}


class Program(NamedTuple):
    """It takes words (w), pairs of halves (p) or any bytes (b) from r0 on, and leaves r0.

    The meaning is of the numbers in those. It gives a number, or the halves of a pair.
    """

    takes: str
    text: str
    meaning: Callable[..., int | tuple[int | None, int]]
    modulo: int = 0  # The result is only congruent.
    reduces_by: int = Q


TIMES = "smulwb r0, {w}, r0; "
PROGRAMS = [
    Program("ww", "add r0, r0, r1, lsl #1; addw r0, r0, #7", lambda a, b: a + 2 * b + 7),
    Program("ww", "sub r1, r0, r1; subw r0, r0, #7; add r0, r1", lambda a, b: 2 * a - b - 7),
    Program("ww", "rsb r0, r0, r1, lsl #3", lambda a, b: 8 * b - a),
    Program("w", "asr r0, r0, #3; asr r0, r0, #2", lambda a: a >> 5),
    Program("ww", "mul r0, r0, r1", lambda a, b: a * b),
    Program("www", "mla r0, r0, r1, r2", lambda a, b, c: c + a * b),
    Program("www", "mls r0, r0, r1, r2", lambda a, b, c: c - a * b),
    Program(
        "ww", "smmlar r0, r0, {w}, r1", lambda a, b: b + (a * signed(twiddle(W)) + 2**31 >> 32)
    ),
    # Reductions
    Program("w", "smmulr r1, r0, {reciprocal}; mls r0, r1, {q}, r0", lambda a: a, Q),
    Program(
        "w", "smmlar r1, r0, {fine}, r0; asr r1, r1, #11; mls r0, r1, {q}, r0", lambda a: a % Q
    ),
    Program("w", "asr r1, r0, #23; mls r0, r1, {big_q}, r0", lambda a: a, BIG_Q, BIG_Q),
    Program("w", "mul r0, r0, {w}; smmulr r0, r0, {q}", lambda a: a * W, Q),
    Program("ww", "mul r0, r0, {w}; smmlar r0, r0, {q}, r1", lambda a, b: b + a * W, Q),
    Program("ww", "mul r0, r0, {v}; smmlsr r0, r0, {q}, r1", lambda a, b: b - a * V, Q),
    Program("w", "mla r0, r0, {reciprocal}, {half}; umull r1, r0, r0, {q}", lambda a: a % Q),
    Program("p", TIMES + "smlabb r0, r0, {q}, {round}", lambda a, _: (None, a * W), Q),
    Program("p", "smulwt r0, {rough}, r0; smlabb r0, r0, {q}, {round}", lambda _, b: (None, b), Q),
    Program(
        "pp",
        TIMES + "smlawt r0, {v}, r1, r0; smlawb r0, {w}, r1, r0; smlabb r0, r0, {q}, {round}",
        lambda a, _, c, d: (None, (a + c) * W + d * V),
        Q,
    ),
    Program(
        "wwww",
        "smull r0, r1, r0, r1; smlal r0, r1, r2, r3; mul r2, r0, {inverse}; "
        "smlal r0, r1, r2, {big_q}; mov r0, r1",
        lambda a, b, c, d: (a * b + c * d) * pow(2, -32, BIG_Q),
        BIG_Q,
        BIG_Q,
    ),
    Program(
        "w",
        "mov r1, #4; mla r1, r0, {high}, r1; smmla r1, r0, {low}, r1; lsr r0, r1, #27",
        lambda a: a % BIG_Q * 32 // BIG_Q,
        reduces_by=BIG_Q,
    ),
    Program(
        "p",
        "mul r0, r0, {third}; and r0, r0, #0xc000c000; lsr r0, r0, #14",
        lambda a, b: a % 3 + (b % 3 << 16),
        reduces_by=3,
    ),
    # Halves
    Program("pp", "uadd16 r0, r0, r1", lambda a, b, c, d: (a + c, b + d)),
    Program("pp", "usub16 r0, r0, r1", lambda a, b, c, d: (a - c, b - d)),
    Program("ww", "pkhbt r0, r0, r1, lsl #16", lambda a, b: (a, b)),
    Program("pp", "pkhtb r0, r0, r1, asr #16", lambda a, b, c, d: (d, b)),
    Program("wp", "smulbb r2, r0, r1; smlabt r0, r0, r1, r2", lambda a, c, d: a * (c + d)),
    Program("pp", "smultt r2, r0, r1; smlatb r0, r0, r1, r2", lambda _, b, c, d: b * (c + d)),
    Program(
        "ppw",
        "smlabb r2, r0, r1, r2; smlatt r0, r0, r1, r2",
        lambda a, b, c, d, e: a * c + b * d + e,
    ),
    Program(
        "pp", "smuadx r2, r0, r1; smladx r0, r0, r1, r2", lambda a, b, c, d: 2 * (a * d + b * c)
    ),
    # Fields
    Program("ww", "lsl r1, r1, #4; orr r0, r0, r1, lsl #8", lambda a, b: a + (b << 12) & 2**32 - 1),
    Program(
        "ww", "lsr r0, r0, #4; orr r0, r0, r1, lsl #8", lambda a, b: (a >> 4) + b % 2**24 * 256
    ),
    Program("b", "ubfx r0, r0, #5, #12", lambda a: a >> 5 & 4095),
    Program(
        "bb", "lsr r0, r0, #24; bfi r0, r1, #8, #15", lambda a, b: a >> 24 | b << 8 & 2**23 - 1
    ),
    Program(
        "b",
        "pkhbt r0, r0, r0, lsl #4; bic r0, r0, #0xf000f000",
        lambda a: a & 4095 | a << 4 & 4095 << 16,
    ),
    Program(
        "bw",
        "and r0, r0, #0x30003; sub r0, r0, #0x10001; add r2, r1, {q}; orr r2, r2, r2, lsl #16; "
        "mla r0, r0, r1, r2; uadd16 r0, r0, r2",
        lambda a, k: (((a & 3) + 1) * k + 2 * Q, ((a >> 16 & 3) + 1) * k + 2 * Q),
    ),
    Program(
        "bw", "mov r2, #0; usada8 r0, r0, r2, r1", lambda a, b: b + sum(a.to_bytes(4, "little"))
    ),
    # Memory and branches
    Program("ww", "strh r0, [sp]; strh r1, [sp, #2]; ldr r0, [sp]", lambda a, b: (a, b)),
    Program(
        "p", "str r0, [sp]; ldrsh r0, [sp, #2]; ldrh r1, [sp]; sub r0, r0, r1", lambda a, b: b - a
    ),
    Program(
        "ww",
        "mov r2, sp; str r0, [r2], #4; str r1, [r2, #4]!; strb r1, [r2, #-4]; "
        "ldrd r3, r0, [r2, #-4]; ldr r1, [sp]; sub r0, r0, r1",
        lambda a, b: b - a,
    ),
    Program(
        "www",
        "push {{r0, r1, r2}}; mov r3, sp; ldmia r3!, {{r1, r2}}; ldmdb r3!, {{r0}}; "
        "vldmia r3!, {{s0, s1}}; vldmdb r3!, {{s2}}; vmov r1, s0; "
        "vmov r2, r3, s2, s3; add r0, r0, r1; "
        "sub r0, r0, r2; vpush {{s1-s2}}; vpop {{s3-s4}}; vstr s3, [sp]; vldr s0, [sp]; "
        "pop {{r1, r2, r3}}; vmov r1, s0; sub r0, r0, r1",
        lambda a, b, c: 2 * (b - c),
    ),
    Program(
        "w",
        "mov r1, #-2; umull r2, r3, r1, r1; cmp r3, #1; blo .La; add r0, r0, #1; .La:; "
        "bhs .Lb; add r0, r0, #2; .Lb:; beq .Lc; add r0, r0, #4; .Lc:; add r1, r1, #1; "
        "cmp r1, #0; bne .Lb; cbz r1, .Ld; add r0, r0, #16; .Ld:; adr.w r1, .Le + 1; bx r1; "
        "add r0, r0, #32; .Le:; b .Lf; add r0, r0, #64; .Lf:",
        lambda a: a + 9,
    ),
]


def signed(word: int, bits: int = 32) -> int:
    return exactly(word, bits).least


def assembled() -> str:
    code = Assembly("Programs that try the proof's rules.")
    for index, program in enumerate(PROGRAMS):
        used = [name for name in CONSTANTS if f"{{{name}}}" in program.text]
        registers = {name: f"r{4 + i}" for i, name in enumerate(used)}
        with code.function(f"program{index}", frame=12):
            for name, register in registers.items():
                code.constant(register, CONSTANTS[name])
            code(*program.text.format(**registers).split("; "))
    return str(code)


TEXT = assembled()


@pytest.fixture(scope="module")
def real(tmp_path_factory: pytest.TempPathFactory) -> machine.Machine:
    source = tmp_path_factory.mktemp("rules") / "programs.S"
    source.write_text(TEXT, "utf-8")
    return machine.Machine(link([source], [f"nccsign_program{i}" for i in range(len(PROGRAMS))]))


def random_range(random: Random, bits: int) -> Range:
    """Of any magnitude, and as often as not with no negative number."""
    reach = min(int(2 ** random.uniform(1, bits)), 2 ** (bits - 1))
    least = random.choice([0, 0, -reach, random.randrange(-reach, reach - 1)])
    return Range(least, random.choice([reach - 1, random.randrange(least + 1, reach)]))


def samples(random: Random, ranges: list[Range | None]) -> Iterator[tuple[int, ...]]:
    """Every corner, and points beside and between them. None is any bytes."""
    ends = [(each.least, each.most) if each else (0, 2**32 - 1) for each in ranges]
    yield from product(*ends)
    for _ in range(4):
        yield tuple(random.randint(*each) for each in ends)
        yield tuple(random.randint(max(least, most - Q), most) for least, most in ends)


def holds(claim: Value, word: int, bits: int = 32) -> bool:
    if isinstance(claim, Pair):
        return holds(claim.bottom, word, 16) and holds(claim.top, word >> 16, 16)
    if isinstance(claim, Fields):  # Here they are apart.
        for offset, part in sorted(claim.parts.items(), reverse=True):
            found, word = divmod(word % 2**32, 2 ** max(offset, 0))
            if found > part.most >> max(-offset, 0):
                return False
        return word == 0
    return claim.least <= signed(word, bits) <= claim.most if isinstance(claim, Range) else True


def check_program(real: machine.Machine, index: int) -> None:
    program, random, accepted = PROGRAMS[index], Random(index), 0
    rules, name = Machine("programs.S", TEXT, program.reduces_by), f"nccsign_program{index}"
    for _ in range(TRIALS):
        arguments: list[Value] = []
        ranges: list[Range | None] = []
        for kind in program.takes:
            parts = [
                random_range(random, bits) for bits in {"w": [32], "p": [16, 16], "b": []}[kind]
            ]
            arguments.append(Pair(*parts) if kind == "p" else parts[0] if parts else ANY)
            ranges += parts or [None]
        try:
            claim = rules.call(name, *arguments)
        except Unproved:
            continue
        if claim is ANY:
            continue
        accepted += 1
        for numbers in samples(random, ranges):
            rest = iter(numbers)
            words = [
                next(rest) % 2**16 + (next(rest) << 16) if k == "p" else next(rest)
                for k in program.takes
            ]
            word, meant = real.call(name, *words), program.meaning(*numbers)
            assert holds(claim, word), f"{numbers} give {word}, outside the rules' range"
            got = [word % 2**32 if isinstance(claim, Fields) else word]
            if isinstance(meant, tuple):
                got = [signed(word, 16), word >> 16]
            for x, y in zip(got, meant if isinstance(meant, tuple) else [meant], strict=True):
                same = y is None or ((x - y) % program.modulo == 0 if program.modulo else x == y)
                assert same, f"{numbers} give {x}, not {y}"
    assert accepted >= 5


@pytest.mark.parametrize("index", range(len(PROGRAMS)))
def test_what_the_rules_accept_is_right(real: machine.Machine, index: int) -> None:
    check_program(real, index)


def test_every_rule_is_tried() -> None:
    names = {each.name for each in Machine("programs.S", TEXT, Q).code}
    assert {name[3:] for name in dir(Machine) if name.startswith("op_")} == names - {"end"}


@pytest.mark.parametrize(
    ("owner", "rule", "wrong", "instruction"),
    [
        (Range, "__post_init__", lambda _: None, "mul r0, r0, r1"),
        (Range, "fits", lambda *_: True, "usub16"),
        (reductions.Turn, "check_rounding", lambda *_: None, "smmulr r0, r0, {q}"),
        (reductions.Turn, "top_bits", lambda *_: Range(0, 3), "{third}"),
        (reductions.Quotient, "remainder", lambda _, q: Range(-q // 2, q // 2), "{reciprocal};"),
    ],
)
def test_a_wrong_rule_is_found(
    real: machine.Machine,
    monkeypatch: pytest.MonkeyPatch,
    owner: type,
    rule: str,
    wrong: object,
    instruction: str,
) -> None:
    monkeypatch.setattr(owner, rule, wrong)
    index = next(i for i, each in enumerate(PROGRAMS) if instruction in each.text)
    with pytest.raises(AssertionError, match="give"):
        check_program(real, index)
