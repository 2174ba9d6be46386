// Arithmetic modulo q.
#ifndef NCCSIGN_REF_SIGN_MODULAR_H
#define NCCSIGN_REF_SIGN_MODULAR_H

#include "schemes/sign/tables/ref.h"

// 2^-32 a, of magnitude at most |a| / 2^32 + q / 2.
INLINE int32_t montgomery_reduce(int64_t a) {
    int32_t multiple = (int32_t)((uint32_t)a * (uint32_t)Q_INVERSE);
    return (int32_t)((a - (int64_t)multiple * Q) >> 32);
}

INLINE int32_t montgomery_mul(int32_t a, int32_t b) {
    return montgomery_reduce((int64_t)a * b);
}

// q is near 2^23, so a shift nearly divides by it. The result is below q in magnitude for |a| <
// 2^30.
INLINE int32_t reduce32(int32_t a) {
    return a - ((a + (1 << 22)) >> 23) * Q;
}

// 31, for add_q_if_negative. A compiler that knew it would see a choice between two values, and
// branch on a CPU without a conditional move. Taken outside a loop, it still lets that vectorise.
INLINE unsigned hidden_sign_shift(void) {
    unsigned shift = 31;
    OPAQUE(shift);
    return shift;
}

INLINE int32_t add_q_if_negative(int32_t a, unsigned sign_shift) {
    return a + (a >> sign_shift & Q);
}

#endif
