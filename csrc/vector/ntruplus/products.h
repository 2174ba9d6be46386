// Arithmetic slot by slot, a group at a time.
#ifndef NCCSIGN_VECTOR_NTRUPLUS_PRODUCTS_H
#define NCCSIGN_VECTOR_NTRUPLUS_PRODUCTS_H

#include "vector/ntruplus/modular.h"

#define TERMS (2 * D - 1)

// The terms of a slot b are its values from the last to the first, and then w times those but the
// first. Each value of a product with b then sums D neighbouring terms.
INLINE void spread_terms(vec16 terms[TERMS], const vec16 b[D], twiddle16 w) {
    UNROLLED_FOR (size_t j = 0; j < D; j++)
        terms[j] = b[D - 1 - j];
    UNROLLED_FOR (size_t j = 0; j < D - 1; j++)
        terms[D + j] = times(terms[j], w);
}

// 2^-16 a b
INLINE void slot_product(vec16 out[D], const vec16 a[D], const vec16 terms[TERMS]) {
    UNROLLED_FOR (size_t k = 0; k < D; k++)
        out[k] = montgomery_dot(a, terms + D - 1 - k, D);
}

NOINLINE void add_constant(struct poly *a, int16_t constant) {
    for (int16_t *first = a->values; first < a->values + N; first += GROUP_VALUES)
        vec16_store(first, vec16_add(vec16_load(first), vec16_splat(constant)));
}

// Times the inverse of q modulo 2^16, the multiples of q that a lane holds become -9 to 9.
NOINLINE uint32_t differ_mod_q(const struct poly *a, const struct poly *b) {
    const int16_t most = INT16_MAX / Q;
    vec16 largest = vec16_splat(0);
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], y[D];
        load_vectors(x, a->values, group, D);
        load_vectors(y, b->values, group, D);
        UNROLLED_FOR (size_t j = 0; j < D; j++) {
            const vec16 multiple =
                vec16_wrapped(vec16_mul(vec16_sub(x[j], y[j]), factor(Q_INVERSE)));
            x[j] = vec16_wrapped(vec16_add(multiple, vec16_splat(most)));
            x[0] = vec16_max_unsigned(x[0], x[j]);
        }
        largest = vec16_max_unsigned(largest, x[0]);
    }
    return any_above(largest, 2 * most);
}

// A multiplier holds the terms of 2^16 a.
NOINLINE void prepare(struct multiplier *restrict out, const struct poly *restrict a) {
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], terms[TERMS];
        load_vectors(x, a->values, group, D);
        UNROLLED_FOR (size_t j = 0; j < D; j++)
            x[j] = times(x[j], twiddle_at(montgomery_twiddle, 0));
        spread_terms(terms, x, twiddle_at(slot_roots, group));
        store_vectors(out->terms, group, terms, TERMS);
    }
}

INLINE void group_product(vec16 out[D], const vec16 a[D], const struct multiplier *m,
                          size_t group) {
    vec16 terms[TERMS];
    load_vectors(terms, m->terms, group, TERMS);
    slot_product(out, a, terms);
}

NOINLINE void multiply(struct poly *out, const struct poly *a,
                       const struct multiplier *restrict m) {
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], product[D];
        load_vectors(x, a->values, group, D);
        group_product(product, x, m, group);
        store_vectors(out->values, group, product, D);
    }
}

NOINLINE void multiply_add(struct poly *restrict a, const struct multiplier *restrict m,
                           const struct poly *restrict b) {
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], product[D];
        load_vectors(x, a->values, group, D);
        group_product(product, x, m, group);
        UNROLLED_FOR (size_t j = 0; j < D; j++)
            product[j] = vec16_add(product[j], vector_at(b->values, D * group + j));
        store_vectors(a->values, group, product, D);
    }
}

NOINLINE void subtract_multiply(struct poly *restrict a, const struct poly *restrict b,
                                const struct multiplier *restrict m) {
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], product[D];
        load_vectors(x, a->values, group, D);
        UNROLLED_FOR (size_t j = 0; j < D; j++)
            x[j] = vec16_sub(x[j], vector_at(b->values, D * group + j));
        group_product(product, x, m, group);
        store_vectors(a->values, group, product, D);
    }
}

#endif
