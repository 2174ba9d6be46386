// A run of UNIT division steps on the first UNIT coefficients of F and G, in registers.
#ifndef NCCSIGN_VECTOR_SNTRUP_STEPS_H
#define NCCSIGN_VECTOR_SNTRUP_STEPS_H

#include "vector/sntrup/transform.h"

#define UNIT_VECTORS (UNIT / LANES16)

// (F, G), or a column of the matrix.
struct column {
    vec16 top[UNIT_VECTORS], bottom[UNIT_VECTORS];
};

// A swap would only negate the new bottom, which does no harm: so that does not wait for it.
INLINE void eliminate(struct column *c, size_t from, size_t to, pivot by, vec16 swap) {
    UNROLLED_FOR (size_t i = from; i < to; i++) {
        const sums32 eliminated = cross_multiply(by, c->top[i], c->bottom[i]);
        c->top[i] = vec16_select(swap, c->bottom[i], c->top[i]);
        c->bottom[i] = narrow_roughly(eliminated);
    }
}

INLINE void divide_by_x(struct column *c, size_t from, size_t to, vec16 above) {
    UNROLLED_FOR (size_t i = from; i < to; i++)
        c->bottom[i] = shift_down(c->bottom[i], i + 1 < to ? c->bottom[i + 1] : above);
}

// Writes the matrix that inversion.h describes, with its entries `stride` apart.
// It grows down from its last lane while the useful part of F and G shrinks.
NOINLINE void take_steps(int16_t *matrix, size_t stride, const int16_t *f, const int16_t *g,
                         vec16 *delta_lanes) {
    const vec16 zero = vec16_splat(0), one = vec16_splat(1);
    struct column fg, left, right;
    UNROLLED_FOR (size_t i = 0; i < UNIT_VECTORS; i++) {
        fg.top[i] = vec16_load(f + LANES16 * i);
        fg.bottom[i] = vec16_load(g + LANES16 * i);
        left.top[i] = left.bottom[i] = right.top[i] = right.bottom[i] = zero;
    }
    // The matrix owes each step's division until the next, and so starts with x in its corner.
    left.top[UNIT_VECTORS - 1] = shift_down(zero, one);
    vec16 corner = one, delta = *delta_lanes;

    UNROLLED_FOR (size_t live = UNIT_VECTORS; live > 0; live--)
        ROLLED_FOR (size_t step = 0; step < LANES16; step++) {
            const pivot by = pivot_of(fg.top[0], fg.bottom[0]);
            const vec16 nonzero = vec16_equal(vec16_equal(first_lane(fg.bottom[0]), zero), zero);
            vec16 swap = vec16_and(vec16_greater(delta, zero), nonzero);
            vec16_keep_in_register(&swap); // The compiler must not know it for a mask.
            delta = vec16_add(vec16_sub(vec16_xor(delta, swap), swap), one);

            eliminate(&fg, 0, live, by, swap);
            divide_by_x(&fg, 0, live, zero);
            divide_by_x(&left, live - 1, UNIT_VECTORS, zero);
            eliminate(&left, live - 1, UNIT_VECTORS, by, swap);
            divide_by_x(&right, live - 1, UNIT_VECTORS, corner);
            eliminate(&right, live - 1, UNIT_VECTORS, by, swap);
            corner = zero;
        }

    *delta_lanes = delta;
    UNROLLED_FOR (size_t i = 0; i < UNIT_VECTORS; i++) {
        vec16_store(matrix + LANES16 * i, left.top[i]);
        vec16_store(matrix + stride + LANES16 * i, right.top[i]);
        vec16_store(matrix + 2 * stride + LANES16 * i, left.bottom[i]);
        vec16_store(matrix + 3 * stride + LANES16 * i, right.bottom[i]);
    }
}

#endif
