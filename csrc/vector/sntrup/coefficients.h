// Kernels that treat each coefficient by itself, and Short.
#ifndef NCCSIGN_VECTOR_SNTRUP_COEFFICIENTS_H
#define NCCSIGN_VECTOR_SNTRUP_COEFFICIENTS_H

#include "common/constant_time.h"
#include "schemes/sntrup/scalars.h"
#include "vector/sntrup/ops.h"

INLINE vec16 nearest_third(vec16 a) {
    return vec16_mul_round(a, vec16_splat(ONE_THIRD));
}

INLINE void scale_and_add(poly *out, const poly *a, int16_t scale, int16_t addend) {
    for (size_t i = 0; i < PADDED; i += LANES16) {
        const vec16 x = vec16_load(a->c + i);
        const vec16 scaled = scale == 1 ? x : vec16_mul(x, vec16_splat(scale));
        vec16_store(out->c + i, vec16_add(scaled, vec16_splat(addend)));
    }
    clear_padding(out);
}

static void nearest_thirds(poly *out, const poly *a, int16_t addend) {
    for (size_t i = 0; i < PADDED; i += LANES16)
        vec16_store(out->c + i,
                    vec16_add(nearest_third(vec16_load(a->c + i)), vec16_splat(addend)));
    clear_padding(out);
}

NOINLINE void reduce_mod3(poly *out, const poly *a) {
    for (size_t i = 0; i < PADDED; i += LANES16) {
        const vec16 x = vec16_load(a->c + i);
        vec16_store(out->c + i, vec16_mul_sub(x, nearest_third(x), vec16_splat(3)));
    }
}

// Clears some bits of each word, and then flips some.
INLINE void mark_words(int32_t *words, const uint8_t *random, size_t count, int32_t cleared,
                       int32_t flipped) {
    const vec16 kept = (vec16)vec_splat(~cleared), flips = (vec16)vec_splat(flipped);
    const size_t last = count - LANES;
    for (size_t i = 0; i < last; i += LANES)
        vec16_store(words + i, vec16_xor(vec16_and(vec16_load(random + 4 * i), kept), flips));
    vec16_store(words + last, vec16_xor(vec16_and(vec16_load(random + 4 * last), kept), flips));
}

NOINLINE void sample_short(poly *out, const uint8_t *random) {
    ALIGNED int32_t words[PADDED];
    ALIGNED uint8_t low[PADDED];
    mark_words(words, random, WEIGHT, 1, INT32_MIN); // The sort is signed.
    mark_words(words + WEIGHT, random + 4 * WEIGHT, P - WEIGHT, 3, INT32_MIN + 1);
    sort_low_bytes(low, words, P);
    for (size_t i = 0; i < PADDED; i += LANES16)
        vec16_store(out->c + i,
                    vec16_sub(vec16_and(load_bytes(low + i), vec16_splat(3)), vec16_splat(1)));
    clear_padding(out);
}

NOINLINE void force_short(poly *r) {
    static const int16_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const vec16 one = vec16_splat(1);
    vec16 weights = vec16_splat(0);
    for (size_t i = 0; i < PADDED; i += LANES16)
        weights = vec16_add(weights, vec16_and(vec16_load(r->c + i), one));
    const vec16 wrong =
        vec16_splat((int16_t)mask_if_nonzero((uint32_t)vec16_sum(weights) - WEIGHT));

    vec16 past_ones = vec16_sub(vec16_load(lane_numbers), vec16_splat(WEIGHT));
    for (size_t i = 0; i < PADDED; i += LANES16) {
        const vec16 stand_in = vec16_shift_right_unsigned(past_ones, 15);
        vec16_store(r->c + i, vec16_select(wrong, stand_in, vec16_load(r->c + i)));
        past_ones = vec16_add(past_ones, vec16_splat(LANES16));
    }
}

#endif
