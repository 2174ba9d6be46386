// Dividing slot by slot: "Inversion" in docs/ntruplus.md. Each lane keeps a running product of its
// norms, so that one exponentiation inverts them all.
#ifndef NCCSIGN_VECTOR_NTRUPLUS_INVERSION_H
#define NCCSIGN_VECTOR_NTRUPLUS_INVERSION_H

#include "vector/ntruplus/products.h"

#define LIST(...) ((const vec16[]){__VA_ARGS__})

#if D == 4

// The conjugate of a(X) is a(-X). Their product is u + v X^2, whose inverse is (u - v X^2) / N.
// Writes 2^-16 (u, -v), and returns 2^-48 N.
INLINE vec16 slot_norm(vec16 cofactors[COFACTORS], const vec16 a[D], twiddle16 w) {
    const vec16 wa2 = times(a[2], w), wa3 = times(a[3], w), minus_a0 = negated(a[0]);
    const vec16 u =
        montgomery_dot(LIST(a[0], wa2, vec16_add(wa3, wa3)), LIST(a[0], a[2], negated(a[1])), 3);
    const vec16 minus_v =
        montgomery_dot(LIST(a[1], minus_a0, minus_a0, wa3), LIST(a[1], a[2], a[2], a[3]), 4);
    cofactors[0] = u;
    cofactors[1] = minus_v;
    return montgomery_dot(LIST(u, negated(minus_v)), LIST(u, times(minus_v, w)), 2);
}

INLINE void conjugate(vec16 a[D]) {
    a[1] = negated(a[1]);
    a[3] = negated(a[3]);
}

// 2^-16 a (c[0] + c[1] X^2)
INLINE void times_even(vec16 out[D], const vec16 a[D], const vec16 c[COFACTORS], twiddle16 w) {
    const vec16 wc1 = times(c[1], w);
    UNROLLED_FOR (size_t j = 0; j < 2; j++) {
        out[j] = montgomery_dot(LIST(a[j], a[j + 2]), LIST(c[0], wc1), 2);
        out[j + 2] = montgomery_dot(LIST(a[j], a[j + 2]), LIST(c[1], c[0]), 2);
    }
}

// These two take cofactors that have been divided by their norms.
INLINE void slot_inverse(vec16 out[D], vec16 a[D], const vec16 of_a[COFACTORS], twiddle16 w) {
    conjugate(a);
    times_even(out, a, of_a, w);
}

// g times the conjugate of f is the conjugate of f times that of g, so one product serves both.
INLINE void slot_quotients(vec16 f[D], vec16 g[D], const vec16 of_f[COFACTORS],
                           const vec16 of_g[COFACTORS], twiddle16 w) {
    vec16 terms[TERMS], product[D];
    conjugate(f);
    spread_terms(terms, f, w);
    slot_product(product, g, terms);
    times_even(f, product, of_f, w);
    conjugate(product);
    times_even(g, product, of_g, w);
}

#else

// Writes 2^-16 b, and returns 2^-32 N.
INLINE vec16 slot_norm(vec16 b[COFACTORS], const vec16 a[D], twiddle16 w) {
    const vec16 wa1 = times(a[1], w), wa2 = times(a[2], w);
    const vec16 minus_a0 = negated(a[0]), minus_a1 = negated(a[1]);
    b[0] = montgomery_dot(LIST(a[0], wa2), LIST(a[0], minus_a1), 2);
    b[1] = montgomery_dot(LIST(a[0], wa2), LIST(minus_a1, a[2]), 2);
    b[2] = montgomery_dot(LIST(a[1], minus_a0), LIST(a[1], a[2]), 2);
    return montgomery_dot(LIST(a[0], wa2, wa1), b, 3);
}

// These two take cofactors that have been divided by their norms.
INLINE void slot_inverse(vec16 out[D], vec16 a[D], const vec16 of_a[COFACTORS], twiddle16 w) {
    (void)a, (void)w;
    UNROLLED_FOR (size_t j = 0; j < D; j++)
        out[j] = of_a[j];
}

