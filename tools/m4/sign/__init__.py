"""NCC-Sign's kernels, whose contracts are in csrc/schemes/sign/small/kernels.h."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tools.m4.sign import ntt, packing, slots, windows
from tools.m4.thumb import Assembly
from tools.tables.ring import Ring
from tools.tables.sign import RINGS


class Set(NamedTuple):
    widths: tuple[int, ...]  # How many values each pass of the NTT holds.
    d: int
    tau: int
    t1_bits: int
    z_bits: int
    w1_bits: int


SETS = {
    "1": Set((8, 4, 4, 9), d=12, tau=25, t1_bits=12, z_bits=19, w1_bits=5),
    "3": Set((8, 8, 8), d=12, tau=29, t1_bits=12, z_bits=19, w1_bits=5),
    "5p": Set((8, 8, 8, 4), d=11, tau=32, t1_bits=12, z_bits=19, w1_bits=5),
    "5": Set((8, 8, 4, 9), d=13, tau=32, t1_bits=11, z_bits=20, w1_bits=4),
}


def kernels(ring: Ring) -> str:
    """Each step of a product with a starts from the bound that its contract gives."""
    chosen, name = SETS[ring.name], f"sign{ring.name}"
    ntt_bound, intt_bound = 16 * ring.q, 7 * ring.q
    code = Assembly(f"schemes/sign/small/kernels.h, for NCC-Sign-{ring.name}.")
    transform = ntt.Transform(code, name, ring, chosen.widths)
    assert transform.forward(ring.q) < ntt_bound
    assert transform.inverse(ring.q) < intt_bound
    assert slots.multiply(code, name, ring, ntt_bound) < ring.q
    if ring.slot_degree == 1:
        assert slots.multiply_by_block(code, name, ring, ntt_bound) < ring.q
    slots.keep_uniform(code, name, ring)
    windows.Windows(code, f"{name}_t1", ring.n, chosen.t1_bits).write(scale=-(2**chosen.d))
    windows.Windows(code, f"{name}_secret", ring.n, 16).write(scale=1)
    packing.unpack_short_z(code, name, ring.n, chosen.z_bits, beta=2 * chosen.tau)
    packing.pack_high_bits(code, name, ring, chosen.w1_bits)
    return str(code)


def files() -> Iterator[tuple[str, str]]:
    for ring in RINGS:
        yield f"m4/sign/sign{ring.name}.S", kernels(ring)
