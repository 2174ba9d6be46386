// The product with a, in as few passes over memory as the NTT has: unpacking and the norm feed the
// first, and the factors are multiplied between the two leaf passes, in registers.
#ifndef NCCSIGN_VECTOR_SIGN_TIMES_A_H
#define NCCSIGN_VECTOR_SIGN_TIMES_A_H

#include "vector/sign/pointwise.h"
#include "vector/sign/rounding.h"

static_assert(Z_SLACK >= GROUP_REACH, "unpacking stays within its buffer");

// a_hat holds N coefficients of factors, and then those that wrap around.
static_assert(A_WORDS == N + N / FACTOR_DEGREE * WRAPPED, "the tables agree");

#define STEP_GROUPS (LEAF_VECTORS / FACTOR_DEGREE)

// Undoing the last layer leaves a factor of its radix, as it would have in the inverse NTT.
NOINLINE void prepare_a(int32_t *a_hat) {
    ROLLED_FOR (size_t step = 0; step < N / LEAF_STEP; step++) {
        vec x[LEAF_VECTORS], wrapped[STEP_GROUPS * WRAPPED];
        load_slots(x, a_hat + step * LEAF_STEP, LEAF_VECTORS);
        last_layer(x, inverse_leaf_twiddles + step * LEAF_TWIDDLE_STEP, true);
        UNROLLED_FOR (unsigned i = 0; i < STEP_GROUPS; i++)
            wrap(wrapped + i * WRAPPED, x + i * FACTOR_DEGREE, step * STEP_GROUPS + i);
        if (SLOT_DEGREE != FACTOR_DEGREE)
            store_slots(a_hat + step * LEAF_STEP, x, LEAF_VECTORS);
        store_slots(a_hat + N + step * STEP_GROUPS * WRAPPED * LANES, wrapped,
                    STEP_GROUPS * WRAPPED);
    }
}

// Returns the largest magnitudes in z, if it is to check them.
INLINE vec first_pass(int32_t *restrict out, const uint8_t *restrict z, bool checks) {
    const size_t stride = N / FIRST_WIDTH;
    static_assert(N / FIRST_WIDTH % 8 == 0, "each row begins at a whole byte");
    vec largest = vec_splat(0);
    UNROLLED_FOR (size_t part = 0; part < 8 / LANES; part++) {
        ROLLED_FOR (size_t group = 0; group < stride / 8; group++) {
            vec x[FIRST_WIDTH];
            UNROLLED_FOR (unsigned i = 0; i < FIRST_WIDTH; i++) {
                vec fields[8 / LANES];
                unpack8(fields, z + (group + i * stride / 8) * Z_BITS, Z_BITS);
                x[i] = vec_sub(vec_splat(GAMMA1), fields[part]);
                if (checks)
                    largest = vec_max(largest, vec_abs(x[i]));
            }
            if (checks)
                keep_in_register(&largest);
            merged_layers(x, FIRST_WIDTH, forward_twiddles, true);
            UNROLLED_FOR (unsigned i = 0; i < FIRST_WIDTH; i++)
                vec_store(out + 8 * group + part * LANES + i * stride, x[i]);
        }
    }
    return largest;
}

// 1 if any |z[i]| >= gamma1 - beta, else 0.
NOINLINE uint32_t checking_first_pass(int32_t *restrict out, const uint8_t *restrict z) {
    return any_reaches(first_pass(out, z, true), GAMMA1 - BETA);
}

// Where a leaf is one vector, the leaves of a step are whole blocks of the third pass, which then
// needs no trip through memory either.
#define JOINS_THIRD_PASS (PLANES == 1 && THIRD_WIDTH > 1)
#define PASSES_BEFORE_LEAVES (NTT_STAGES - 1 - JOINS_THIRD_PASS)

INLINE void third_pass_on_leaves(vec x[LEAF_VECTORS], size_t step, bool inverse) {
    const int32_t *twiddles = inverse ? inverse_twiddles : forward_twiddles;
    twiddles += 2 * (FIRST_WIDTH * SECOND_WIDTH - 1 +
                     step * (LEAF_VECTORS / THIRD_WIDTH) * (THIRD_WIDTH - 1));
    UNROLLED_FOR (unsigned first = 0; first < LEAF_VECTORS; first += THIRD_WIDTH) {
        if (inverse)
            merged_layers_inverse(x + first, THIRD_WIDTH, twiddles, false, true);
        else
            merged_layers(x + first, THIRD_WIDTH, twiddles, false);
        twiddles += 2 * (THIRD_WIDTH - 1);
    }
}

INLINE void multiply_by_a(vec x[FACTOR_DEGREE], const int32_t *a_hat, size_t group) {
    vec a[FACTOR_DEGREE], wrapped[WRAPPED];
    load_slots(a, a_hat + group * FACTOR_DEGREE * LANES, FACTOR_DEGREE);
    load_slots(wrapped, a_hat + N + group * WRAPPED * LANES, WRAPPED);
    multiply_factors(x, a, wrapped, x);
}

// It loads and stores whole vectors, which is cheaper than with a stride.
NOINLINE void multiplying_leaf_pass(int32_t *restrict f, const int32_t *restrict a_hat) {
    ROLLED_FOR (size_t step = 0; step < N / LEAF_STEP; step++) {
        vec x[LEAF_VECTORS];
        load_slots(x, f + step * LEAF_STEP, LEAF_VECTORS);
        if (JOINS_THIRD_PASS)
            third_pass_on_leaves(x, step, false);
        leaf_layers(x, forward_leaf_twiddles + step * LEAF_TWIDDLE_STEP, false, false);
        UNROLLED_FOR (unsigned i = 0; i < STEP_GROUPS; i++) {
            if (FACTOR_DEGREE == 3)
                KEEP_ORDER(); // Or gcc starts on more than the registers hold.
            multiply_by_a(x + i * FACTOR_DEGREE, a_hat, step * STEP_GROUPS + i);
        }
        KEEP_ORDER();
        leaf_layers(x, inverse_leaf_twiddles + step * LEAF_TWIDDLE_STEP, false, true);
        if (JOINS_THIRD_PASS)
            third_pass_on_leaves(x, step, true);
        store_slots(f + step * LEAF_STEP, x, LEAF_VECTORS);
    }
}

static void later_passes(int32_t *restrict w, const int32_t *restrict a_hat) {
    for (unsigned stage = 1; stage < PASSES_BEFORE_LEAVES; stage++)
        ntt_stage(w, w, stage);
    multiplying_leaf_pass(w, a_hat);
    for (unsigned stage = PASSES_BEFORE_LEAVES; stage--;)
        intt_stage(w, stage);
}

NOINLINE void times_a(int32_t *restrict w, const uint8_t *restrict y,
                      const int32_t *restrict a_hat) {
    first_pass(w, y, false);
    later_passes(w, a_hat);
}

#endif
