// Arithmetic modulo q, in portable C.
#ifndef NCCSIGN_REF_NTRUPLUS_MODULAR_H
#define NCCSIGN_REF_NTRUPLUS_MODULAR_H

#include "schemes/ntruplus/tables/ref.h"

// 2^-16 a, of magnitude at most |a| / 2^16 + q / 2. The low halves cancel.
INLINE int16_t montgomery_reduce(int32_t a) {
    const int16_t multiple = (int16_t)((int16_t)a * Q_INVERSE);
    return (int16_t)((a >> 16) - (multiple * Q >> 16));
}

INLINE int16_t montgomery_mul(int16_t a, int16_t b) {
    return montgomery_reduce(a * b);
}

// Congruent to a, and below q in magnitude.
INLINE int16_t reduce(int16_t a) {
    return montgomery_mul(a, MONTGOMERY_ONE);
}

// The representative in [0, q).
INLINE uint16_t canonical(int16_t a) {
    a = reduce(a);
    return (uint16_t)(a + (a >> 15 & Q));
}

// The representative nearest to 0, for |a| < PRODUCT_BOUND.
INLINE int16_t centred(int16_t a) {
    return (int16_t)(a - (((a * Q_RECIPROCAL >> 16) + (1 << 9)) >> 10) * Q);
}

#endif
