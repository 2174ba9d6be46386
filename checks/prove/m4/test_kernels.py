"""No kernel overflows or leaves its contract, and the proof finds those that do."""

from __future__ import annotations

import re

import pytest

from checks.prove.m4.kernels import FLOWS, NO_ARITHMETIC, PROVED, prove
from checks.prove.m4.sets import SETS, Set
from checks.prove.m4.values import Unproved

every_set = pytest.mark.parametrize("chosen", SETS.values(), ids=str)
signatures = [each for each in SETS.values() if each.scheme == "sign"]


@pytest.mark.parametrize(("chosen", "kernel"), PROVED, ids=str)
def test_a_kernel_keeps_its_contract(chosen: Set, kernel: str) -> None:
    prove(chosen, kernel)


def test_no_arithmetic_is_left_out() -> None:
    assert len(SETS) == 7
    for chosen in SETS.values():
        assert len(chosen.kernels) == chosen.text.count(".cfi_startproc")
        for kernel in set(NO_ARITHMETIC) & set(chosen.kernels):
            assert not re.search("mul|ml[as]|mua", chosen.text[slice(*chosen.span(kernel))])


def check_flow(chosen: Set, output: str, wanted: str) -> None:
    (first, out), (second, into) = output.split("."), wanted.split(".")
    before, after = chosen.contract(first).gives[out], chosen.contract(second).takes[into]
    fits = after.least <= before.least and before.most <= after.most
    assert fits, f"{before.place}: {output} does not fit {after.place}"


@every_set
def test_each_output_fits_the_next_input(chosen: Set) -> None:
    for output, inputs in FLOWS[chosen.scheme].items():
        for wanted in inputs:
            check_flow(chosen, output, wanted)


def test_an_output_that_does_not_fit_is_found() -> None:
    with pytest.raises(AssertionError, match=r"kernels\.h:\d+: to_slots\.f does not fit"):
        check_flow(signatures[0], "to_slots.f", "from_slots.f")


@pytest.mark.parametrize("chosen", signatures, ids=str)
def test_a_whole_product_with_the_challenge_fits(chosen: Set) -> None:
    """It takes many calls. A term adds to a coefficient at most twice, and no multiple of a field
    is greater than the greatest t1's."""
    d, tau, t1 = (chosen.constants[name] for name in ("D", "TAU", "T1_MAX"))
    start = chosen.contract("from_slots").gives["f"].most
    assert start + 2 * tau * (t1 << d) <= chosen.contract("t1_windows").takes["f"].most


# The first match in the kernel is replaced.
FAULTS = [
    ("sign1", "from_slots", r"mls .*", "", "it can overflow: "),
    ("sign3", "to_slots", r"movt lr, .*", "movt lr, #0x1234", "does not clear the low word"),
    ("sign5", "multiply_slots", r"mul (\w+), .*\n.*", "", "can be what is not a number"),
    ("sign5p", "to_slots", r"(add\.w r\d+, r\d+, r\d+)\n", r"\1, lsl #5\n", "f can be -"),
    ("sign1", "pack_high_bits", r"smmla .*", "", "rounding to be exact"),
    ("sign5", "t1_windows", r"(ldr\.w \w+, \[r3), #0\]", r"\1, #-24]", "reads outside"),
    ("sign1", "multiply_by_block", r"lsr\.w (r2, \w+), #24", r"lsr.w \1, #1", "f_hat can be"),
    (
        "ntruplus768",
        "intt_lifted",
        r"uadd16 (\w+), (\w+), .*",
        r"\g<0>\nuadd16 \1, \1, \1",
        "16 bits",
    ),
    ("ntruplus768", "ntt_of_trits", r"movw (\w+), #0x8000", r"movw \1, #0x800", "to be exact"),
    ("ntruplus864", "ntt_of_trits", r"movt r1, #0xca75", "movt r1, #0xca74", "to be exact"),
    ("ntruplus864", "ntt_of_trits", r"movw (\w+), #3457", r"movw \1, #1000", "can borrow"),
    ("ntruplus864", "multiply_add_packed", r"#0xea02", "#0xda02", "can be negative"),
    ("ntruplus1152", "multiply_packed", r"bic .*", "", "not a number"),
    ("ntruplus1152", "pack_values", r"#0xf51d", "#0xf53d", "to be exact"),
    ("ntruplus1152", "pack_values", r"lsl #12", "lsl #11", "out can be what is not a number"),
    ("ntruplus768", "lifted_mod3", r"#0x5556", "#0x5558", "rounding to be exact"),
    ("ntruplus768", "multiply_packed", r"strh.* \[r0, #-\d+\]", "", "out can be what is not"),
    ("ntruplus768", "note_norms", r"cmp\.w \w+,", "cmp.w r10,", "depends on data"),
    ("ntruplus768", "divide_packed", r"smulbb", "qadd", "qadd .*: no rule knows it"),
    ("ntruplus768", "divide_packed", r"smulbb \w+", "smulbb ip", "no rule knows it"),
    ("ntruplus768", "divide_packed", r"\.cfi_startproc", ".rept 2", "no rule knows it"),
]


@pytest.mark.parametrize(("set_name", "kernel", "right", "wrong", "why"), FAULTS)
def test_a_fault_is_found(set_name: str, kernel: str, right: str, wrong: str, why: str) -> None:
    chosen = SETS[set_name]
    text, (start, end) = chosen.text, chosen.span(kernel)
    body, count = re.subn(right, wrong, text[start:end], count=1)
    assert count
    with pytest.raises(Unproved, match=rf"^{chosen.path}:\d+: .*{why}"):
        prove(chosen, kernel, text[:start] + body + text[end:])


def test_a_failure_names_the_line_that_overflows() -> None:
    chosen = SETS["sign1"]
    at = chosen.text.index("    add.w r2,", chosen.span("from_slots")[0])
    line = chosen.text.count("\n", 0, at) + 1
    with pytest.raises(Unproved, match=rf"^{chosen.path}:{line}: add r2, r3, r4, lsl #8: it can"):
        prove(chosen, "from_slots", f"{chosen.text[:at]}add r2, r3, r4, lsl #8\n{chosen.text[at:]}")
