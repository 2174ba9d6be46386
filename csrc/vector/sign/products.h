// Products with the challenge, as sums of tau rotations in narrow lanes.
//
// With h = n / 2 and Y = X^h, the ring has Y^2 = Y - 1 and Y^3 = -1. For f = lo + hi Y, an operand
// holds eight runs of h coefficients:
//
//     -(lo + hi), -hi, lo, lo + hi, hi, -lo, -(lo + hi), -hi
//
// The low half of X^j f is then the h coefficients from 2h - j on, and its high half lies 2h
// further. Those of -X^j f lie 3h further again. The challenge is public, so these addresses may
// show.
#ifndef NCCSIGN_VECTOR_SIGN_PRODUCTS_H
#define NCCSIGN_VECTOR_SIGN_PRODUCTS_H

#include "vector/sign/times_a.h"

#define HALF (N / 2)
#define RUNS 8
#define LOADS_AT_ONCE (64 / VECTOR_BYTES)

struct challenge_operand {
    uint32_t offsets[2][TAU]; // in bytes, for lanes of one byte and of two
};

struct secret_operand {
    int8_t runs[RUNS * HALF];
};

struct t_operand {
    int16_t runs[RUNS * HALF];
};

NOINLINE void prepare_challenge(struct challenge_operand *c, const uint16_t *positions,
                                uint32_t signs) {
    for (unsigned i = 0; i < TAU; i++) {
        c->offsets[0][i] = (2 + 3 * (signs >> i & 1)) * HALF - positions[i];
        c->offsets[1][i] = 2 * c->offsets[0][i];
    }
}

INLINE vec narrow_add(vec a, vec b, size_t lane_bytes) {
    return lane_bytes == 1 ? vec8_add(a, b) : as_vec(vec16_add(as_vec16(a), as_vec16(b)));
}

INLINE vec narrow_negate(vec a, size_t lane_bytes) {
    return lane_bytes == 1 ? vec8_sub(vec8_splat(0), a)
                           : as_vec(vec16_sub(vec16_splat(0), as_vec16(a)));
}

INLINE vec load_narrowed(const int32_t *f, size_t lane_bytes) {
    const vec low = vec_narrow(vec_load(f), vec_load(f + LANES), 2);
    if (lane_bytes == 2)
        return low;
    return vec_narrow(low, vec_narrow(vec_load(f + 2 * LANES), vec_load(f + 3 * LANES), 2), 1);
}

// Two vectors at a time, since Arm's cores store a pair for less.
INLINE void prepare_runs(uint8_t *restrict out, const int32_t *restrict f, size_t lane_bytes) {
    const size_t lanes = VECTOR_BYTES / lane_bytes;
    ROLLED_FOR (size_t i = 0; i < HALF; i += 2 * lanes) {
        vec lo[2], hi[2], sum[2];
        UNROLLED_FOR (size_t j = 0; j < 2; j++) {
            lo[j] = load_narrowed(f + i + j * lanes, lane_bytes);
            hi[j] = load_narrowed(f + i + j * lanes + HALF, lane_bytes);
            sum[j] = narrow_add(lo[j], hi[j], lane_bytes);
        }
        UNROLLED_FOR (size_t run = 0; run < RUNS; run++) {
            const vec *x = run % 3 == 0 ? sum : run % 3 == 1 ? hi : lo;
            const bool negated = (run + 1) % 6 < 3;
            uint8_t *to = out + (run * HALF + i) * lane_bytes;
            OPAQUE(to);
            UNROLLED_FOR (size_t j = 0; j < 2; j++)
                vec_store(to + j * VECTOR_BYTES, negated ? narrow_negate(x[j], lane_bytes) : x[j]);
        }
    }
}

NOINLINE void prepare_secret(struct secret_operand *restrict out, const int32_t *restrict s) {
    prepare_runs((uint8_t *)out->runs, s, 1);
}

NOINLINE void prepare_t(struct t_operand *restrict out, const int32_t *restrict t) {
    prepare_runs((uint8_t *)out->runs, t, 2);
}

// sum = the rotations for terms first ... first + count - 1, over `vectors` vectors from `window`.
INLINE void sum_terms(vec *sum, size_t vectors, const void *window, size_t lane_bytes,
                      const struct challenge_operand *c, unsigned first, unsigned count) {
    OPAQUE(window);
    UNROLLED_FOR (unsigned term = 0; term < count; term++) {
        const uint8_t *rotation =
            (const uint8_t *)window + c->offsets[lane_bytes - 1][first + term];
        UNROLLED_FOR (size_t start = 0; start < vectors; start += LOADS_AT_ONCE) {
            vec x[LOADS_AT_ONCE];
            vec_load64(x, rotation);
            rotation += LOADS_AT_ONCE * VECTOR_BYTES;
            if (start + LOADS_AT_ONCE < vectors)
                OPAQUE(rotation); // So that the load itself advances it.
            UNROLLED_FOR (size_t i = 0; i < LOADS_AT_ONCE; i++) {
                sum[start + i] = term ? narrow_add(sum[start + i], x[i], lane_bytes) : x[i];
                keep_in_register(&sum[start + i]);
            }
            KEEP_ORDER(); // Or gcc loads many terms in advance, and spills them.
        }
    }
}

