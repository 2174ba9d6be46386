"""NTRU+'s kernels for the Cortex-M4. Bounds here place the reductions, and checks/prove/m4/
holds the result to its contracts."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager

from tools.m4.ntruplus import bits, inversion, ntt, packing, products
from tools.m4.ntruplus.modular import twiddle
from tools.m4.ntruplus.passes import FORWARD, INVERSE, last_twiddles, passes
from tools.m4.registers import Routine, routine
from tools.m4.thumb import Assembly
from tools.tables.ntruplus.splits import RINGS, Splits
from tools.tables.ring import Ring


def assembly(ring: Ring) -> Assembly:
    n, splits = ring.n, Splits(ring)
    code = Assembly(f"The kernels of schemes/ntruplus/small/kernels.h, for NTRU+{n}.")

    def kernel(name: str, arguments: int) -> AbstractContextManager[Routine]:
        return routine(code, f"ntruplus{n}_{name}", arguments)

    with kernel("pack_values", 2) as body:
        packing.pack_values(body, n)
    with kernel("unpack_in_place", 1) as body:
        packing.unpack_in_place(body, n)
    with kernel("ntt_of_trits", 4) as body:
        slot_bound = ntt.forward(body, splits)
    with kernel("intt_lifted", 1) as body:
        ntt.inverse(body, splits, packing.FIELD_MAX)
    with kernel("lifted_mod3", 2) as body:
        bits.lifted_mod3(body, n)
    with kernel("distance_from_trits", 2) as body:
        bits.distance_from_trits(body, n)
    with kernel("multiply_packed", 3) as body:
        products.multiply_packed(body, ring)
    with kernel("multiply_add_packed", 3) as body:
        products.multiply_add_packed(body, ring, slot_bound)
    with kernel("subtract_multiply_packed", 3) as body:
        products.subtract_multiply_packed(body, ring, slot_bound)
    with kernel("note_norms", 2) as body:
        inversion.note_norms(body, ring, slot_bound)
    with kernel("divide_packed", 4) as body:
        inversion.divide_packed(body, ring)

    plans = passes(splits, FORWARD) + passes(splits, INVERSE)
    for part in dict.fromkeys(each for plan in plans for each in plan.tables):
        code.table(part.table, part.rows())
    code.table(f"ntruplus{n}_last_layers", last_twiddles(splits))
    code.table(f"ntruplus{n}_slot_roots", map(twiddle, splits.slot_roots[::2]))
    return code


def files() -> Iterator[tuple[str, str]]:
    for ring in RINGS:
        yield f"m4/ntruplus/ntruplus{ring.n}.S", str(assembly(ring))
