// Multiplication in the NTT domain. Neither factor is fixed, so it uses Montgomery's reduction.
#ifndef NCCSIGN_VECTOR_SIGN_POINTWISE_H
#define NCCSIGN_VECTOR_SIGN_POINTWISE_H

#include "vector/sign/ntt.h"

// Modulo X^FACTOR_DEGREE - z, a product's top terms wrap around, times z.
#define WRAPPED (FACTOR_DEGREE - 1)

// All but the constant coefficient of a, times z, for a group of LANES factors.
INLINE void wrap(vec wrapped[WRAPPED], const vec a[FACTOR_DEGREE], size_t group) {
    const twiddle z = lane_twiddles(factor_roots + 2 * LANES * group);
    UNROLLED_FOR (unsigned k = 0; k < WRAPPED; k++)
        wrapped[k] = times(a[k + 1], z);
}

// out = 2^-32 a b, where `wrapped` is a's. It may overwrite any of them.
INLINE void multiply_factors(vec out[FACTOR_DEGREE], const vec a[FACTOR_DEGREE],
                             const vec wrapped[WRAPPED], const vec b[FACTOR_DEGREE]) {
    vec product[FACTOR_DEGREE];
    UNROLLED_FOR (unsigned k = 0; k < FACTOR_DEGREE; k++) {
        wide sum = wide_mul(b[0], a[k]);
        UNROLLED_FOR (unsigned j = 1; j < FACTOR_DEGREE; j++)
            sum = wide_mul_add(sum, b[j], j <= k ? a[k - j] : wrapped[WRAPPED + k - j]);
        product[k] = montgomery_reduce(sum, Q, Q_INVERSE);
    }
    UNROLLED_FOR (unsigned k = 0; k < FACTOR_DEGREE; k++)
        out[k] = product[k];
}

NOINLINE void pointwise(int32_t *restrict f_hat, const int32_t *restrict a_hat) {
    const size_t leaves = SLOT_DEGREE == 1 ? LEAF_PAIRS : 1;
    for (size_t step = 0; step < N / LEAF; step += leaves) {
        UNROLLED_FOR (size_t i = 0; i < leaves; i++) {
            const size_t start = (step + i) * LEAF;
            vec x[3], a[3], wrapped[WRAPPED];
            load_slots(x, f_hat + start, PLANES);
            load_slots(a, a_hat + start, PLANES);
            if (SLOT_DEGREE == 1) {
                UNROLLED_FOR (size_t p = 0; p < PLANES; p++)
                    x[p] = montgomery_mul(x[p], a[p], Q, Q_INVERSE);
            } else {
                wrap(wrapped, x, step + i);
                multiply_factors(x, x, wrapped, a);
            }
            store_slots(f_hat + start, x, PLANES);
        }
    }
}

#endif
