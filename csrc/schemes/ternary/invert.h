// The constant-time inversions modulo 2 and 3 of NTRU and Streamlined NTRU Prime.
#ifndef NCCSIGN_TERNARY_INVERT_H
#define NCCSIGN_TERNARY_INVERT_H

#include "common/compiler.h"

enum modulus_shape {
    ALL_ONES, // 1 + X + ... + X^degree
    TRINOMIAL // X^degree - X - 1
};

// The vector code has three widths, and needs a few spare bits in each.
#define CAN_INVERT(degree)                                                                         \
    (((degree) >= 384 && (degree) <= 508) || ((degree) >= 640 && (degree) <= 761) ||               \
     ((degree) >= 768 && (degree) <= 832))

// `a` and `inverse` have `degree` coefficients of -1, 0 or 1, and may be one array. The caller
// asserts CAN_INVERT(degree). Returns 1 if there is an inverse, else 0, as a secret. The inverse of
// 0 is written as 0. It leaves secrets in up to 10 KiB of stack.
#define invert_mod3 PREFIXED(invert_mod3)
uint32_t invert_mod3(int8_t *inverse, const int8_t *a, size_t degree, enum modulus_shape shape);

// The same with coefficients of 0 or 1, modulo ALL_ONES.
#define invert_mod2 PREFIXED(invert_mod2)
uint32_t invert_mod2(int8_t *inverse, const int8_t *a, size_t degree);

#endif
