// Lane-wise operations on 32-bit lanes, and between those and narrower ones.
#ifndef NCCSIGN_NEON_LANES_H
#define NCCSIGN_NEON_LANES_H

#include "neon/lanes16.h"

INLINE int8x16_t as_s8(vec a) {
    return vreinterpretq_s8_s32(a);
}

INLINE vec vec_load(const void *from) {
    return vreinterpretq_s32_u8(vld1q_u8(from));
}

INLINE vec vec_load_alone(const void *from) {
    typedef vec unaligned __attribute__((aligned(1), may_alias));
    return *(const volatile unaligned *)from;
}

INLINE void vec_load64(vec x[4], const void *from) {
    const uint8x16x4_t bytes = vld1q_u8_x4(from);
    UNROLLED_FOR (size_t i = 0; i < 4; i++)
        x[i] = vreinterpretq_s32_u8(bytes.val[i]);
}

INLINE void vec_store(void *to, vec a) {
    vst1q_u8(to, vreinterpretq_u8_s32(a));
}

INLINE void keep_in_register(vec *a) {
#ifdef __clang__
    __asm__ volatile("" : "+w"(*a)); // Or it puts the sum off, and spills the terms.
#else
    __asm__("" : "+w"(*a)); // gcc would schedule nothing across a volatile one.
#endif
}

INLINE vec vec_splat(int32_t a) {
    return vdupq_n_s32(a);
}

INLINE vec vec_add(vec a, vec b) {
    return vaddq_s32(a, b);
}

INLINE vec vec_sub(vec a, vec b) {
    return vsubq_s32(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return vandq_s32(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return vorrq_s32(a, b);
}

INLINE vec vec_xor(vec a, vec b) {
    return veorq_s32(a, b);
}

INLINE vec vec_abs(vec a) {
    return vabsq_s32(a);
}

INLINE vec vec_max(vec a, vec b) {
    return vmaxq_s32(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return vminq_s32(a, b);
}

INLINE vec vec_min_unsigned(vec a, vec b) {
    return vreinterpretq_s32_u32(vminq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

INLINE vec vec_greater(vec a, vec b) {
    return vreinterpretq_s32_u32(vcgtq_s32(a, b));
}

// The intrinsics for shifts take only a literal count.
INLINE vec vec_shift_left(vec a, int count) {
    return vreinterpretq_s32_u32(vreinterpretq_u32_s32(a) << count);
}

INLINE vec vec_shift_right(vec a, int count) {
    return a >> count;
}

INLINE vec vec_shift_right_unsigned(vec a, int count) {
    return vreinterpretq_s32_u32(vreinterpretq_u32_s32(a) >> count);
}

INLINE vec vec_mul_shift(vec a, int32_t b, int count) {
    return vec_shift_right(vqdmulhq_n_s32(a, b), count - 31);
}

// Unsigned lanes, since gcc treats the signed intrinsic as C arithmetic.
INLINE vec vec_mul_sub(vec a, vec b, int32_t c) {
    return vreinterpretq_s32_u32(
        vmlsq_n_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b), (uint32_t)c));
}

INLINE vec vec_add_sign_bit(vec a, vec b) {
    return vreinterpretq_s32_u32(
        vsraq_n_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b), 31));
}

INLINE int32_t vec_sum(vec a) {
    return vaddvq_s32(a);
}

INLINE vec vec_narrow(vec a, vec b, size_t lane_bytes) {
    return lane_bytes == 1 ? vreinterpretq_s32_s8(vuzp1q_s8(as_s8(a), as_s8(b)))
                           : vreinterpretq_s32_s16(vuzp1q_s16(as_vec16(a), as_vec16(b)));
}

INLINE vec vec_to_bytes(const vec x[4]) {
    return vec_narrow(vec_narrow(x[0], x[1], 2), vec_narrow(x[2], x[3], 2), 1);
}

// The doubled high product is a b >> 31, so the result is the third byte of each lane.
INLINE vec vec_mul_to_bytes(const vec a[4], int32_t b) {
    vec high[2];
    UNROLLED_FOR (size_t i = 0; i < 2; i++)
        high[i] = vreinterpretq_s32_s16(vuzp2q_s16(as_vec16(vqdmulhq_n_s32(a[2 * i], b)),
                                                   as_vec16(vqdmulhq_n_s32(a[2 * i + 1], b))));
    return vec_narrow(high[0], high[1], 1);
}

INLINE vec vec_sub_widened(vec a, vec b, size_t high, int count) {
    int16x8_t factor = vdupq_n_s16((int16_t)(1 << count));
    __asm__("" : "+w"(factor)); // Or clang shifts and subtracts, in two instructions.
    return high ? vmlsl_high_s16(a, as_vec16(b), factor)
                : vmlsl_s16(a, vget_low_s16(as_vec16(b)), vget_low_s16(factor));
}

INLINE vec vec_widen(vec a, size_t high, size_t lane_bytes) {
    if (lane_bytes == 1)
        return vreinterpretq_s32_s16(high ? vmovl_high_s8(as_s8(a))
                                          : vmovl_s8(vget_low_s8(as_s8(a))));
    return high ? vmovl_high_s16(as_vec16(a)) : vmovl_s16(vget_low_s16(as_vec16(a)));
}

#endif
