"""Faults that the proof must find, and each reduction dropped in turn."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import nullcontext

import pytest

import build_ffi
from checks.prove.bounds import program
from checks.prove.bounds.program import Failure, builds_of, read
from tools.cbuild import HOST

# Not a wrong byte or a value outside its range: the ranges themselves must show it.
OUT_OF_RANGE = r"\Acsrc/\S+:\d+: \w+: (a scalar statement reads )?\[-?\d+, -?\d+\]"

# The file, its text, what replaces that, and the file that the failure must name.
FAULTS = {
    "a sum is not reduced": (
        "vector/ntruplus/ntt.h",
        "    x[0] = reduced(x[0]);\n}",
        "}",
        "vector/ntruplus/ntt.h",
    ),
    "an output does not fit the next input": (
        "schemes/ntruplus/exchange.h",
        "    multiply(&work->spare, &work->r, key->f);\n",
        "    multiply(&work->spare, &work->r, key->f);\n    intt(&work->spare);\n",
        "schemes/ntruplus/kernels.h",
    ),
    "a contract takes too much": (
        "schemes/ntruplus/kernels.h",
        "intt(struct poly *a)\n    TAKES(a->values, N, BELOW(",
        "intt(struct poly *a)\n    TAKES(a->values, N, AT_MOST(",
        "vector/ntruplus/ntt.h",
    ),
    "a rough result is taken for a centred one": (
        "vector/sntrup/transform.h",
        "apply_matrices(out, in, weights, rows, COSETS, false)",
        "apply_matrices(out, in, weights, rows, COSETS, true)",
        "vector/sntrup/steps.h",
    ),
    "an index can pass its table": (
        "vector/ntru/ops.h",
        "fold_bytes(fold_bytes(a, 4), 2)",
        "fold_bytes(a, 4)",
        "vector/ntru/ops.h",
    ),
    "too many terms share a lane": (
        "vector/sign/products.h",
        "INT16_MAX / (2 * T0_MAX)",
        "INT16_MAX / (2 * T0_MAX) + 1",
        "vector/sign/products.h",
    ),
}


def edited(path: str, old: str, new: str) -> dict[str, str]:
    text = read(path)
    assert text.count(old) == 1
    return {path: text.replace(old, new)}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found(fault: str) -> None:
    path, old, new, culprit = FAULTS[fault]
    with pytest.raises(Failure, match=OUT_OF_RANGE) as failure:
        program.run(builds_of(path.split("/")[1])[0], edits=edited(f"csrc/{path}", old, new))
    assert str(failure.value).startswith(f"csrc/{culprit}:")


def test_an_operation_that_is_never_reached_is_found() -> None:
    path, call = "csrc/vector/ntruplus/ntt.h", "    join_rows(a->values);\n"
    hidden = "    if (a->values[0] == INT16_MIN)\n        vec16_mul(factor(2), factor(2));\n"
    build = builds_of("ntruplus")[0]
    sites = program.run(build, edits=edited(path, call, hidden + call))
    assert re.search(rf"{path}:\d+: vec16_mul", " ".join(program.unreached(sites)))


def test_a_rule_that_is_false_of_the_real_operation_is_found() -> None:
    backend, rounding, truncating = {
        "x86_64": ("avx2", "_mm256_mulhrs_epi16(a, b)", "_mm256_mulhi_epi16(vec16_add(a, a), b)"),
        "aarch64": ("neon", "vqrdmulhq_s16", "vqdmulhq_s16"),
    }[HOST]
    edits = edited(f"csrc/{backend}/lanes16.h", rounding, truncating)
    with pytest.raises(Failure, match="vec16_mul_round: the real value"):
        program.run(builds_of("ntruplus")[0], "rules", edits)


# ---- Reductions

# A sum of products cannot stay as it is, so its reduction is only made rough.
REDUCTIONS = ("reduced", "canonical", "add_q_if_negative", "centre", "fold_bytes", "narrow")
USE = re.compile(rf"(?<!INLINE vec )(?<!INLINE vec16 )\b({'|'.join(REDUCTIONS)})\(")

# Those that no bound needs, by how their text begins, with what else they are for.
FOR_EXACT_RESULTS = {
    "add_q_if_negative(reduced(a))": "key generation adds s2 to a residue in [0, q)",
    "add_q_if_negative(vec_add(canonical": "key generation adds q to a negative t",
}


def reductions() -> Iterator[object]:
    for path in build_ffi.files("csrc/vector/*/*.h"):
        text = read(path)
        for use in USE.finditer(text):
            before, after = text[: use.start()], text[use.end() :]
            left = "narrow_roughly(" if use[1] == "narrow" else "DROPPED("
            without = f"#define DROPPED(a, ...) (a)\n{before}{left}{after}"
            for_bounds = not text.startswith(tuple(FOR_EXACT_RESULTS), use.start())
            line = len(before.splitlines())
            yield pytest.param(path, without, for_bounds, id=f"{path}:{line}:{use[1]}")


@pytest.mark.thorough
@pytest.mark.parametrize(("path", "without", "for_bounds"), list(reductions()))
def test_each_reduction_is_needed(path: str, without: str, for_bounds: bool) -> None:
    with pytest.raises(Failure, match=OUT_OF_RANGE) if for_bounds else nullcontext():
        for build in builds_of(path.split("/")[2]):
            program.run(build, edits={path: without})
