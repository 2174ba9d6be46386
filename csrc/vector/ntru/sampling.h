// The vector samplers.
#ifndef NCCSIGN_VECTOR_NTRU_SAMPLING_H
#define NCCSIGN_VECTOR_NTRU_SAMPLING_H

#include "schemes/ntru/scalars.h"
#include "vector/ntru/ops.h"

KERNEL void sample_ternary(ternary *out, const uint8_t random[DEGREE]) {
    const size_t last = DEGREE - VECTOR_BYTES;
    for (size_t i = 0; i < last; i += VECTOR_BYTES)
        vec_store(out->c + i, centre_bytes_mod3(vec_load(random + i)));
    vec_store(out->c + last, centre_bytes_mod3(vec_load(random + last)));
    CLEAR_FROM(out, DEGREE);
}

// Words first + 1 to end. Keys 1 to 4 start in the four 32-bit lanes of the first 16 bytes, and so
// on for every 15 bytes.
INLINE void words_with_tag(int32_t *words, const uint8_t *random, size_t first, size_t end,
                           int32_t tag) {
    static const uint32_t down[4] = {28, 26, 24, 22}, up[4] = {4, 6, 8, 10};
    random += first / 4 * 15;
    for (size_t i = first; i < end; i += LANES, random += 15 * PARTS) {
        const vec low = shift_each_right(as_vec(load_parts(random, 15)), in_each_part(down));
        const vec high = shift_each_left(as_vec(load_parts(random + 4, 15)), in_each_part(up));
        vec_store(words + 1 + i, vec_or(vec_or(vec_and(low, vec_splat(~3)), vec_splat(tag)), high));
    }
}

KERNEL void fixed_words(int32_t words[DEGREE], const uint8_t random[FIXED_BYTES]) {
    // Each run is whole vectors. It overshoots its tag by two or three words, which are done again.
    const size_t run = (WEIGHT + 2) / 2, end = DEGREE - 4;
    static_assert(HRSS || ((WEIGHT + 2) % (2 * LANES) == 0 && (DEGREE - 4) % LANES == 0),
                  "they fit");
    if (HRSS)
        return;
    words_with_tag(words, random, 0, run, 1);
    words_with_tag(words, random, run, 2 * run, 2);
    words_with_tag(words, random, 2 * run, end, 0);
    const size_t rest[] = {0,       run - 1, run,     2 * run - 2, 2 * run - 1,
                           2 * run, end + 1, end + 2, end + 3};
    UNROLLED_FOR (size_t i = 0; i < sizeof rest / sizeof *rest; i++)
        words[rest[i]] = fixed_word(random, rest[i]);
}

KERNEL void centre_tags(ternary *a) {
    for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES) {
        const vec tags = vec_load(a->c + i);
        const vec minus_one = vec8_equal(vec_and(tags, vec8_splat(2)), vec8_splat(2));
        vec_store(a->c + i, vec_or(vec_and(tags, vec8_splat(1)), minus_one));
    }
    CLEAR_FROM(a, DEGREE);
}

KERNEL int32_t correlation(const ternary *a) {
    vec sums = vec8_splat(0);
    size_t i = 0;
    for (; i < DEGREE - 1 && i + VECTOR_BYTES < POLY_ROOM; i += VECTOR_BYTES) {
        const vec products = vec8_mul_sign(vec_load(a->c + i), vec_load(a->c + i + 1));
        sums = vec8_add(sums, vec8_add(products, vec8_splat(1)));
    }
    return (int32_t)sum_of_bytes(sums) - (int32_t)i;
}

KERNEL void negate_even_if(ternary *a, uint32_t mask) {
    const vec even = as_vec(vec16_splat((int16_t)(mask & 0xff)));
    for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES)
        vec_store(a->c + i, vec8_sub(vec_xor(vec_load(a->c + i), even), even));
}

#endif
