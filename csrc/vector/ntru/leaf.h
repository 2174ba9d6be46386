// The innermost products, by Karatsuba's method down to 2 x 2.
//
// With x reversed, y[i] is the sum of t[i + j] x[j]. For halves x0 and x1, and with T1 the matrix
// that starts half way along t, y0 = T1 (x0 + x1) + (T0 - T1) x0 and y1 = T1 (x0 + x1) - (T1 - T2)
// x1.
#ifndef NCCSIGN_VECTOR_NTRU_LEAF_H
#define NCCSIGN_VECTOR_NTRU_LEAF_H

#include "vector/ntru/ops.h"

#define LEAF 16
#define LEAF_SIZE (LEAF * LANES16) // The coefficients of a leaf in every lane.

enum action {
    SET,
    ADD,
    SUBTRACT
};

INLINE void product2(vec16 y[2], const vec16 t[3], const vec16 x[2], enum action action) {
    UNROLLED_FOR (size_t j = 0; j < 2; j++) {
        UNROLLED_FOR (size_t i = 0; i < 2; i++) {
            const vec16 term = vec16_mul(t[i + j], x[j]);
            y[i] = settled(action == SET && !j  ? term
                           : action == SUBTRACT ? vec16_sub(y[i], term)
                                                : vec16_add(y[i], term));
        }
    }
}

// Starts an outer product from the middle one.
INLINE void take_middle(vec16 y[], const vec16 middle[], size_t size, enum action action) {
    UNROLLED_FOR (size_t i = 0; i < size; i++)
        y[i] = action == SET   ? middle[i]
               : action == ADD ? vec16_add(y[i], middle[i])
                               : vec16_sub(y[i], middle[i]);
}

INLINE enum action outer_action(enum action action, size_t half) {
    return (action == SUBTRACT) == half ? ADD : SUBTRACT;
}

INLINE void product4(vec16 y[4], const vec16 t[7], const vec16 x[4], enum action action) {
    const vec16 sum[2] = {vec16_add(x[0], x[2]), vec16_add(x[1], x[3])};
    vec16 middle[2], differences[5];
    product2(middle, t + 2, sum, SET);
    UNROLLED_FOR (size_t k = 0; k < 5; k++)
        differences[k] = settled(vec16_sub(t[k], t[k + 2]));
    UNROLLED_FOR (size_t half = 0; half < 2; half++) {
        take_middle(y + 2 * half, middle, 2, action);
        product2(y + 2 * half, differences + 2 * half, x + 2 * half, outer_action(action, half));
        KEEP_ORDER();
    }
}

INLINE vec16 vector_at(const uint16_t *vectors, size_t i) {
    return vec16_load(vectors + i * LANES16);
}

// Pairs of loads model slower on the Cortex-A55 and single ones on the N1, so a leaf has both.
INLINE vec16 lone_vector_at(const uint16_t *vectors, size_t i) {
    return as_vec16(vec_load_alone(vectors + i * LANES16));
}

// Entries of T1 for the middle product, or else of T0 - T1 or T1 - T2. The first seven of the
// latter are the last seven of the former, and are there already.
INLINE void load_entries(vec16 entries[15], const uint16_t *t, size_t first, size_t count,
                         enum action action) {
    UNROLLED_FOR (size_t k = first; k < first + count; k++) {
        if (action == SET)
            entries[k] = vector_at(t, k);
        else if (action == ADD || k >= 7)
            entries[k] = settled(vec16_sub(vector_at(t, k), vector_at(t, k + 8)));
    }
}

// Each operand is loaded as late as it can be. The middle product sets y, from the sum of x's
// halves. The others take one half, and add to `start` or subtract from it.
INLINE void product8(uint16_t *y, const uint16_t *start, vec16 entries[15], const uint16_t *t,
                     const uint16_t *x, enum action action) {
    vec16 factors[8], sum[4], middle[4], differences[11];
    UNROLLED_FOR (size_t j = 0; j < 8; j++) {
        factors[j] = vector_at(x, 7 - j);
        if (action == SET)
            factors[j] = settled(vec16_add(factors[j], lone_vector_at(x, 15 - j)));
    }
    UNROLLED_FOR (size_t j = 0; j < 4; j++)
        sum[j] = settled(vec16_add(factors[j], factors[j + 4]));
    load_entries(entries, t, 4, 7, action);
    product4(middle, entries + 4, sum, SET);

    UNROLLED_FOR (size_t half = 0; half < 2; half++) {
        load_entries(entries, t, 11 * half, 4, action);
        UNROLLED_FOR (size_t k = 0; k < 7; k++) {
            const size_t at = 4 * half + k;
            if (!half || k >= 3)
                differences[at] = settled(vec16_sub(entries[at], entries[at + 4]));
        }
        vec16 out[4];
        UNROLLED_FOR (size_t i = 0; i < 4; i++)
            out[i] = action == SET ? middle[i] : vector_at(start, 4 * half + i);
        take_middle(out, middle, 4, action);
        product4(out, differences + 4 * half, factors + 4 * half, outer_action(action, half));
        UNROLLED_FOR (size_t i = 0; i < 4; i++)
            vec16_store(y + (4 * half + i) * LANES16, out[i]);
    }
}

// One product in each lane: vector i of y is the sum of t[LEAF - 1 + i - j] x[j].
INLINE void multiply_leaf(uint16_t *y, const uint16_t *t, const uint16_t *x) {
    const size_t half = LEAF_SIZE / 2;
    vec16 entries[23];
    product8(y + half, y, entries, t + half, x, SET);
    product8(y, y + half, entries, t, x + half, ADD);
    product8(y + half, y + half, entries + 8, t + half, x, SUBTRACT);
}

#endif
