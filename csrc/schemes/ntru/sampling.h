// Sampling: the pairs of ternary polynomials in keys and in messages.
#ifndef NCCSIGN_NTRU_SAMPLING_H
#define NCCSIGN_NTRU_SAMPLING_H

#include "schemes/ntru/backend.h"
#include "schemes/sort/sort.h"

static_assert(CAN_SORT(DEGREE) && SORT_ROOM(DEGREE) <= POLY_ROOM, "the sort takes a polynomial");

// Fixed.
KERNEL void sample_fixed(ternary *out, const uint8_t random[FIXED_BYTES]) {
    ALIGNED int32_t words[SORT_ROOM(DEGREE)];
    fixed_words(words, random);
    sort_low_bytes((uint8_t *)out->c, words, DEGREE);
    centre_tags(out);
}

// All ones if the correlation is negative, else 0.
INLINE uint32_t anticorrelated(const ternary *a) {
    return mask_if_nonzero((uint32_t)correlation(a) >> 31);
}

// r and m.
INLINE void sample_pair(ternary *first, ternary *second, const uint8_t random[SAMPLE_BYTES]) {
    sample_ternary(first, random);
    if (HRSS)
        sample_ternary(second, random + DEGREE);
    else
        sample_fixed(second, random + DEGREE);
}

// f and g, which in HRSS are TernaryPlus.
INLINE void sample_key(ternary *f, ternary *g, const uint8_t random[SAMPLE_BYTES]) {
    sample_pair(f, g, random);
    if (HRSS) {
        negate_even_if(f, anticorrelated(f));
        negate_even_if(g, anticorrelated(g));
    }
}

#endif
