"""Keccak-f[1600] as section 3 of FIPS 202 gives it. It shares no table with the generators."""

from __future__ import annotations

from functools import cache, reduce
from itertools import product
from operator import xor

from checks.assembly.symbolic.bits import ONE, Bit, Bits, define_product, define_sum, unknowns

W = 64
State = dict[tuple[int, int, int], Bit]
PLACES = [(x, y, z) for y, x, z in product(range(5), range(5), range(W))]  # Section 3.1.2.


def theta(a: State) -> State:
    sheets = list(product(range(5), range(W)))
    c = {(x, z): reduce(xor, (a[x, y, z] for y in range(5))) for x, z in sheets}
    d = {(x, z): c[(x - 1) % 5, z] ^ c[(x + 1) % 5, (z - 1) % W] for x, z in sheets}
    return {(x, y, z): define_sum(a[x, y, z] ^ d[x, z]) for x, y, z in PLACES}


def rho(a: State) -> State:
    rotated, (x, y) = dict(a), (1, 0)
    for t in range(24):
        for z in range(W):
            rotated[x, y, z] = a[x, y, (z - (t + 1) * (t + 2) // 2) % W]
        x, y = y, (2 * x + 3 * y) % 5
    return rotated


def pi(a: State) -> State:
    return {(x, y, z): a[(x + 3 * y) % 5, x, z] for x, y, z in PLACES}


def chi(a: State) -> State:
    return {
        (x, y, z): a[x, y, z] ^ define_product(a[(x + 1) % 5, y, z] ^ ONE, a[(x + 2) % 5, y, z])
        for x, y, z in PLACES
    }


def rc(t: int) -> int:
    r = [1, 0, 0, 0, 0, 0, 0, 0]
    for _ in range(t % 255):
        r = [0, *r]
        for i in (0, 4, 5, 6):
            r[i] ^= r[8]
        r = r[:8]
    return r[0]


def iota(a: State, index: int) -> State:
    places = [(0, 0, 2**j - 1) for j in range(7) if rc(j + 7 * index)]
    return a | {place: a[place] ^ ONE for place in places}


def permuted(bits: Bits) -> Bits:
    a = dict(zip(PLACES, bits, strict=True))
    for index in range(24):
        a = iota(chi(pi(rho(theta(a)))), index)
    return [a[place] for place in PLACES]


@cache
def any_state(_lane: int) -> tuple[Bits, Bits]:
    """A state of unknowns, before and after. Each lane has unknowns of its own."""
    before = unknowns(len(PLACES))
    return before, permuted(before)
