// The operations of vector/ntruplus/ops.h, for plain ARMv8.0.
#ifndef NCCSIGN_NEON_NTRUPLUS_INTRINSICS_H
#define NCCSIGN_NEON_NTRUPLUS_INTRINSICS_H

#include "schemes/ntruplus/tables/vector.h"
#include "vector/ops.h"

INLINE vec16 nearest_quotient(vec16 a) {
    return vrshrq_n_s16(vqdmulhq_s16(a, vec16_splat(Q_RECIPROCAL)), 11);
}

// The two doubled high halves differ by an even number, since the low halves are equal.
INLINE vec16 montgomery_product(vec16 a, vec16 b) {
    vec16 turned = vec16_mul(b, vec16_splat(Q_INVERSE));
    vec16_keep_in_register(&turned);
    return vhsubq_s16(vqdmulhq_s16(a, b), vqdmulhq_s16(vec16_mul(a, turned), vec16_splat(Q)));
}

INLINE void add_products(int32x4_t *low, int32x4_t *high, vec16 a, vec16 b) {
    *low = vmlal_s16(*low, vget_low_s16(a), vget_low_s16(b));
    *high = vmlal_high_s16(*high, a, b);
}

INLINE vec16 montgomery_dot(const vec16 a[], const vec16 b[], unsigned count) {
    int32x4_t low = vmull_s16(vget_low_s16(a[0]), vget_low_s16(b[0]));
    int32x4_t high = vmull_high_s16(a[0], b[0]);
    UNROLLED_FOR (unsigned i = 1; i < count; i++)
        add_products(&low, &high, a[i], b[i]);
    const vec16 low_halves = vuzp1q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high));
    add_products(&low, &high, vec16_mul(low_halves, vec16_splat(-Q_INVERSE)), vec16_splat(Q));
    return vuzp2q_s16(vreinterpretq_s16_s32(low), vreinterpretq_s16_s32(high));
}

// Three bytes move up by four bits, so that each half of the word has four whole slots.
#define BITS_SHIFT (D == 3 ? 4 : 0)

INLINE vec16 spread_bits(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return vreinterpretq_s16_u32(vshlq_n_u32(vdupq_n_u32(word), BITS_SHIFT));
}

INLINE void gather_bits(uint8_t *bytes, vec16 a) {
    const uint32_t word = vaddvq_u32(vreinterpretq_u32_s16(a)) >> BITS_SHIFT;
    memcpy(bytes, &word, D);
}

INLINE vec16 keep_last_row(vec16 a) {
    const int8x16_t bytes = vreinterpretq_s8_s16(a);
    return vreinterpretq_s16_s8(vextq_s8(bytes, bytes, 16 - 3 * D));
}

#endif
