"""The tables of NTRU+, from each set's n and root. They are written only if `ref`'s bounds hold."""

from __future__ import annotations

from collections.abc import Iterator

from tools.tables.c_source import define, include
from tools.tables.ntruplus import bounds
from tools.tables.ntruplus.layouts import VECTOR_LANES, VectorLayout, ref_tables
from tools.tables.ntruplus.splits import MONTGOMERY, RINGS, Q, Splits, centred

FOLDER = "schemes/ntruplus/tables"
# Every backend that is not a vector one has the portable kernels at hand.
CONDITIONS = {"ref": "!defined(VECTOR_BACKEND)"}


def chooser(backends: list[str]) -> str:
    """Sets with the same number of slots have the same twiddles."""
    cases = (
        f"#if {CONDITIONS.get(backend, f'defined(BACKEND_{backend.upper()})')}"
        f" && SLOTS == {slots}\n"
        f"{include(f'{FOLDER}/{backend}_{slots}_slots.h')}#endif\n"
        for backend in backends
        for slots in sorted({ring.n // ring.slot_degree for ring in RINGS})
    )
    return include("config.h", f"{FOLDER}/constants.h") + "".join(cases)


def constants() -> str:
    proved = ("Q", "FIELD_BOUND", "NTT_BOUND", "PRODUCT_BOUND")
    return (
        include("schemes/ntruplus/kernels.h")
        + "".join(f'static_assert({n} == {getattr(bounds, n)}, "as proved");\n' for n in proved)
        + define(
            Q_INVERSE=pow(Q, -1, MONTGOMERY),
            Q_RECIPROCAL=bounds.Q_RECIPROCAL,
            THIRD=bounds.THIRD,
            MONTGOMERY_ONE=f"({centred(MONTGOMERY)})",
            MONTGOMERY_INVERSE=f"({centred(pow(MONTGOMERY, -1, Q))})",
        )
    )


def files() -> Iterator[tuple[str, str]]:
    bounds.prove_centring()
    yield f"{FOLDER}/constants.h", constants()
    yield f"{FOLDER}/ref.h", chooser(["ref"])
    yield f"{FOLDER}/vector.h", chooser(list(VECTOR_LANES))
    for d in {ring.slot_degree for ring in RINGS}:
        bounds.prove_products(d)
        bounds.prove_inversion(d)
    for slots, ring in {ring.n // ring.slot_degree: ring for ring in RINGS}.items():
        splits = Splits(ring)
        bounds.prove_transforms(splits)
        start = include("schemes/ntruplus/params.h") + define(SIXTH_ROOT=f"({splits.sixth_root})")
        yield f"{FOLDER}/ref_{slots}_slots.h", start + ref_tables(splits)
        for backend, lanes in VECTOR_LANES.items():
            layout = VectorLayout(splits, lanes)
            yield f"{FOLDER}/{backend}_{slots}_slots.h", start + layout.tables()
