// Arithmetic slot by slot.
#ifndef NCCSIGN_REF_NTRUPLUS_PRODUCTS_H
#define NCCSIGN_REF_NTRUPLUS_PRODUCTS_H

#include "common/constant_time.h"
#include "ref/ntruplus/modular.h"

#define TERMS (2 * D - 1)

// The terms of a slot b are w b[1] ... w b[D - 1], and then b itself.
INLINE void spread_terms(int16_t terms[TERMS], const int16_t b[D], size_t slot) {
    UNROLLED_FOR (size_t j = 0; j < D; j++)
        terms[D - 1 + j] = b[j];
    UNROLLED_FOR (size_t j = 1; j < D; j++)
        terms[j - 1] = montgomery_mul(b[j], slot_roots[slot]);
}

// 2^-16 a b. `out` may be a.
INLINE void slot_product(int16_t out[D], const int16_t a[D], const int16_t terms[TERMS]) {
    int32_t sums[D] = {0};
    UNROLLED_FOR (size_t k = 0; k < D; k++)
        UNROLLED_FOR (size_t j = 0; j < D; j++)
            sums[k] += a[j] * terms[D - 1 + k - j];
    UNROLLED_FOR (size_t k = 0; k < D; k++)
        out[k] = montgomery_reduce(sums[k]);
}

NOINLINE void add_constant(struct poly *a, int16_t constant) {
    for (size_t i = 0; i < N; i += D)
        a->values[i] = (int16_t)(a->values[i] + constant);
}

NOINLINE uint32_t differ_mod_q(const struct poly *a, const struct poly *b) {
    uint16_t differences = 0;
    for (size_t i = 0; i < N; i++)
        differences |= (uint16_t)reduce((int16_t)(a->values[i] - b->values[i]));
    return is_nonzero(differences);
}

// A multiplier holds the terms of 2^16 a.
NOINLINE void prepare(struct multiplier *restrict out, const struct poly *restrict a) {
    for (size_t slot = 0; slot < SLOTS; slot++) {
        int16_t scaled[D];
        UNROLLED_FOR (size_t j = 0; j < D; j++)
            scaled[j] = montgomery_mul(a->values[D * slot + j], MONTGOMERY_SQUARE);
        spread_terms(out->terms + TERMS * slot, scaled, slot);
    }
}

NOINLINE void multiply(struct poly *out, const struct poly *a,
                       const struct multiplier *restrict m) {
    for (size_t slot = 0; slot < SLOTS; slot++)
        slot_product(out->values + D * slot, a->values + D * slot, m->terms + TERMS * slot);
}

NOINLINE void multiply_add(struct poly *restrict a, const struct multiplier *restrict m,
                           const struct poly *restrict b) {
    multiply(a, a, m);
    for (size_t i = 0; i < N; i++)
        a->values[i] = (int16_t)(a->values[i] + b->values[i]);
}

NOINLINE void subtract_multiply(struct poly *restrict a, const struct poly *restrict b,
                                const struct multiplier *restrict m) {
    for (size_t i = 0; i < N; i++)
        a->values[i] = (int16_t)(a->values[i] - b->values[i]);
    multiply(a, a, m);
}

#endif
