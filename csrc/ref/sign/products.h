// Products with a and with the challenge, through the NTT.
#ifndef NCCSIGN_REF_SIGN_PRODUCTS_H
#define NCCSIGN_REF_SIGN_PRODUCTS_H

#include "ref/sign/ntt.h"
#include "ref/sign/packing.h"
#include "ref/sign/rounding.h"

struct challenge_operand {
    int32_t hat[N]; // |hat| < q
};

struct secret_operand {
    int32_t hat[N];
};

struct t_operand {
    int32_t hat[N];
};

// times_a takes the same slots as pointwise.
INLINE void prepare_a(int32_t *a_hat) {
    (void)a_hat;
}

NOINLINE void times_a(int32_t *restrict w, const uint8_t *restrict y,
                      const int32_t *restrict a_hat) {
    unpack(w, y, Z_BITS, GAMMA1);
    ntt(w, w);
    pointwise(w, a_hat);
    intt(w);
}

NOINLINE void prepare_challenge(struct challenge_operand *c, const uint16_t *positions,
                                uint32_t signs) {
    memset(c, 0, sizeof *c);
    for (unsigned i = 0; i < TAU; i++)
        c->hat[positions[i]] = signs >> i & 1 ? -1 : 1;
    ntt(c->hat, c->hat);
    for (size_t i = 0; i < N; i++)
        c->hat[i] = reduce32(c->hat[i]);
}

NOINLINE void prepare_secret(struct secret_operand *restrict out, const int32_t *restrict s) {
    ntt(out->hat, s);
}

NOINLINE void prepare_t(struct t_operand *restrict out, const int32_t *restrict t) {
    ntt(out->hat, t);
}

static void add_product(int32_t *restrict f, const int32_t *c_hat, const int32_t *g_hat) {
    int32_t product[N];
    memcpy(product, g_hat, sizeof product);
    pointwise(product, c_hat);
    intt(product);
    // The product is far smaller than q / 4, so reduce32 lands on it exactly.
    for (size_t i = 0; i < N; i++)
        f[i] += reduce32(product[i]);
}

NOINLINE uint32_t add_secret_product(int32_t *restrict f,
                                     const struct challenge_operand *restrict c,
                                     const struct secret_operand *restrict s, int32_t bound) {
    add_product(f, c->hat, s->hat);
    return reaches(f, bound);
}

NOINLINE void add_t0_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                             const struct t_operand *restrict t0) {
    add_product(f, c->hat, t0->hat);
}

NOINLINE uint32_t recover_w1(uint8_t *restrict halves, const uint8_t *restrict z,
                             const int32_t *restrict a_hat,
                             const struct challenge_operand *restrict c,
                             const struct t_operand *restrict t1) {
    const int32_t two_to_d = (int32_t)(((int64_t)1 << (32 + D)) % Q); // in Montgomery form
    int32_t w[N], product[N];
    for (size_t i = 0; i < N; i++)
        product[i] = montgomery_mul(t1->hat[i], two_to_d);
    pointwise(product, c->hat);
    unpack(w, z, Z_BITS, GAMMA1);
    const uint32_t too_large = reaches(w, GAMMA1 - BETA);
    ntt(w, w);
    pointwise(w, a_hat);
    for (size_t i = 0; i < N; i++)
        w[i] = reduce32(w[i] - product[i]);
    intt(w);
    const unsigned sign_shift = hidden_sign_shift();
    for (size_t i = 0; i < N; i++)
        halves[i] = (uint8_t)over_gamma2(raised_by_gamma2(w[i], sign_shift));
    return too_large;
}

#endif
