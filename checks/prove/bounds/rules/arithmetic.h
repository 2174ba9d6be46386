// Rules for the lane-wise operations of vector/ops.h.
#ifndef PROVE_RULES_ARITHMETIC_H
#define PROVE_RULES_ARITHMETIC_H

#include "checks/prove/bounds/rules/moves.h"

// A scalar is taken for a constant.
RULE ranged splat_of(vec real, int bits, int64_t value) {
    ranged out = {.as32 = real};
    write_lane(&out, out.tags, 0, bits, EXACTLY(value));
    for (size_t i = bits / 8; i < VECTOR_BYTES; i++)
        out.tags[i] = out.tags[i - bits / 8];
    return out;
}

RULE ranged ranged_vec_splat(int32_t a) {
    return splat_of(vec_splat(a), 32, a);
}

RULE ranged ranged_vec16_splat(int16_t a) {
    return splat_of(as_vec(vec16_splat(a)), 16, a);
}

RULE ranged ranged_vec8_splat(int8_t a) {
    return splat_of(vec8_splat(a), 8, a);
}

RULE range range_of_total(ranged a, int bits) {
    range total = EXACTLY(0);
    for (size_t i = 0; i < 8 * VECTOR_BYTES / bits; i++)
        total = range_add(total, SIGNED(a));
    return range_within(total, ANY_SIGNED(bits));
}

// ---- 32-bit lanes

BINARY(vec_add, 32, range_add(SIGNED(a), SIGNED(b)))
BINARY(vec_sub, 32, range_sub(SIGNED(a), SIGNED(b)))
UNARY(vec_abs, 32, range_abs(SIGNED(a)))
BINARY(vec_max, 32, range_max(SIGNED(a), SIGNED(b)))
BINARY(vec_min_unsigned, 32, range_min_unsigned(SIGNED(a), SIGNED(b), 32))
BINARY(vec_greater, 32, (SIGNED(a), SIGNED(b), MASK))
BINARY(vec_add_sign_bit, 32, (SIGNED(b), range_or_one_more(SIGNED(a))))
SHIFT(vec_shift_left, 32, range_mul(SIGNED(a), EXACTLY(1LL << count)))
SHIFT(vec_shift_right, 32, range_floor(SIGNED(a), count))
SHIFT(vec_shift_right_unsigned, 32, WRAPPED(range_floor(UNSIGNED(a), count)))

RULE ranged ranged_vec_mul_sub(ranged a, ranged b, int32_t c) {
    return LANEWISE(32, vec_mul_sub(a.as32, b.as32, c),
                    range_sub(SIGNED(a), range_mul(SIGNED(b), EXACTLY(c))));
}

RULE ranged ranged_vec_mul_shift(ranged a, int32_t b, int count) {
    range_within(EXACTLY(b), FROM_TO(0, INT32_MAX));
    range_within(EXACTLY(count), FROM_TO(33, FRACTION_BITS));
    return LANEWISE(32, vec_mul_shift(a.as32, b, count),
                    range_floor(range_mul(SIGNED(a), EXACTLY(b)), count));
}

RULE ranged ranged_vec_mul_to_bytes(const ranged a[4], int32_t b) {
    ranged x[4];
    for (size_t k = 0; k < 4; k++)
        x[k] = ranged_vec_mul_shift(a[k], b, 47);
    return LANEWISE(8, vec_mul_to_bytes(REAL_WITHIN(a, 4 * LANES, ANY), b),
                    narrowed_lane(x, i, 32, 8));
}

RULE ranged ranged_vec_sub_widened(ranged a, ranged b, size_t high, int count) {
    return LANEWISE(
        32, vec_sub_widened(a.as32, b.as32, high, count),
        range_sub(SIGNED(a), range_mul(LANE(b, high * LANES + i, 16), EXACTLY(1 << count))));
}

RULE int32_t ranged_vec_sum(ranged a) {
    check_value(vec_sum(a.as32), range_of_total(a, 32));
    return vec_sum(a.as32);
}

// ---- Bits. Any width would be sound, and that of b says most.

RULE ranged bitwise(vec real, ranged a, ranged b, range rule(range, range)) {
    const uint8_t *bytes = (const uint8_t *)&b;
    const bool repeats_a_byte = !memcmp(bytes, bytes + 1, 3) && b.tags[0] == b.tags[4];
    if (repeats_a_byte || lane_bits(b.tags) == 8)
        return LANEWISE(8, real, rule(BITS(a), BITS(b)));
    return LANEWISE(32, real, rule(BITS(a), BITS(b)));
}

