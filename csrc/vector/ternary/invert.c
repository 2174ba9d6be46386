// The vector inversions: division steps on polynomials that stay in registers.
//
// A polynomial of `width` slices has coefficient i in slice i mod width, at position i / width. A
// shift by X then shifts one slice and renames the others, and a round of `width` steps restores
// the names. Modulo 3 the registers hold only f and g, or v and r, so a batch of rounds runs on
// the first pair and records its decisions for the second.
#include "schemes/ternary/invert.h"

#include "common/constant_time.h"
#include "vector/ternary/ops.h"

typedef vec plane;

#include "schemes/ternary/divstep.inc"

#define PLANE_BITS (8 * VECTOR_BYTES)
#define WORDS (VECTOR_BYTES / 8)
#define WIDTH_FOR(degree) ((degree) / PLANE_BITS + 1)
#define MAX_WIDTH WIDTH_FOR(832)
#define BATCH_ROUNDS 16

struct pair {
    slice top[MAX_WIDTH], bottom[MAX_WIDTH];
};

struct state {
    struct pair fg, vr;
    vec minus_delta; // in every lane
    struct decision record[BATCH_ROUNDS * MAX_WIDTH];
};

// ---- Steps

INLINE void copy_pair(struct pair *to, const struct pair *from, size_t width, unsigned prime) {
    UNROLLED_FOR (size_t i = 0; i < width; i++) {
        to->top[i].nonzero = from->top[i].nonzero;
        to->bottom[i].nonzero = from->bottom[i].nonzero;
        if (prime == 3) {
            to->top[i].negative = from->top[i].negative;
            to->bottom[i].negative = from->bottom[i].negative;
        }
    }
}

INLINE struct decision decide(vec *minus_delta, slice f, slice g, unsigned prime) {
    const vec clear = spread_first_bit(g.nonzero);
    const vec unlike = prime == 3 ? spread_first_bit(f.negative ^ g.negative) : clear;
    vec swap = clear & vec_shift_right(*minus_delta, 31);
    keep_in_register(&swap);
    *minus_delta = vec_add(*minus_delta ^ swap, ~swap);
    return (struct decision){clear, unlike, swap};
}

// Step `turn` of a round, on f and g.
INLINE void lead(struct pair *fg, struct decision step, size_t turn, size_t width, unsigned prime) {
    UNROLLED_FOR (size_t i = 0; i < width; i++) {
        eliminate(&fg->top[i], &fg->bottom[(i + turn) % width], step, prime);
        KEEP_ORDER();
    }
    slice *first = &fg->bottom[turn];
    *first = (slice){plane_down(first->nonzero), plane_down(first->negative)};
}

// The same on v and r.
INLINE void follow(struct pair *vr, struct decision step, size_t turn, size_t width,
                   unsigned prime) {
    slice *last = &vr->top[width - 1 - turn];
    *last = (slice){plane_up(last->nonzero), plane_up(last->negative)};
    UNROLLED_FOR (size_t i = 0; i < width; i++) {
        eliminate(&vr->top[(i + width - 1 - turn) % width], &vr->bottom[i], step, prime);
        KEEP_ORDER();
    }
}

INLINE void run_rounds(struct state *state, size_t rounds, size_t width, unsigned prime, bool leads,
                       bool follows) {
    struct pair fg = {0}, vr = {0};
    copy_pair(&fg, &state->fg, leads ? width : 0, prime);
    copy_pair(&vr, &state->vr, follows ? width : 0, prime);
    vec minus_delta = state->minus_delta;
    ROLLED_FOR (struct decision *record = state->record; rounds; rounds--, record += width) {
        UNROLLED_FOR (size_t turn = 0; turn < width; turn++) {
            const struct decision step =
                leads ? decide(&minus_delta, fg.top[0], fg.bottom[turn], prime) : record[turn];
            if (!follows)
                record[turn] = step;
            if (leads)
                lead(&fg, step, turn, width, prime);
            if (follows)
                follow(&vr, step, turn, width, prime);
        }
    }
    state->minus_delta = minus_delta;
    copy_pair(&state->fg, &fg, leads ? width : 0, prime);
    copy_pair(&state->vr, &vr, follows ? width : 0, prime);
}

typedef void batch_function(struct state *state, size_t rounds);

#define DEFINE_BATCH(name, width, prime)                                                           \
    NOINLINE void name(struct state *state, size_t rounds) {                                       \
        run_rounds(state, rounds, width, prime, true, prime == 2);                                 \
        if (prime == 3)                                                                            \
            run_rounds(state, rounds, width, prime, false, true);                                  \
    }

DEFINE_BATCH(narrow_mod2, WIDTH_FOR(508), 2)
DEFINE_BATCH(medium_mod2, WIDTH_FOR(761), 2)
DEFINE_BATCH(wide_mod2, MAX_WIDTH, 2)
DEFINE_BATCH(narrow_mod3, WIDTH_FOR(508), 3)
DEFINE_BATCH(medium_mod3, WIDTH_FOR(761), 3)
DEFINE_BATCH(wide_mod3, MAX_WIDTH, 3)

