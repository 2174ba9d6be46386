"""The tables of NCC-Sign, from each set's n, q and g."""

from __future__ import annotations

from collections.abc import Iterator

from tools import contracts
from tools.generated import CSRC
from tools.tables.c_source import include
from tools.tables.ring import Ring
from tools.tables.sign.ntt import VECTOR_UNITS, ref_tables, vector_tables

FOLDER = "schemes/sign/tables"
RINGS = (
    Ring("1", n=1152, q=8401537, g=174396),
    Ring("3", n=1536, q=8397313, g=86054),
    Ring("5p", n=2048, q=8380417, g=834),
    Ring("5", n=2304, q=8404993, g=4184677),
)


def chooser(backends: list[str]) -> str:
    """Every backend without vectors may borrow ref's kernels."""
    tests = {name: f"defined(BACKEND_{name.upper()})" for name in VECTOR_UNITS}
    tests["ref"] = "!defined(VECTOR_BACKEND)"
    cases = (
        f"#if defined(SET_SIGN{ring.name.upper()}) && {tests[backend]}\n"
        f"{include(f'{FOLDER}/{backend}_{ring.name}.h')}#endif\n"
        for backend in backends
        for ring in RINGS
    )
    return include("config.h", "schemes/sign/params.h") + "".join(cases)


def checked_calls() -> str:
    kernels = contracts.prototypes((CSRC / "schemes/sign/kernels.h").read_text("utf-8"))
    checks = contracts.checked_calls([each for each in kernels if each.clauses])
    return f"#ifdef NCCSIGN_DEBUG // A part of contracts.h.\n{checks}#endif\n"


def files() -> Iterator[tuple[str, str]]:
    yield f"{FOLDER}/checked_calls.h", checked_calls()
    yield f"{FOLDER}/ref.h", chooser(["ref"])
    yield f"{FOLDER}/vector.h", chooser(list(VECTOR_UNITS))
    for ring in RINGS:
        yield f"{FOLDER}/ref_{ring.name}.h", ref_tables(ring)
        for backend, unit in VECTOR_UNITS.items():
            yield f"{FOLDER}/{backend}_{ring.name}.h", vector_tables(ring, unit)