#define BITWISE(name, rule)                                                                        \
    RULE ranged ranged_##name(ranged a, ranged b) {                                                \
        return bitwise(name(a.as32, b.as32), a, b, rule);                                          \
    }

BITWISE(vec_and, range_and)
BITWISE(vec_or, range_or)
BITWISE(vec_xor, range_xor)

// ---- Bytes, which may count up to 255

BINARY(vec8_add, 8, range_add(EITHER(a), EITHER(b)))
BINARY(vec8_sub, 8, range_sub(EITHER(a), EITHER(b)))
BINARY(vec8_mul_sign, 8, range_mul(SIGNED(a), range_within(SIGNED(b), AT_MOST(1))))
BINARY(vec8_equal, 8, (EITHER(a), EITHER(b), MASK))
SHIFT(vec8_shift_right_unsigned, 8, range_floor(UNSIGNED(a), count))

// ---- 16-bit lanes

// Nothing is known of a residue modulo 2^16, which spares most of NTRU's time.
#define RING(name, parameters, real, rule)                                                         \
    RULE ranged ranged_##name parameters {                                                         \
        return licence.wrapping_bits & 16 ? any_bits(as_vec(name real))                            \
                                          : LANEWISE(16, name real, rule);                         \
    }

RING(vec16_add, (ranged a, ranged b), (a.as16, b.as16), range_add(SIGNED(a), SIGNED(b)))
RING(vec16_sub, (ranged a, ranged b), (a.as16, b.as16), range_sub(SIGNED(a), SIGNED(b)))
RING(vec16_mul, (ranged a, ranged b), (a.as16, b.as16), range_mul(SIGNED(a), SIGNED(b)))
RING(vec16_mul_add, (ranged a, ranged b, ranged c), (a.as16, b.as16, c.as16),
     range_add(UNFINISHED(a), range_mul(SIGNED(b), SIGNED(c))))
RING(vec16_mul_sub, (ranged a, ranged b, ranged c), (a.as16, b.as16, c.as16),
     range_sub(UNFINISHED(a), range_mul(SIGNED(b), SIGNED(c))))

UNARY(vec16_wrapped, 16, WRAPPED(UNFINISHED(a)))
BINARY(vec16_min_unsigned, 16, range_min_unsigned(SIGNED(a), SIGNED(b), 16))
BINARY(vec16_max_unsigned, 16, WRAPPED(range_max(UNSIGNED(a), UNSIGNED(b))))
BINARY(vec16_and, 16, range_and(BITS(a), BITS(b)))
BINARY(vec16_or, 16, range_or(BITS(a), BITS(b)))
BINARY(vec16_xor, 16, range_xor(BITS(a), BITS(b)))
BINARY(vec16_greater, 16, (SIGNED(a), SIGNED(b), MASK))
BINARY(vec16_has_bit, 16, (EITHER(a), EITHER(b), MASK))
BINARY(vec16_mul_round, 16,
       range_within(range_round(range_mul(SIGNED(a), SIGNED(b)), 15), ANY_SIGNED(16)))
SHIFT(vec16_shift_left, 16, WRAPPED(range_mul(BITS(a), EXACTLY(1 << count))))
SHIFT(vec16_shift_right, 16, range_floor(SIGNED(a), count))
SHIFT(vec16_shift_right_unsigned, 16, WRAPPED(range_floor(UNSIGNED(a), count)))

// The kernels ask this of residues, so congruent lanes must be equal.
BINARY(vec16_equal, 16, (range_within(range_sub(SIGNED(a), SIGNED(b)), BELOW(Q)), MASK))

// Either side, even where the mask came from a scalar.
RULE ranged ranged_vec16_select(ranged mask, ranged a, ranged b) {
    return LANEWISE(16, vec16_select(mask.as16, a.as16, b.as16),
                    (range_within(SIGNED(mask), MASK), range_union(SIGNED(a), SIGNED(b))));
}

RULE ranged ranged_vec16_join(ranged low, ranged high, int count) {
    return LANEWISE(16, vec16_join(low.as16, high.as16, count),
                    (range_within(SIGNED(low), ANY_UNSIGNED(count)), EITHER(high), ANY_SIGNED(16)));
}

RULE uint32_t ranged_vec16_largest(ranged a) {
    return vec16_largest(as_vec16(bits_of(a)));
}

RULE int32_t ranged_vec16_sum(ranged a) {
    check_value(vec16_sum(a.as16), range_of_total(a, 16));
    return vec16_sum(a.as16);
}

#endif