INLINE void slot_quotients(vec16 f[D], vec16 g[D], const vec16 of_f[COFACTORS],
                           const vec16 of_g[COFACTORS], twiddle16 w) {
    vec16 f_terms[TERMS], g_terms[TERMS];
    spread_terms(f_terms, f, w);
    spread_terms(g_terms, g, w);
    slot_product(f, of_f, g_terms);
    slot_product(g, of_g, f_terms);
}

#endif

NOINLINE uint32_t find_norms(struct divisor *a) {
    vec16 product = vec16_splat(MONTGOMERY_ONE);
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], cofactors[COFACTORS];
        load_vectors(x, a->poly.values, group, D);
        const vec16 norm = slot_norm(cofactors, x, twiddle_at(slot_roots, group));
        store_vectors(a->cofactors, group, cofactors, COFACTORS);
        store_vectors(a->norms, group, &norm, 1);
        store_vectors(a->earlier_norms, group, &product, 1);
        product = montgomery_product(product, norm);
    }
    vec16_store(a->all_norms, product);
    return any_above(vec16_equal(product, vec16_splat(0)), 0) ^ 1;
}

// 2^-16 `scale` times a^(q - 2), the power being in Montgomery's form.
INLINE vec16 scaled_inverse(vec16 a, int16_t scale) {
    vec16 power = vec16_splat(scale);
    ROLLED_FOR (unsigned exponent = Q - 2; exponent; exponent >>= 1) {
        if (exponent & 1)
            power = montgomery_product(power, a);
        a = montgomery_product(a, a);
    }
    return power;
}

// A group's cofactors over its norms. `inverse` is that of the norms up to this group's, and then
// of those before it.
INLINE void divide_cofactors(vec16 out[COFACTORS], const struct divisor *a, size_t group,
                             vec16 *inverse) {
    const vec16 of_norm = montgomery_product(vector_at(a->earlier_norms, group), *inverse);
    *inverse = montgomery_product(vector_at(a->norms, group), *inverse);
    load_vectors(out, a->cofactors, group, COFACTORS);
    UNROLLED_FOR (size_t j = 0; j < COFACTORS; j++)
        out[j] = montgomery_product(out[j], of_norm);
}

NOINLINE void invert(struct divisor *a) {
    vec16 inverse = scaled_inverse(vec16_load(a->all_norms), MONTGOMERY_INVERSE);
    ROLLED_FOR (size_t group = GROUPS; group--;) {
        vec16 x[D], cofactors[COFACTORS], out[D];
        divide_cofactors(cofactors, a, group, &inverse);
        load_vectors(x, a->poly.values, group, D);
        slot_inverse(out, x, cofactors, twiddle_at(slot_roots, group));
        store_vectors(a->poly.values, group, out, D);
    }
}

NOINLINE void divide_both_ways(struct divisor *restrict f, struct divisor *restrict g) {
    const vec16 f_norms = vec16_load(f->all_norms), g_norms = vec16_load(g->all_norms);
    const vec16 inverse = scaled_inverse(montgomery_product(f_norms, g_norms), 1);
    vec16 f_inverse = montgomery_product(inverse, g_norms);
    vec16 g_inverse = montgomery_product(inverse, f_norms);
    ROLLED_FOR (size_t group = GROUPS; group--;) {
        vec16 x[D], y[D], of_f[COFACTORS], of_g[COFACTORS];
        divide_cofactors(of_f, f, group, &f_inverse);
        divide_cofactors(of_g, g, group, &g_inverse);
        load_vectors(x, f->poly.values, group, D);
        load_vectors(y, g->poly.values, group, D);
        slot_quotients(x, y, of_f, of_g, twiddle_at(slot_roots, group));
        store_vectors(f->poly.values, group, x, D);
        store_vectors(g->poly.values, group, y, D);
    }
}

#endif
