// The operations of vector/sntrup/ops.h, for plain ARMv8.0.
#ifndef NCCSIGN_NEON_SNTRUP_INTRINSICS_H
#define NCCSIGN_NEON_SNTRUP_INTRINSICS_H

#include "neon/lanes16.h"
#include "neon/sntrup/types.h"
#include "schemes/sntrup/params.h"

#include VECTOR_TABLES

INLINE vec16 first_lane(vec16 a) {
    return vdupq_laneq_s16(a, 0);
}

INLINE vec16 load_bytes(const uint8_t *from) {
    return vreinterpretq_s16_u16(vmovl_u8(vld1_u8(from)));
}

INLINE void store_bytes(uint8_t *to, vec16 a) {
    vst1_u8(to, vmovn_u16(as_unsigned16(a)));
}

INLINE void interleave(vec16 *a, vec16 *b) {
    const vec16 first = vzip1q_s16(*a, *b);
    *b = vzip2q_s16(*a, *b);
    *a = first;
}

INLINE vec16 low_halves(sums32 a) {
    return vuzp1q_s16(vreinterpretq_s16_s32(a.low), vreinterpretq_s16_s32(a.high));
}

INLINE vec16 high_halves(sums32 a) {
    return vuzp2q_s16(vreinterpretq_s16_s32(a.low), vreinterpretq_s16_s32(a.high));
}

INLINE sums32 add_product(sums32 a, vec16 b, vec16 c) {
    return (sums32){vmlal_s16(a.low, vget_low_s16(b), vget_low_s16(c)),
                    vmlal_high_s16(a.high, b, c)};
}

INLINE void join_digits(vec16 *low, vec16 *high, vec16 a, vec16 b, int16_t radix) {
    const int32x4_t even = vdupq_n_s32(0xffff);
    const sums32 firsts = {vandq_s32(vreinterpretq_s32_s16(a), even),
                           vandq_s32(vreinterpretq_s32_s16(b), even)};
    const sums32 joined = add_product(firsts, vuzp2q_s16(a, b), vdupq_n_s16(radix));
    *low = low_halves(joined);
    *high = high_halves(joined);
}

INLINE vec16 divide(vec16 low, vec16 high, struct divisor divisor) {
    const int32x4_t shift = vdupq_n_s32(-divisor.shift), by = vdupq_n_s32(divisor.reciprocal);
    interleave(&low, &high);
    return low_halves((sums32){vshlq_s32(vqdmulhq_s32(vreinterpretq_s32_s16(low), by), shift),
                               vshlq_s32(vqdmulhq_s32(vreinterpretq_s32_s16(high), by), shift)});
}

INLINE vec16 centre(vec16 a) {
    return vec16_mul_sub(a, vrshrq_n_s16(vqdmulhq_n_s16(a, RECIPROCAL_27), 12), vdupq_n_s16(Q));
}

// The remainder fits 16 bits, so the low 16 of the quotient are enough.
INLINE vec16 narrow(sums32 a) {
    const int16x4_t first = vrshrn_n_s32(vqdmulhq_n_s32(a.low, RECIPROCAL_43), 12);
    const vec16 quotient = vrshrn_high_n_s32(first, vqdmulhq_n_s32(a.high, RECIPROCAL_43), 12);
    return vec16_mul_sub(low_halves(a), quotient, vdupq_n_s16(Q));
}

INLINE vec16 narrow_roughly(sums32 a) {
    const vec16 multiple = vec16_mul(low_halves(a), vdupq_n_s16(Q_INVERSE_16));
    return high_halves(add_product(a, multiple, vdupq_n_s16(-Q)));
}

INLINE pivot pivot_of(vec16 f, vec16 g) {
    return (pivot){vget_low_s16(f), vget_low_s16(g)};
}

INLINE sums32 cross_multiply(pivot by, vec16 f, vec16 g) {
    return (sums32){
        vmlsl_lane_s16(vmull_lane_s16(vget_low_s16(g), by.f, 0), vget_low_s16(f), by.g, 0),
        vmlsl_high_lane_s16(vmull_high_lane_s16(g, by.f, 0), f, by.g, 0)};
}

INLINE void arrange_terms(vec16 x[], size_t count) {
    (void)x, (void)count;
}

// A lane's number must be a literal.
#define ADD_TERM(i)                                                                                \
    do {                                                                                           \
        if (i < count) {                                                                           \
            sum->low = vmlal_laneq_s16(sum->low, vget_low_s16(x[i]), w, i);                        \
            sum->high = vmlal_high_laneq_s16(sum->high, x[i], w, i);                               \
        }                                                                                          \
    } while (0)

// Adds x[i] times lane i of w, for i < count, to *sum or, if `fresh`, to nothing.
INLINE void add_by_lanes(sums32 *sum, const vec16 x[], vec16 w, size_t count, bool fresh) {
    if (fresh)
        *sum =
            (sums32){vmull_laneq_s16(vget_low_s16(x[0]), w, 0), vmull_high_laneq_s16(x[0], w, 0)};
    else
        ADD_TERM(0);
    ADD_TERM(1);
    ADD_TERM(2);
    ADD_TERM(3);
    ADD_TERM(4);
    ADD_TERM(5);
    ADD_TERM(6);
    ADD_TERM(7);
}

INLINE sums32 weighted_sum(const vec16 x[], const int16_t *weights, size_t count) {
    sums32 sum;
    add_by_lanes(&sum, x, vld1q_s16(weights), count, true);
    if (count > 8)
        add_by_lanes(&sum, x + 8, vld1q_s16(weights + 8), count - 8, false);
    return sum;
}

// Lane k of a product is the sum over i of a[i] t[16 + k - i]. In quarters that matrix is
// (M L; H M), which takes three products: M (a0 + a1) in both halves, (L - M) a1 and (H - M) a0.
// So a window is the 16 diagonals of M, and then 24 that hold those of L - M and of M - H.
INLINE void store_window(int16_t window[WINDOW], const vec16 t[4]) {
    vec16_store(window, t[1]);
    vec16_store(window + 8, t[2]);
    UNROLLED_FOR (size_t i = 0; i < 3; i++)
        vec16_store(window + 16 + 8 * i, vec16_sub(t[i], t[i + 1]));
}

INLINE void add_quarter(sums32 *sum, const int16_t *diagonals, vec16 a, bool fresh) {
    vec16 x[8];
    UNROLLED_FOR (size_t i = 0; i < 8; i++)
        x[i] = vld1q_s16(diagonals + 7 - i);
    add_by_lanes(sum, x, a, 8, fresh);
}

INLINE void window_products(sums32 out[2], const int16_t *const blocks[],
                            const int16_t *const windows[], size_t count) {
    vec16 a0[2], a1[2];
    UNROLLED_FOR (size_t k = 0; k < count; k++) {
        a0[k] = vld1q_s16(blocks[k]);
        a1[k] = vld1q_s16(blocks[k] + 8);
        add_quarter(&out[0], windows[k], vec16_add(a0[k], a1[k]), k == 0);
    }
    out[1] = out[0];
    UNROLLED_FOR (size_t k = 0; k < count; k++) {
        add_quarter(&out[0], windows[k] + 16, a1[k], false);
        add_quarter(&out[1], windows[k] + 24, vnegq_s16(a0[k]), false);
    }
}

#endif
