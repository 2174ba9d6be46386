// Moving values between lanes.
#ifndef NCCSIGN_NEON_SHUFFLE_H
#define NCCSIGN_NEON_SHUFFLE_H

#include "neon/lanes.h"

// Coefficient 3i + p goes to lane i of x[p], so that a radix-3 layer of length 1 fills every lane.
INLINE void load_stride3(vec x[3], const int32_t *from) {
    const int32x4x3_t planes = vld3q_s32(from);
    x[0] = planes.val[0];
    x[1] = planes.val[1];
    x[2] = planes.val[2];
}

INLINE void store_stride3(int32_t *to, const vec x[3]) {
    const int32x4x3_t planes = {{x[0], x[1], x[2]}};
    vst3q_s32(to, planes);
}

INLINE void exchange_lanes(vec *a, vec *b, unsigned run) {
    const vec x = *a, y = *b;
    if (run == 1) {
        *a = vtrn1q_s32(x, y);
        *b = vtrn2q_s32(x, y);
    } else {
        *a = vreinterpretq_s32_s64(vtrn1q_s64(vreinterpretq_s64_s32(x), vreinterpretq_s64_s32(y)));
        *b = vreinterpretq_s32_s64(vtrn2q_s64(vreinterpretq_s64_s32(x), vreinterpretq_s64_s32(y)));
    }
}

INLINE void vec16_exchange(vec16 *a, vec16 *b, unsigned run) {
    if (run == 1) {
        const vec16 first = vtrn1q_s16(*a, *b);
        *b = vtrn2q_s16(*a, *b);
        *a = first;
    } else if (run == 4) {
        // gcc would write these as zip, which costs three times as much in the Cortex-A72's model.
        vec16 first, second;
        __asm__("trn1 %0.2d, %1.2d, %2.2d" : "=w"(first) : "w"(*a), "w"(*b));
        __asm__("trn2 %0.2d, %1.2d, %2.2d" : "=w"(second) : "w"(*a), "w"(*b));
        *a = first, *b = second;
    } else {
        vec x = as_vec(*a), y = as_vec(*b);
        exchange_lanes(&x, &y, run / 2);
        *a = as_vec16(x);
        *b = as_vec16(y);
    }
}

INLINE vec16 shift_down(vec16 a, vec16 above) {
    return vextq_s16(a, above, 1);
}

INLINE vec16 load_parts(const void *from, size_t stride) {
    (void)stride;
    return vec16_load(from);
}

INLINE void store_part(void *to, vec16 a, unsigned part) {
    (void)part;
    vec16_store(to, a);
}

INLINE void transpose_parts(vec16 x[8]) {
    vec y[8];
    UNROLLED_FOR (size_t i = 0; i < 8; i += 2) {
        y[i] = as_vec(vtrn1q_s16(x[i], x[i + 1]));
        y[i + 1] = as_vec(vtrn2q_s16(x[i], x[i + 1]));
    }
    UNROLLED_FOR (size_t i = 0; i < 8; i++) {
        if (!(i & 2))
            exchange_lanes(&y[i], &y[i + 2], 1);
    }
    UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        exchange_lanes(&y[i], &y[i + 4], 2);
        x[i] = as_vec16(y[i]);
        x[i + 4] = as_vec16(y[i + 4]);
    }
}

#endif
