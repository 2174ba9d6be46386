"""That the scalar reductions and the thirds are exact. Each raises if its input is too large."""

from __future__ import annotations

from tools.tables.sntrup.parameters import Parameters

INT16_MAX = 2**15 - 1
INT32_MAX = 2**31 - 1


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise OverflowError(f"it is not true that {claim}")


def in_lane(bound: int) -> int:
    require(bound <= INT16_MAX, f"{bound} fits 16 bits")
    return bound


def barrett(ring: Parameters, bound: int, bits: int) -> int:
    """a - q round(a c / 2^bits), where c is 2^bits / q rounded. Exact if the result is half."""
    error = abs(ring.reciprocal(bits) * ring.q - (1 << bits))
    return ((ring.q << bits - 1) + bound * error) >> bits


def centre(ring: Parameters, bound: int) -> int:
    """The second step of centre_scalar."""
    require(bound * ring.reciprocal(27) + 2**26 <= INT32_MAX, "the estimate fits 32 bits")
    require(barrett(ring, bound, 27) == ring.half, "the remainder is exact")
    return ring.half


def centre_scalar(ring: Parameters, bound: int) -> int:
    require(bound * ring.reciprocal(18) + 2**17 <= INT32_MAX, "the estimate fits 32 bits")
    return centre(ring, barrett(ring, bound, 18))


ONE_THIRD = 10923  # times 2^-15


def prove_thirds(ring: Parameters) -> None:
    exact = all((a * ONE_THIRD + 2**14) >> 15 == (a + 1) // 3 for a in range(-ring.q, ring.q))
    require(exact, "ONE_THIRD / 2^15 rounds as a third does")
