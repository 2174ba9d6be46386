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
    """Bounds here place the reductions, and checks/prove/m4/ holds the result to its contracts."""
    chosen, name = SETS[ring.name], f"sign{ring.name}"
    code = Assembly(f"schemes/sign/small/kernels.h, for NCC-Sign-{ring.name}.")
    transform = ntt.Transform(code, name, ring, chosen.widths)
    ntt_bound = transform.forward(ring.q)
    transform.inverse(ring.q)
    slots.multiply(code, name, ring, ntt_bound)
    if ring.slot_degree == 1:
        slots.multiply_by_block(code, name, ring, ntt_bound)
    slots.keep_uniform(code, name, ring)
    windows.Windows(code, f"{name}_t1", ring.n, chosen.t1_bits).write(scale=-(2**chosen.d))
    windows.Windows(code, f"{name}_secret", ring.n, 16).write(scale=1)
    packing.unpack_short_z(code, name, ring.n, chosen.z_bits, beta=2 * chosen.tau)
    packing.pack_high_bits(code, name, ring, chosen.w1_bits)
    return str(code)


def files() -> Iterator[tuple[str, str]]:
    for ring in RINGS:
        yield f"m4/sign/sign{ring.name}.S", kernels(ring)
