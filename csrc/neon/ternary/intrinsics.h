// The operations of vector/ternary/ops.h, for NEON.
#ifndef NCCSIGN_NEON_TERNARY_INTRINSICS_H
#define NCCSIGN_NEON_TERNARY_INTRINSICS_H

#include "neon/types.h"

INLINE vec plane_up(vec a) {
    return vextq_s32(vreinterpretq_s32_u64(vshlq_n_u64(vreinterpretq_u64_s32(a), 1)), a, 2);
}

INLINE vec plane_down(vec a) {
    return vextq_s32(a, vreinterpretq_s32_u64(vshrq_n_u64(vreinterpretq_u64_s32(a), 1)), 2);
}

INLINE vec spread_first_bit(vec a) {
    return (vec)vtstq_s32(vdupq_laneq_s32(a, 0), vdupq_n_s32(1));
}

// As an intrinsic, gcc takes this apart into three instructions.
INLINE vec replace_if(vec mask, vec old, vec new, vec difference) {
    (void)difference;
    __asm__("bit %0.16b, %1.16b, %2.16b" : "+w"(old) : "w"(new), "w"(mask));
    return old;
}

#endif
