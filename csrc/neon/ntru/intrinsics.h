// The operations of vector/ntru/ops.h, for NEON.
#ifndef NCCSIGN_NEON_NTRU_INTRINSICS_H
#define NCCSIGN_NEON_NTRU_INTRINSICS_H

#include "vector/ops.h"

INLINE vec look_up(vec table, vec indices) {
    return vreinterpretq_s32_u8(vqtbl1q_u8(as_u8(table), as_u8(indices)));
}

INLINE vec shift_each_left(vec a, vec counts) {
    return vreinterpretq_s32_u32(vreinterpretq_u32_s32(a) << vreinterpretq_u32_s32(counts));
}

INLINE vec shift_each_right(vec a, vec counts) {
    return vreinterpretq_s32_u32(vreinterpretq_u32_s32(a) >> vreinterpretq_u32_s32(counts));
}

INLINE vec vec64_splat(int64_t a) {
    return vreinterpretq_s32_s64(vdupq_n_s64(a));
}

INLINE vec vec64_shift_left(vec a, int count) {
    return vreinterpretq_s32_u64(vreinterpretq_u64_s32(a) << count);
}

INLINE vec vec64_shift_right_unsigned(vec a, int count) {
    return vreinterpretq_s32_u64(vreinterpretq_u64_s32(a) >> count);
}

#endif
