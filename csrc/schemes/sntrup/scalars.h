// Scalar arithmetic modulo q, which every backend uses.
#ifndef NCCSIGN_SNTRUP_SCALARS_H
#define NCCSIGN_SNTRUP_SCALARS_H

#include "schemes/sntrup/kernels.h"

// a mod q, for a magnitude of up to 2 HALF^2.
INLINE int16_t centred(int32_t a) {
    a -= Q * ((a * RECIPROCAL_18 + (1 << 17)) >> 18);
    return (int16_t)(a - Q * ((a * RECIPROCAL_27 + (1 << 26)) >> 27));
}

// a^(q - 2)
INLINE int16_t scalar_inverse(int16_t a) {
    int16_t power = 1;
    for (unsigned exponent = Q - 2; exponent; exponent >>= 1) {
        if (exponent & 1)
            power = centred(power * a);
        a = centred(a * a);
    }
    return power;
}

// Division steps leave some multiple of 1/a, backwards. Its product with a is a constant, so
// coefficient 0 of that product tells which multiple. Inputs are at most 3 and HALF in magnitude.
INLINE void finish_inverse(poly *out, const poly *a, const int16_t backwards[P]) {
    int32_t constant = a->c[0] * backwards[P - 1];
    for (size_t i = 1; i < P; i++)
        constant += a->c[i] * backwards[i - 1];
    const int16_t scale = scalar_inverse(centred(constant));
    for (size_t i = 0; i < P; i++)
        out->c[i] = centred(scale * backwards[P - 1 - i]);
    clear_padding(out);
}

#endif