// ---- Between bytes and slices
//
// Bit b of lane l of slice s is coefficient s + width (l + WORDS b). So a run of width * WORDS
// coefficients has one bit in each lane, and eight runs have one byte.

#define ROOM (MAX_WIDTH * PLANE_BITS + VECTOR_BYTES)

NOINLINE void to_slices(slice *slices, const int8_t coefficients[ROOM], size_t width) {
    for (size_t byte = 0; byte < 8; byte++) {
        vec ones = vec_splat(0), signs = ones;
        UNROLLED_FOR (int bit = 0; bit < 8; bit++, coefficients += width * WORDS) {
            const vec run = vec_load(coefficients);
            ones |= vec_shift_left(run & vec8_splat(1), bit);
            signs |= vec_shift_right_unsigned(run & vec8_splat(INT8_MIN), 7 - bit);
        }
        uint8_t nonzero[VECTOR_BYTES], negative[VECTOR_BYTES];
        vec_store(nonzero, ones);
        vec_store(negative, signs);
        for (size_t s = 0; s < width; s++) {
            UNROLLED_FOR (size_t lane = 0; lane < WORDS; lane++) {
                ((uint8_t *)&slices[s].nonzero)[8 * lane + byte] = nonzero[s + width * lane];
                ((uint8_t *)&slices[s].negative)[8 * lane + byte] = negative[s + width * lane];
            }
        }
    }
}

NOINLINE void from_slices(int8_t coefficients[ROOM], const slice *slices, size_t width) {
    for (size_t byte = 0; byte < 8; byte++) {
        uint8_t nonzero[VECTOR_BYTES] = {0}, negative[VECTOR_BYTES] = {0};
        for (size_t s = 0; s < width; s++) {
            UNROLLED_FOR (size_t lane = 0; lane < WORDS; lane++) {
                nonzero[s + width * lane] = ((const uint8_t *)&slices[s].nonzero)[8 * lane + byte];
                negative[s + width * lane] =
                    ((const uint8_t *)&slices[s].negative)[8 * lane + byte];
            }
        }
        const vec ones = vec_load(nonzero), minus_ones = ones & vec_load(negative);
        UNROLLED_FOR (int bit = 0; bit < 8; bit++, coefficients += width * WORDS) {
            const vec twice = vec_shift_left(vec_shift_right(minus_ones, bit) & vec8_splat(1), 1);
            vec_store(coefficients, vec8_sub(vec_shift_right(ones, bit) & vec8_splat(1), twice));
        }
    }
}

// The count is at least 8.
NOINLINE void reverse(int8_t *to, const int8_t *from, size_t count) {
    for (size_t i = 0; i < count; i += 8) {
        const size_t at = i + 8 < count ? i : count - 8;
        const uint64_t eight = load64((const uint8_t *)from + count - 8 - at);
        store64((uint8_t *)to + at, __builtin_bswap64(eight));
    }
}

// ---- Inversion

NOINLINE uint32_t invert(int8_t *inverse, const int8_t *a, size_t degree, enum modulus_shape shape,
                         batch_function *run_batch) {
    const size_t width = WIDTH_FOR(degree);
    struct state state;
    int8_t coefficients[ROOM] = {0};
    reverse(coefficients, a, degree);
    to_slices(state.fg.bottom, coefficients, width);
    memset(coefficients, shape == ALL_ONES, degree);
    coefficients[0] = 1;
    coefficients[degree - 1] = coefficients[degree] = shape == ALL_ONES ? 1 : -1;
    to_slices(state.fg.top, coefficients, width);
    memset(&state.vr, 0, sizeof state.vr);
    *(uint8_t *)&state.vr.bottom[0].nonzero = 1;
    state.minus_delta = vec_splat(-1);

    // Whole rounds, and so up to width - 1 spare steps.
    size_t steps = 0;
    while (steps < 2 * degree - 1) {
        size_t rounds = 0;
        for (; rounds < BATCH_ROUNDS && steps < 2 * degree - 1; steps += width) {
            rounds++;
            OPAQUE(steps); // Or the compiler counts the rounds with a division.
        }
        run_batch(&state, rounds);
    }
    const size_t spare = steps - (2 * degree - 1);

    const vec negate = spread_first_bit(state.fg.top[0].negative);
    for (size_t i = 0; i < width; i++)
        state.vr.top[i].negative ^= negate;
    from_slices(coefficients, state.vr.top, width);
    reverse(inverse, coefficients + spare, degree);
    uint32_t minus_delta;
    memcpy(&minus_delta, &state.minus_delta, sizeof minus_delta);
    return 1 - is_nonzero(minus_delta + (uint32_t)spare);
}

uint32_t invert_mod3(int8_t *inverse, const int8_t *a, size_t degree, enum modulus_shape shape) {
    return invert(inverse, a, degree, shape,
                  degree <= 508   ? narrow_mod3
                  : degree <= 761 ? medium_mod3
                                  : wide_mod3);
}

uint32_t invert_mod2(int8_t *inverse, const int8_t *a, size_t degree) {
    return invert(inverse, a, degree, ALL_ONES,
                  degree <= 508   ? narrow_mod2
                  : degree <= 761 ? medium_mod2
                                  : wide_mod2);
}
