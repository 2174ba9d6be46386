// The NTT and its inverse, a layer at a time. The tables list the twiddles in the order of use.
#ifndef NCCSIGN_REF_NTRUPLUS_NTT_H
#define NCCSIGN_REF_NTRUPLUS_NTT_H

#include "ref/ntruplus/modular.h"

// The degree of the factors between the radix-3 and the radix-2 splits.
#define MIDDLE_DEGREE (N / 2 / (SLOTS % 9 ? 3 : 9))

INLINE int16_t trit(const struct trits *a, size_t byte, unsigned bit) {
    return (int16_t)((a->plus[byte] >> bit & 1) - (a->minus[byte] >> bit & 1));
}

// Each layer makes or undoes factors of the given degree, and returns the next layer's twiddles.
INLINE const int16_t *split_in_three(int16_t *values, size_t degree, const int16_t *twiddles) {
    for (int16_t *block = values; block < values + N; block += 3 * degree, twiddles += 2)
        for (size_t i = 0; i < degree; i++) {
            const int16_t a = block[i], b = montgomery_mul(block[i + degree], twiddles[0]),
                          c = montgomery_mul(block[i + 2 * degree], twiddles[1]);
            const int16_t turned = montgomery_mul((int16_t)(b - c), MONTGOMERY_OMEGA);
            block[i] = (int16_t)(a + b + c);
            block[i + degree] = (int16_t)(a - c + turned);
            block[i + 2 * degree] = (int16_t)(a - b - turned);
        }
    return twiddles;
}

INLINE const int16_t *split_in_two(int16_t *values, size_t degree, const int16_t *twiddles) {
    for (int16_t *block = values; block < values + N; block += 2 * degree, twiddles++)
        for (size_t i = 0; i < degree; i++) {
            const int16_t b = montgomery_mul(block[i + degree], *twiddles);
            block[i + degree] = (int16_t)(block[i] - b);
            block[i] = (int16_t)(block[i] + b);
        }
    return twiddles;
}

INLINE const int16_t *join_two(int16_t *values, size_t degree, const int16_t *twiddles) {
    for (int16_t *block = values; block < values + N; block += 2 * degree, twiddles++)
        for (size_t i = 0; i < degree; i++) {
            const int16_t a = block[i], b = block[i + degree];
            block[i] = reduce((int16_t)(a + b));
            block[i + degree] = montgomery_mul((int16_t)(a - b), *twiddles);
        }
    return twiddles;
}

INLINE const int16_t *join_three(int16_t *values, size_t degree, const int16_t *twiddles) {
    for (int16_t *block = values; block < values + N; block += 3 * degree, twiddles += 2)
        for (size_t i = 0; i < degree; i++) {
            const int16_t a = block[i], b = block[i + degree], c = block[i + 2 * degree];
            const int16_t turned = montgomery_mul((int16_t)(b - c), MONTGOMERY_OMEGA);
            block[i] = reduce((int16_t)(a + b + c));
            block[i + degree] = montgomery_mul((int16_t)(a - b - turned), twiddles[0]);
            block[i + 2 * degree] = montgomery_mul((int16_t)(a - c + turned), twiddles[1]);
        }
    return twiddles;
}

NOINLINE void ntt_scaled(int16_t *restrict values, const struct trits *restrict a, int16_t scale) {
    for (size_t byte = 0; byte < N / 8; byte++)
        for (unsigned bit = 0; bit < 8; bit++)
            values[8 * byte + bit] = trit(a, byte, bit);

    // The input is so small that the first split needs no reduction.
    for (size_t i = 0; i < N / 2; i++) {
        const int low = scale * values[i], high = scale * values[i + N / 2];
        values[i] = (int16_t)(low + SIXTH_ROOT * high);
        values[i + N / 2] = (int16_t)(low + (1 - SIXTH_ROOT) * high);
    }
    const int16_t *twiddles = split_in_three(values, N / 6, forward_twiddles);
    if (MIDDLE_DEGREE < N / 6)
        twiddles = split_in_three(values, MIDDLE_DEGREE, twiddles);
    UNROLLED_FOR (unsigned layer = 1; layer <= RADIX2_LAYERS; layer++)
        twiddles = split_in_two(values, (size_t)MIDDLE_DEGREE >> layer, twiddles);
}

static void ntt(struct poly *restrict out, const struct trits *restrict a) {
    ntt_scaled(out->values, a, 1);
}

static void ntt_tripled(struct poly *restrict out, const struct trits *restrict a) {
    ntt_scaled(out->values, a, 3);
}

NOINLINE void intt(struct poly *a) {
    int16_t *values = a->values;
    const int16_t *twiddles = inverse_twiddles;
    UNROLLED_FOR (unsigned layer = 0; layer < RADIX2_LAYERS; layer++)
        twiddles = join_two(values, (size_t)D << layer, twiddles);
    if (MIDDLE_DEGREE < N / 6)
        twiddles = join_three(values, MIDDLE_DEGREE, twiddles);
    twiddles = join_three(values, N / 6, twiddles);

    // The last two twiddles also undo the growth of every layer.
    for (size_t i = 0; i < N / 2; i++) {
        const int16_t first = values[i], second = values[i + N / 2];
        const int16_t half_high = montgomery_mul((int16_t)(first - second), twiddles[0]);
        values[i] = (int16_t)(montgomery_mul((int16_t)(first + second), twiddles[1]) - half_high);
        values[i + N / 2] = (int16_t)(2 * half_high);
    }
}

#endif
