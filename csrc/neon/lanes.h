// Lane-wise operations. A vec is four int32_t, except where `lane_bytes` says otherwise.
#include <arm_neon.h>

#define LANES 4
#define LOG2_LANES 2

typedef int32x4_t vec;

INLINE int8x16_t as_s8(vec a) {
    return vreinterpretq_s8_s32(a);
}

INLINE int16x8_t as_s16(vec a) {
    return vreinterpretq_s16_s32(a);
}

INLINE vec vec_load(const void *from) {
    return vreinterpretq_s32_u8(vld1q_u8(from));
}

INLINE void vec_store(void *to, vec a) {
    vst1q_u8(to, vreinterpretq_u8_s32(a));
}

// Stops the compiler from regrouping a long sum into more partial sums than there are registers.
INLINE void keep_in_register(vec *a) {
    __asm__("" : "+w"(*a));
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

INLINE vec vec_abs(vec a) {
    return vabsq_s32(a);
}

INLINE vec vec_max(vec a, vec b) {
    return vmaxq_s32(a, b);
}

INLINE vec vec_min_unsigned(vec a, vec b) {
    return vreinterpretq_s32_u32(vminq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

// -1 where a > b, else 0.
INLINE vec vec_greater(vec a, vec b) {
    return vreinterpretq_s32_u32(vcgtq_s32(a, b));
}

// The intrinsics take only a literal count, so these are macros.
#define vec_shift_left(a, count) vshlq_n_s32(a, count)
#define vec_shift_right(a, count) vshrq_n_s32(a, count)
// a b >> count, for a and b not negative and count > 32.
#define vec_mul_shift(a, b, count) vshrq_n_s32(vqdmulhq_n_s32(a, b), (count) - 31)

// a - b c, modulo 2^32. Unsigned lanes, since gcc treats the signed intrinsic as C arithmetic.
INLINE vec vec_mul_sub(vec a, vec b, int32_t c) {
    return vreinterpretq_s32_u32(
        vmlsq_n_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b), (uint32_t)c));
}

INLINE int32_t vec_sum(vec a) {
    return vaddvq_s32(a);
}

INLINE vec narrow_add(vec a, vec b, size_t lane_bytes) {
    return lane_bytes == 1 ? vreinterpretq_s32_s8(vaddq_s8(as_s8(a), as_s8(b)))
                           : vreinterpretq_s32_s16(vaddq_s16(as_s16(a), as_s16(b)));
}

INLINE vec narrow_negate(vec a, size_t lane_bytes) {
    return lane_bytes == 1 ? vreinterpretq_s32_s8(vnegq_s8(as_s8(a)))
                           : vreinterpretq_s32_s16(vnegq_s16(as_s16(a)));
}

// The lanes of a and then b, which are twice lane_bytes wide and hold values that fit lane_bytes.
INLINE vec vec_narrow(vec a, vec b, size_t lane_bytes) {
    return lane_bytes == 1 ? vreinterpretq_s32_s8(vuzp1q_s8(as_s8(a), as_s8(b)))
                           : vreinterpretq_s32_s16(vuzp1q_s16(as_s16(a), as_s16(b)));
}

// The low or high half of the lanes, sign-extended to twice lane_bytes.
INLINE vec vec_widen(vec a, size_t high, size_t lane_bytes) {
    if (lane_bytes == 1)
        return vreinterpretq_s32_s16(high ? vmovl_high_s8(as_s8(a))
                                          : vmovl_s8(vget_low_s8(as_s8(a))));
    return high ? vmovl_high_s16(as_s16(a)) : vmovl_s16(vget_low_s16(as_s16(a)));
}
