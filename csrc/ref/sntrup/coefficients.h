// Kernels that treat each coefficient by itself, and Short.
#ifndef NCCSIGN_REF_SNTRUP_COEFFICIENTS_H
#define NCCSIGN_REF_SNTRUP_COEFFICIENTS_H

#include "common/constant_time.h"
#include "schemes/sntrup/scalars.h"

INLINE int nearest_third(int16_t a) {
    return (a * ONE_THIRD + (1 << 14)) >> 15;
}

static void scale_and_add(poly *out, const poly *a, int16_t scale, int16_t addend) {
    for (size_t i = 0; i < P; i++)
        out->c[i] = (int16_t)(scale * a->c[i] + addend);
    clear_padding(out);
}

static void nearest_thirds(poly *out, const poly *a, int16_t addend) {
    for (size_t i = 0; i < P; i++)
        out->c[i] = (int16_t)(nearest_third(a->c[i]) + addend);
    clear_padding(out);
}

static void reduce_mod3(poly *out, const poly *a) {
    for (size_t i = 0; i < PADDED; i++)
        out->c[i] = (int16_t)(a->c[i] - 3 * nearest_third(a->c[i]));
}

static void sample_short(poly *out, const uint8_t *random) {
    int32_t words[PADDED];
    uint8_t low[PADDED];
    for (size_t i = 0; i < P; i++) {
        const uint32_t word = word_at(random, i) ^ 0x80000000; // The sort is signed.
        words[i] = (int32_t)(i < WEIGHT ? word & ~1u : (word & ~2u) | 1);
    }
    sort_low_bytes(low, words, P);
    for (size_t i = 0; i < P; i++)
        out->c[i] = (int16_t)((low[i] & 3) - 1);
    clear_padding(out);
}

static void force_short(poly *r) {
    uint32_t weight = 0;
    for (size_t i = 0; i < P; i++)
        weight += r->c[i] & 1;
    const int16_t wrong = (int16_t)mask_if_nonzero(weight - WEIGHT);
    for (size_t i = 0; i < P; i++)
        r->c[i] ^= wrong & (r->c[i] ^ (i < WEIGHT));
}

#endif