// A term of a weak key reaches 4, so a byte holds a sum of 31. A last term is added once widened.
NOINLINE uint32_t add_secret_product(int32_t *restrict f,
                                     const struct challenge_operand *restrict c,
                                     const struct secret_operand *restrict s, int32_t bound) {
    enum {
        IN_BYTES = TAU < 31 ? TAU : 31,
        CHUNK = HALF % 192 ? 128 : 192,
        VECTORS = CHUNK / VECTOR_BYTES
    };
    static_assert(TAU <= IN_BYTES + 1, "one term is left at most");
    static_assert(HALF % CHUNK == 0, "no chunk spans both halves");
    vec largest[2] = {vec_splat(0), vec_splat(0)};
    for (size_t start = 0; start < N; start += CHUNK) {
        const int8_t *window = s->runs + start + (start < HALF ? 0 : HALF);
        const int8_t *last = window + c->offsets[0][TAU - 1];
        vec bytes[VECTORS];
        sum_terms(bytes, VECTORS, window, 1, c, 0, IN_BYTES);
        UNROLLED_FOR (size_t i = 0; i < 2 * VECTORS; i++) {
            vec product = vec_widen(bytes[i / 2], i % 2, 1);
            if (TAU > IN_BYTES)
                product = narrow_add(product,
                                     vec_widen(vec_load(last + i / 2 * VECTOR_BYTES), i % 2, 1), 2);
            UNROLLED_FOR (size_t half = 0; half < 2; half++) {
                int32_t *at = f + start + (2 * i + half) * LANES;
                const vec sum = vec_add(vec_load_alone(at), vec_widen(product, half, 2));
                vec_store(at, sum);
                largest[half] = vec_max(largest[half], vec_abs(sum));
                keep_in_register(&largest[half]);
            }
        }
    }
    return any_reaches(vec_max(largest[0], largest[1]), bound);
}

#define T_CHUNK (LANES == 4 ? 64 : 32) // As many as the registers hold, with room for the terms.
#define T_VECTORS (T_CHUNK / LANES)

// A chunk of f + c t0, or of f - c t1 2^d. Sums of a few terms fit 16 bits, and are then widened.
INLINE void t_product(vec x[T_VECTORS], const int32_t *f, size_t start,
                      const struct challenge_operand *restrict c,
                      const struct t_operand *restrict t, bool is_t1) {
    const unsigned group = is_t1 ? INT16_MAX / (2 * T1_MAX) : INT16_MAX / (2 * T0_MAX);
    const int16_t *window = t->runs + start + (start < HALF ? 0 : HALF);
    UNROLLED_FOR (unsigned first = 0; first < TAU; first += group) {
        vec sum[T_VECTORS / 2];
        sum_terms(sum, T_VECTORS / 2, window, 2, c, first,
                  TAU - first < group ? TAU - first : group);
        UNROLLED_FOR (size_t i = 0; i < T_VECTORS; i++) {
            const vec before = first ? x[i] : vec_load_alone(f + start + i * LANES);
            x[i] = is_t1 ? vec_sub_widened(before, sum[i / 2], i % 2, D)
                         : vec_add(before, vec_widen(sum[i / 2], i % 2, 2));
            keep_in_register(&x[i]);
        }
        KEEP_ORDER();
    }
}

NOINLINE void add_t0_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                             const struct t_operand *restrict t0) {
    for (size_t start = 0; start < N; start += T_CHUNK) {
        vec x[T_VECTORS];
        t_product(x, f, start, c, t0, false);
        UNROLLED_FOR (size_t i = 0; i < T_VECTORS; i++)
            vec_store(f + start + i * LANES, x[i]);
    }
}

NOINLINE uint32_t recover_w1(uint8_t *restrict halves, const uint8_t *restrict z,
                             const int32_t *restrict a_hat,
                             const struct challenge_operand *restrict c,
                             const struct t_operand *restrict t1) {
    static_assert(INTT_BOUND + (2 * TAU * T1_MAX << D) < 1 << 30, "it can be reduced");
    static_assert(DECOMPOSE_SHIFT - 1 == 47, "the shift of vec_mul_to_bytes");
    const vec modulo_2m = vec_splat(0x01010101 * (2 * W1_VALUES - 1));
    ALIGNED int32_t w[N];
    const uint32_t too_large = checking_first_pass(w, z);
    later_passes(w, a_hat);
    for (size_t start = 0; start < N; start += T_CHUNK) {
        vec x[T_VECTORS];
        t_product(x, w, start, c, t1, true);
        UNROLLED_FOR (size_t i = 0; i < T_VECTORS; i++)
            x[i] = vec_add(reduced(x[i]), vec_splat(GAMMA2));
        // Where x is u - q and not u, the floor of its product with the factor is 2m too low.
        UNROLLED_FOR (size_t i = 0; i < T_VECTORS; i += 4)
            vec_store(halves + start + i * LANES,
                      vec_and(vec_mul_to_bytes(x + i, DECOMPOSE_FACTOR), modulo_2m));
    }
    return too_large;
}

#endif
