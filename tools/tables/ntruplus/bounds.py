"""The bounds of `ref`. Each follows a kernel, with magnitudes in place of values."""

from __future__ import annotations

from tools.tables.ntruplus.splits import MONTGOMERY, Q, Splits, centred

FIELD_BOUND, NTT_BOUND, PRODUCT_BOUND = 4096, 6 * Q, 2 * Q
LANE_BOUND = 2**15
Q_RECIPROCAL, THIRD = 2**26 // Q, 2**16 // 3


def below(bound: int, *magnitudes: int) -> int:
    if max(magnitudes) >= bound:
        raise OverflowError(f"an NTRU+ kernel could reach {max(magnitudes)}, not below {bound}")
    return max(magnitudes)


def lane(*magnitudes: int) -> int:
    return below(LANE_BOUND, *magnitudes)


def montgomery(total: int) -> int:
    below(2**31 - LANE_BOUND * Q, total)
    return lane((total + LANE_BOUND * Q) // MONTGOMERY)


def montgomery_times(a: int, w: int) -> int:
    return montgomery(lane(a) * abs(centred(w * MONTGOMERY)))


def any_times(a: int) -> int:
    """A product by any fixed multiplier."""
    return (2**15 * Q + lane(a) * Q) >> 16


def at_cube_roots(splits: Splits, a: int, b: int, c: int) -> list[int]:
    turned = montgomery_times(b + c, splits.omega)
    return [lane(a + b + c), lane(a + c + turned), lane(a + b + turned)]


def prove_splits(splits: Splits, blocks: list[int]) -> None:
    for layer in splits.layers[1:]:
        parents, blocks = blocks, []
        for a, twiddles in zip(parents, splits.twiddles(layer), strict=True):
            turned = [montgomery_times(a, w) for w in twiddles]
            if len(turned) == 1:
                blocks += [lane(a + turned[0])] * 2
            else:
                blocks += at_cube_roots(splits, a, *turned)
    below(NTT_BOUND - 1, *blocks)


def after_first_split(splits: Splits, scale: int) -> list[int]:
    return [scale * (1 + abs(z)) for z in (splits.sixth_root, 1 - splits.sixth_root)]


def after_join(a: int, radix: int) -> int:
    """The results of an inverse butterfly that have met a twiddle."""
    return any_times(2 * a + (any_times(2 * a) if radix == 3 else 0))


def prove_transforms(splits: Splits) -> None:
    for scale in (1, 3):
        prove_splits(splits, after_first_split(splits, scale))
    a = FIELD_BOUND - 1
    for radix in reversed(splits.radices[1:]):
        a = max(montgomery_times(radix * a, 1), after_join(a, radix))
    below(PRODUCT_BOUND, 2 * any_times(2 * a))
    below(Q, montgomery_times(LANE_BOUND - 1, 1) + 1)


def prove_products(d: int) -> None:
    scaled = any_times(NTT_BOUND)
    term = max(scaled, any_times(scaled))
    below(Q, montgomery(d * FIELD_BOUND * term))
    below(PRODUCT_BOUND, montgomery(d * lane(FIELD_BOUND + NTT_BOUND) * term))
    lane(PRODUCT_BOUND + NTT_BOUND)


def prove_inversion(d: int) -> None:
    a, wa = NTT_BOUND, any_times(NTT_BOUND)
    if d == 4:
        cofactor = max(
            montgomery(a * a + 3 * a * lane(2 * wa) // 2), montgomery(3 * a * a + a * wa)
        )
        norm = montgomery(cofactor * (cofactor + any_times(cofactor)))
    else:
        cofactor = montgomery(2 * a * a)
        norm = montgomery(cofactor * (a + 2 * wa))
    # Running products and powers stay below q, so a zero among them is 0 itself.
    below(Q, montgomery(Q * max(norm, Q)))
    scaled = max(montgomery(cofactor * montgomery(Q * Q)), any_times(Q))
    below(Q, scaled)
    # A numerator is multiplied by a slot's inverse.
    inverse = montgomery(2 * a * scaled) if d == 4 else scaled
    below(PRODUCT_BOUND, inverse, montgomery(d * a * max(inverse, any_times(inverse))))


def prove_centring() -> None:
    """By trying every coefficient. NEON keeps one more bit of the first product than the others."""
    for a in range(1 - PRODUCT_BOUND, PRODUCT_BOUND):
        value, quotient = centred(a), (a - centred(a)) // Q
        residue = (value + 1) % 3 - 1
        wrapped = ((a - quotient) * THIRD + LANE_BOUND) % 2**16 - LANE_BOUND
        if not (
            ((a * Q_RECIPROCAL >> 16) + 2**9) >> 10 == quotient
            and ((a * Q_RECIPROCAL >> 15) + 2**10) >> 11 == quotient
            and value - 3 * ((value * THIRD + 2**15) >> 16) == residue
            and (wrapped > THIRD // 2) - (wrapped < -(THIRD // 2)) == residue
        ):
            raise ArithmeticError(f"NTRU+ would centre {a} wrongly")
