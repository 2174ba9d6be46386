"""NCC-Sign's kernels, whose contracts are in csrc/schemes/sign/small/kernels.h."""

from __future__ import annotations

from collections.abc import Iterator

from tools.m4.sign import ntt, slots, windows
from tools.m4.thumb import Assembly
from tools.tables.ring import Ring
from tools.tables.sign import RINGS

# For each set: how many values each pass of the NTT holds, d, and the bits of t1.
SETS = {
    "1": ((8, 4, 4, 9), 12, 12),
    "3": ((8, 8, 8), 12, 12),
    "5p": ((8, 8, 8, 4), 11, 12),
    "5": ((8, 8, 4, 9), 13, 11),
}


def kernels(ring: Ring) -> str:
    """Each step of a product with a starts from the bound that its contract gives."""
    widths, d, t1_bits = SETS[ring.name]
    name, slot_bound = f"sign{ring.name}", 16 * ring.q
    code = Assembly(f"schemes/sign/small/kernels.h, for NCC-Sign-{ring.name}.")
    transform = ntt.Transform(code, name, ring, widths)
    assert transform.forward(ring.q) < slot_bound
    assert slots.multiply(code, name, ring, slot_bound) < ring.q
    assert transform.inverse(ring.q) < 7 * ring.q
    slots.keep_uniform(code, name, ring)
    windows.Windows(code, f"{name}_t1", ring.n, t1_bits).write(scale=-(2**d))
    windows.Windows(code, f"{name}_secret", ring.n, 16).write(scale=1)
    return str(code)


def files() -> Iterator[tuple[str, str]]:
    for ring in RINGS:
        yield f"m4/sign/sign{ring.name}.S", kernels(ring)
