// Lane-wise operations on bytes.
#ifndef NCCSIGN_NEON_LANES8_H
#define NCCSIGN_NEON_LANES8_H

#include "neon/types.h"

INLINE uint8x16_t as_u8(vec a) {
    return vreinterpretq_u8_s32(a);
}

INLINE vec vec8_splat(int8_t a) {
    return vreinterpretq_s32_s8(vdupq_n_s8(a));
}

INLINE vec vec8_add(vec a, vec b) {
    return vreinterpretq_s32_u8(vaddq_u8(as_u8(a), as_u8(b)));
}

INLINE vec vec8_sub(vec a, vec b) {
    return vreinterpretq_s32_u8(vsubq_u8(as_u8(a), as_u8(b)));
}

INLINE vec vec8_mul_sign(vec a, vec b) {
    return vreinterpretq_s32_u8(vmulq_u8(as_u8(a), as_u8(b)));
}

INLINE vec vec8_equal(vec a, vec b) {
    return vreinterpretq_s32_u8(vceqq_u8(as_u8(a), as_u8(b)));
}

INLINE vec vec8_shift_right_unsigned(vec a, int count) {
    return vreinterpretq_s32_u8(as_u8(a) >> count);
}

#endif
