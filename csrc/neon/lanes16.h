// Lane-wise operations on 16-bit lanes.
#ifndef NCCSIGN_NEON_LANES16_H
#define NCCSIGN_NEON_LANES16_H

#include "neon/types.h"

// gcc treats the signed intrinsics as C arithmetic, which must not wrap.
INLINE uint16x8_t as_unsigned16(vec16 a) {
    return vreinterpretq_u16_s16(a);
}

INLINE vec16 as_signed16(uint16x8_t a) {
    return vreinterpretq_s16_u16(a);
}

INLINE vec16 as_vec16(vec a) {
    return vreinterpretq_s16_s32(a);
}

INLINE vec as_vec(vec16 a) {
    return vreinterpretq_s32_s16(a);
}

INLINE vec16 vec16_load(const void *from) {
    return vreinterpretq_s16_u8(vld1q_u8(from));
}

INLINE void vec16_store(void *to, vec16 a) {
    vst1q_u8(to, vreinterpretq_u8_s16(a));
}

INLINE vec16 vec16_splat(int16_t a) {
    return vdupq_n_s16(a);
}

INLINE void vec16_keep_in_register(vec16 *a) {
    __asm__("" : "+w"(*a));
}

INLINE vec16 vec16_add(vec16 a, vec16 b) {
    return as_signed16(vaddq_u16(as_unsigned16(a), as_unsigned16(b)));
}

INLINE vec16 vec16_sub(vec16 a, vec16 b) {
    return as_signed16(vsubq_u16(as_unsigned16(a), as_unsigned16(b)));
}

INLINE vec16 vec16_mul(vec16 a, vec16 b) {
    return as_signed16(vmulq_u16(as_unsigned16(a), as_unsigned16(b)));
}

INLINE vec16 vec16_mul_add(vec16 a, vec16 b, vec16 c) {
    return as_signed16(vmlaq_u16(as_unsigned16(a), as_unsigned16(b), as_unsigned16(c)));
}

INLINE vec16 vec16_mul_sub(vec16 a, vec16 b, vec16 c) {
    return vreinterpretq_s16_u16(vmlsq_u16(as_unsigned16(a), as_unsigned16(b), as_unsigned16(c)));
}

INLINE vec16 vec16_mul_round(vec16 a, vec16 b) {
    return vqrdmulhq_s16(a, b);
}

INLINE vec16 vec16_min_unsigned(vec16 a, vec16 b) {
    return as_signed16(vminq_u16(as_unsigned16(a), as_unsigned16(b)));
}

INLINE vec16 vec16_max_unsigned(vec16 a, vec16 b) {
    return as_signed16(vmaxq_u16(as_unsigned16(a), as_unsigned16(b)));
}

INLINE vec16 vec16_and(vec16 a, vec16 b) {
    return vandq_s16(a, b);
}

INLINE vec16 vec16_or(vec16 a, vec16 b) {
    return vorrq_s16(a, b);
}

INLINE vec16 vec16_xor(vec16 a, vec16 b) {
    return veorq_s16(a, b);
}

INLINE vec16 vec16_greater(vec16 a, vec16 b) {
    return as_signed16(vcgtq_s16(a, b));
}

INLINE vec16 vec16_equal(vec16 a, vec16 b) {
    return as_signed16(vceqq_s16(a, b));
}

INLINE vec16 vec16_has_bit(vec16 a, vec16 bit) {
    return as_signed16(vtstq_s16(a, bit));
}

INLINE vec16 vec16_select(vec16 mask, vec16 if_set, vec16 otherwise) {
    return vbslq_s16(as_unsigned16(mask), if_set, otherwise);
}

INLINE vec16 vec16_shift_left(vec16 a, int count) {
    return as_signed16(as_unsigned16(a) << count);
}

INLINE vec16 vec16_shift_right(vec16 a, int count) {
    return a >> count;
}

INLINE vec16 vec16_shift_right_unsigned(vec16 a, int count) {
    return as_signed16(as_unsigned16(a) >> count);
}

INLINE vec16 vec16_join(vec16 low, vec16 high, int count) {
    if (count == 4)
        return vsliq_n_s16(low, high, 4);
    return count == 8 ? vsliq_n_s16(low, high, 8) : vsliq_n_s16(low, high, 12);
}

INLINE uint32_t vec16_largest(vec16 a) {
    return vmaxvq_u16(as_unsigned16(a));
}

INLINE int32_t vec16_sum(vec16 a) {
    return vaddvq_s16(a);
}

#endif
