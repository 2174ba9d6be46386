// Dividing slot by slot: "Inversion" in docs/ntruplus.md. All the norms share one exponentiation.
#ifndef NCCSIGN_REF_NTRUPLUS_INVERSION_H
#define NCCSIGN_REF_NTRUPLUS_INVERSION_H

#include "ref/ntruplus/products.h"

#if D == 4

// Writes 2^-16 (u, v), and returns 2^-48 N.
INLINE int16_t slot_norm(int16_t cofactors[COFACTORS], const int16_t a[D], int16_t w) {
    const int16_t wa2 = montgomery_mul(a[2], w), wa3 = montgomery_mul(a[3], w);
    const int16_t u = montgomery_reduce(a[0] * a[0] + wa2 * a[2] - 2 * wa3 * a[1]);
    const int16_t v = montgomery_reduce(2 * a[0] * a[2] - a[1] * a[1] - wa3 * a[3]);
    cofactors[0] = u;
    cofactors[1] = v;
    return montgomery_reduce(u * u - montgomery_mul(v, w) * v);
}

// b from (u, v), with a factor of 2^-16.
INLINE void adjugate(int16_t b[D], const int16_t a[D], const int16_t cofactors[COFACTORS],
                     int16_t w) {
    const int16_t u = cofactors[0], v = cofactors[1], wv = montgomery_mul(v, w);
    b[0] = montgomery_reduce(a[0] * u - a[2] * wv);
    b[1] = montgomery_reduce(a[3] * wv - a[1] * u);
    b[2] = montgomery_reduce(a[2] * u - a[0] * v);
    b[3] = montgomery_reduce(a[1] * v - a[3] * u);
}

#else

// Writes 2^-16 b, and returns 2^-32 N.
INLINE int16_t slot_norm(int16_t b[COFACTORS], const int16_t a[D], int16_t w) {
    const int16_t wa1 = montgomery_mul(a[1], w), wa2 = montgomery_mul(a[2], w);
    b[0] = montgomery_reduce(a[0] * a[0] - wa2 * a[1]);
    b[1] = montgomery_reduce(wa2 * a[2] - a[0] * a[1]);
    b[2] = montgomery_reduce(a[1] * a[1] - a[0] * a[2]);
    return montgomery_reduce(a[0] * b[0] + wa1 * b[2] + wa2 * b[1]);
}

INLINE void adjugate(int16_t b[D], const int16_t a[D], const int16_t cofactors[COFACTORS],
                     int16_t w) {
    (void)a, (void)w;
    memcpy(b, cofactors, D * sizeof *b);
}

#endif

NOINLINE uint32_t find_norms(struct divisor *a) {
    for (size_t slot = 0; slot < SLOTS; slot++)
        a->norms[slot] =
            slot_norm(a->cofactors + COFACTORS * slot, a->poly.values + D * slot, slot_roots[slot]);
    int16_t product = MONTGOMERY_ONE;
    for (size_t slot = 0; slot < SLOTS; slot++) {
        a->earlier_norms[slot] = product;
        product = montgomery_mul(product, a->norms[slot]);
    }
    a->all_norms[0] = product;
    return is_nonzero((uint16_t)product);
}

// Replaces each norm by 2^-16 `scale` times its inverse in Montgomery's form.
static void invert_norms(struct divisor *a, int16_t scale) {
    int16_t inverse = scale, square = a->all_norms[0];
    for (unsigned exponent = Q - 2; exponent; exponent >>= 1) {
        if (exponent & 1)
            inverse = montgomery_mul(inverse, square);
        square = montgomery_mul(square, square);
    }
    for (size_t slot = SLOTS; slot--;) {
        const int16_t norm = a->norms[slot];
        a->norms[slot] = montgomery_mul(inverse, a->earlier_norms[slot]);
        inverse = montgomery_mul(inverse, norm);
    }
}

// After invert_norms, the inverse of a slot times 2^16 `scale`.
INLINE void slot_inverse(int16_t out[D], const struct divisor *a, size_t slot) {
    int16_t scaled[COFACTORS];
    UNROLLED_FOR (size_t j = 0; j < COFACTORS; j++)
        scaled[j] = montgomery_mul(a->cofactors[COFACTORS * slot + j], a->norms[slot]);
    adjugate(out, a->poly.values + D * slot, scaled, slot_roots[slot]);
}

NOINLINE void invert(struct divisor *a) {
    invert_norms(a, MONTGOMERY_INVERSE);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        int16_t inverse[D];
        slot_inverse(inverse, a, slot);
        memcpy(a->poly.values + D * slot, inverse, sizeof inverse);
    }
}

INLINE void slot_quotient(int16_t out[D], const struct poly *numerator, const struct divisor *a,
                          size_t slot) {
    int16_t inverse[D], terms[TERMS];
    slot_inverse(inverse, a, slot);
    spread_terms(terms, inverse, slot);
    slot_product(out, numerator->values + D * slot, terms);
}

NOINLINE void divide_both_ways(struct divisor *restrict f, struct divisor *restrict g) {
    invert_norms(f, 1);
    invert_norms(g, 1);
    for (size_t slot = 0; slot < SLOTS; slot++) {
        int16_t over_f[D], over_g[D];
        slot_quotient(over_f, &g->poly, f, slot);
        slot_quotient(over_g, &f->poly, g, slot);
        memcpy(f->poly.values + D * slot, over_f, sizeof over_f);
        memcpy(g->poly.values + D * slot, over_g, sizeof over_g);
    }
}

#endif
