// Rounding, hints and the norm check. Sign bits stand in for comparisons, to avoid branches.
#ifndef NCCSIGN_REF_SIGN_ROUNDING_H
#define NCCSIGN_REF_SIGN_ROUNDING_H

#include "ref/sign/modular.h"
#include "schemes/sign/kernels.h"

NOINLINE void power2round(int32_t *restrict t1, int32_t *restrict t0, const int32_t *restrict s2) {
    const unsigned sign_shift = hidden_sign_shift();
    for (size_t i = 0; i < N; i++) {
        int32_t product = add_q_if_negative(reduce32(t0[i]), sign_shift);
        int32_t t = add_q_if_negative(product + s2[i], sign_shift);
        t1[i] = (t + T0_MAX - 1) >> D;
        t0[i] = t - (t1[i] << D);
    }
}

// The u of params.h, and (u - 1) / gamma2.
INLINE int32_t raised_by_gamma2(int32_t r, unsigned sign_shift) {
    return add_q_if_negative(reduce32(r + GAMMA2), sign_shift);
}

INLINE int32_t over_gamma2(int32_t u) {
    return (int32_t)((int64_t)u * DECOMPOSE_FACTOR >> (DECOMPOSE_SHIFT - 1));
}

NOINLINE void decompose(uint8_t *restrict w1, int32_t *restrict w) {
    const unsigned sign_shift = hidden_sign_shift();
    for (size_t i = 0; i < N; i++) {
        const int32_t u = raised_by_gamma2(w[i], sign_shift), high = over_gamma2(u) >> 1;
        w1[i] = (uint8_t)high;
        w[i] = u - GAMMA2 - high * (2 * GAMMA2);
    }
}

NOINLINE uint32_t reaches(const int32_t *f, int32_t bound) {
    int32_t signs = 0;
    for (size_t i = 0; i < N; i++)
        signs |= (bound - 1 - f[i]) | (bound - 1 + f[i]);
    return (uint32_t)signs >> 31;
}

NOINLINE uint32_t make_hints(uint8_t *restrict hints, const int32_t *restrict v,
                             const uint8_t *restrict w1) {
    uint32_t count = 0;
    for (size_t i = 0; i < N / 8; i++, v += 8, w1 += 8) {
        uint32_t byte = 0;
        for (unsigned j = 0; j < 8; j++) {
            int32_t least = -GAMMA2 - (-w1[j] >> 31); // -gamma2 needs a hint unless w1 is 0.
            uint32_t hint = (uint32_t)((GAMMA2 - v[j]) | (v[j] - least)) >> 31;
            byte |= hint << j;
            count += hint;
        }
        hints[i] = (uint8_t)byte;
    }
    return count;
}

#endif
