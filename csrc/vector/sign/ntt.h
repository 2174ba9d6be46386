// The NTT on vectors of LANES coefficients: the plan of layers that NEON and AVX2 share.
//
// Two or three merged passes each load `width` vectors, run all the layers that split a block into
// `width` parts, and store them. They stop at leaves of PLANES vectors, which the last pass splits
// within the vectors. One radix-3 layer runs earlier than in the specification, while its blocks
// are still whole vectors. That only permutes the slots, and order_slots permutes a_hat to match.
//
// Where the slots are single values, the last layer splits factors of degree 3, or else 2. Products
// modulo those cost less than that layer in both directions, so times_a stops before it.
#ifndef NCCSIGN_VECTOR_SIGN_NTT_H
#define NCCSIGN_VECTOR_SIGN_NTT_H

#include "vector/sign/butterflies.h"

#define MAX_WIDTH 16
#define PLANES (N % 3 ? 1 : 3)
#define LEAF (PLANES * LANES)

static_assert(FIRST_WIDTH * SECOND_WIDTH * THIRD_WIDTH * LEAF == N, "the passes end at the leaves");
static_assert(FIRST_WIDTH % 3, "only radix-2 layers scale");

// The slots of a factor are neighbours in the specification, and share a lane here. So this loads
// a vector from the start of each of LANES factors, and transposes them.
INLINE void gather_factors(int32_t *out, const int32_t *in, const uint8_t sources[LANES]) {
    static_assert(SLOT_SLACK >= LANES - FACTOR_DEGREE, "the last factor's vector may be read");
    vec x[LANES];
    UNROLLED_FOR (unsigned i = 0; i < LANES; i++)
        x[i] = vec_load_alone(in + sources[i]);
    UNROLLED_FOR (unsigned layer = 0; layer < LOG2_LANES; layer++) {
        const unsigned run = LANES >> (layer + 1);
        UNROLLED_FOR (unsigned i = 0; i < LANES; i++)
            if (!(i & run))
                exchange_lanes(x + i, x + i + run, run);
    }
    UNROLLED_FOR (unsigned k = 0; k < FACTOR_DEGREE; k++)
        vec_store(out + k * LANES, x[k]);
}

NOINLINE void order_slots(int32_t *restrict out, const int32_t *restrict in) {
    const size_t period = sizeof factor_sources * FACTOR_DEGREE;
    ROLLED_FOR (const int32_t *end = out + N; out < end; out += period, in += period)
        UNROLLED_FOR (size_t i = 0; i < sizeof factor_sources; i += LANES)
            gather_factors(out + i * FACTOR_DEGREE, in, factor_sources + i);
}

// ---- Merged passes. A block's width - 1 twiddles lie layer by layer, so a layer that splits
// `parts` parts starts at index parts - 1.

INLINE twiddle merged_twiddle(const int32_t *twiddles, unsigned index) {
    return shared_twiddle(twiddles + 2 * index);
}

// The inverse must cancel the factors that all its layers leave. In its last pass, the first
// twiddle that a value meets does that too, so only one sum needs a multiplication of its own.
INLINE void radix2_layer(vec *x, unsigned width, unsigned layer, const int32_t *twiddles,
                         bool first, bool inverse) {
    const unsigned parts = 1u << layer, half = width >> (layer + 1);
    UNROLLED_FOR (unsigned part = 0; part < parts; part++) {
        twiddle z = {0};
        UNROLLED_FOR (unsigned i = 0; i < half; i++) {
            vec *a = x + 2 * half * part + i, *b = a + half;
            const bool last_pass = first && inverse, scales = last_pass && i == 0;
            if (i <= last_pass)
                z = merged_twiddle(scales ? scaling_twiddles : twiddles, parts - 1 + part);
            if (first && layer == 0)
                inverse ? fused_first_butterfly_inverse(a, b, z, scales)
                        : fused_first_butterfly(a, b, z);
            else
                inverse ? radix2_butterfly_inverse(a, b, z) : radix2_butterfly(a, b, z);
        }
    }
}

// Nothing, unless width has a factor of 3.
INLINE void radix3_layer(vec *x, unsigned width, const int32_t *twiddles, bool inverse) {
    const unsigned twos = (unsigned)__builtin_ctz(width);
    const unsigned parts = width >> twos == 3 ? 1u << twos : 0;
    UNROLLED_FOR (unsigned part = 0; part < parts; part++, x += 3) {
        const twiddle z1 = merged_twiddle(twiddles, parts - 1 + 2 * part);
        const twiddle z2 = merged_twiddle(twiddles, parts + 2 * part);
        inverse ? radix3_butterfly_inverse(x, z1, z2) : radix3_butterfly(x, z1, z2);
    }
}

INLINE void merged_layers(vec *x, unsigned width, const int32_t *twiddles, bool first) {
    const unsigned twos = (unsigned)__builtin_ctz(width);
    UNROLLED_FOR (unsigned layer = 0; layer < twos; layer++)
        radix2_layer(x, width, layer, twiddles, first, false);
    radix3_layer(x, width, twiddles, false);
}

INLINE void merged_layers_inverse(vec *x, unsigned width, const int32_t *twiddles, bool first,
                                  bool reduces) {
    const unsigned twos = (unsigned)__builtin_ctz(width);
    radix3_layer(x, width, twiddles, true);
    UNROLLED_FOR (unsigned done = 0; done < twos; done++)
        radix2_layer(x, width, twos - 1 - done, twiddles, first, true);
    // Only x[0] has met no multiplication in this pass, so only it carries growth into the next.
    // Reducing it once, in the pass beside the leaves, is enough.
    if (reduces)
        x[0] = reduced(x[0]);
}

// Splits each of `blocks` blocks into `width` parts of `stride` coefficients, or joins them.
INLINE void merged_pass(int32_t *out, const int32_t *in, unsigned blocks, unsigned width,
                        size_t stride, bool inverse) {
    const int32_t *twiddles = (inverse ? inverse_twiddles : forward_twiddles) + 2 * (blocks - 1);
    for (size_t start = 0; start < N; start += width * stride, twiddles += 2 * (width - 1)) {
        ROLLED_FOR (size_t column = 0; column < stride; column += LANES) {
            vec x[MAX_WIDTH];
            UNROLLED_FOR (unsigned i = 0; i < width; i++)
                x[i] = vec_load_alone(in + start + column + i * stride);
            if (inverse)
                merged_layers_inverse(x, width, twiddles, blocks == 1, stride == LEAF);
            else
                merged_layers(x, width, twiddles, blocks == 1);
            UNROLLED_FOR (unsigned i = 0; i < width; i++)
                vec_store(out + start + column + i * stride, x[i]);
        }
    }
}

// ---- The last pass takes leaves in pairs. A stride-3 load puts coefficient 3i + p of a leaf in
// lane i of plane p, so the planes share each radix-2 twiddle, and the last radix-3 layer runs
// across them. Before each radix-2 layer the two leaves exchange lanes, so that one holds all the
// upper inputs. The slots stay in the order in which this leaves them.

#define LEAF_RADIX3 (PLANES == 3 && SLOT_DEGREE == 1)
#define LEAF_TWIDDLES (LOG2_LANES + (LEAF_RADIX3 ? 4 : 0))
#define LEAF_PAIRS (PLANES == 3 ? 2 : 4) // Enough independent butterflies to hide their latency.

static_assert(N % (2 * LEAF_PAIRS * LEAF) == 0, "the last pass has no tail");

INLINE twiddle leaf_twiddle(const int32_t *twiddles, unsigned pair, unsigned index) {
    return lane_twiddles(twiddles + 2 * LANES * (LEAF_TWIDDLES * pair + index));
}

INLINE twiddle radix3_twiddle(const int32_t *twiddles, unsigned leaf, unsigned index) {
    return leaf_twiddle(twiddles, leaf / 2, LOG2_LANES + leaf % 2 * 2 + index);
}

#define LEAF_VECTORS (2 * LEAF_PAIRS * PLANES)
#define LEAF_STEP (LEAF_VECTORS * LANES)
#define LEAF_TWIDDLE_STEP (2 * LANES * LEAF_TWIDDLES * LEAF_PAIRS)

INLINE void load_slots(vec x[], const int32_t *f_hat, unsigned count) {
    UNROLLED_FOR (unsigned i = 0; i < count; i++)
        x[i] = vec_load_alone(f_hat + i * LANES);
}

INLINE void store_slots(int32_t *f_hat, const vec x[], unsigned count) {
    UNROLLED_FOR (unsigned i = 0; i < count; i++)
        vec_store(f_hat + i * LANES, x[i]);
}

INLINE void load_leaves(vec x[LEAF_VECTORS], const int32_t *f) {
    UNROLLED_FOR (unsigned i = 0; i < LEAF_VECTORS; i += PLANES)
        PLANES == 3 ? load_stride3(x + i, f + i * LANES) : load_slots(x + i, f + i * LANES, 1);
}

INLINE void store_leaves(int32_t *f, const vec x[LEAF_VECTORS]) {
    UNROLLED_FOR (unsigned i = 0; i < LEAF_VECTORS; i += PLANES)
        PLANES == 3 ? store_stride3(f + i * LANES, x + i) : store_slots(f + i * LANES, x + i, 1);
}

// One layer's exchange between two leaves, or its inverse. Unless a stride-3 load has parted the
// planes, the results alternate: that halves the runs of neighbours, until none is left.
INLINE void exchange_leaves(vec x[2 * PLANES], unsigned run, bool strided, bool inverse) {
    vec before[2 * PLANES];
    UNROLLED_FOR (unsigned i = 0; i < 2 * PLANES; i++)
        before[i] = x[i];
    UNROLLED_FOR (unsigned p = 0; p < PLANES; p++) {
        const unsigned apart[2] = {p, PLANES + p}, alternating[2] = {2 * p, 2 * p + 1};
        const unsigned *from = inverse && !strided ? alternating : apart;
        const unsigned *to = inverse || strided ? apart : alternating;
        x[to[0]] = before[from[0]];
        x[to[1]] = before[from[1]];
        exchange_lanes(x + to[0], x + to[1], run);
    }
}

// Up to the factors. Each run of FACTOR_DEGREE vectors then holds a factor in each lane.
INLINE void leaf_layers(vec x[LEAF_VECTORS], const int32_t *twiddles, bool strided, bool inverse) {
    UNROLLED_FOR (unsigned done = 0; done < LOG2_LANES; done++) {
        const unsigned layer = inverse ? LOG2_LANES - 1 - done : done, run = LANES >> (layer + 1);
        UNROLLED_FOR (unsigned pair = 0; pair < LEAF_PAIRS; pair++) {
            vec *a = x + 2 * PLANES * pair, *b = a + PLANES;
            if (!inverse)
                exchange_leaves(a, run, strided, false);
            if (PLANES == 3 || run > 1) {
                const twiddle z = leaf_twiddle(twiddles, pair, layer);
                UNROLLED_FOR (unsigned p = 0; p < PLANES; p++)
                    inverse ? radix2_butterfly_inverse(a + p, b + p, z)
                            : radix2_butterfly(a + p, b + p, z);
            }
            if (inverse)
                exchange_leaves(a, run, strided, true);
        }
    }
}

// From the factors to the slots, or back. Nothing, if they are the same.
INLINE void last_layer(vec x[LEAF_VECTORS], const int32_t *twiddles, bool inverse) {
    UNROLLED_FOR (unsigned i = 0; i < LEAF_VECTORS / FACTOR_DEGREE; i++, x += FACTOR_DEGREE) {
        if (LEAF_RADIX3) {
            const twiddle z1 = radix3_twiddle(twiddles, i, 0), z2 = radix3_twiddle(twiddles, i, 1);
            inverse ? radix3_butterfly_inverse(x, z1, z2) : radix3_butterfly(x, z1, z2);
        } else if (PLANES == 1) {
            const twiddle z = leaf_twiddle(twiddles, i, LOG2_LANES - 1);
            inverse ? radix2_butterfly_inverse(x, x + 1, z) : radix2_butterfly(x, x + 1, z);
        }
    }
}

INLINE void leaf_pass(int32_t *f) {
    const int32_t *twiddles = forward_leaf_twiddles;
    for (const int32_t *end = f + N; f < end; f += LEAF_STEP, twiddles += LEAF_TWIDDLE_STEP) {
        vec x[LEAF_VECTORS];
        load_leaves(x, f);
        leaf_layers(x, twiddles, true, false);
        last_layer(x, twiddles, false);
        store_slots(f, x, LEAF_VECTORS);
    }
}

INLINE void leaf_pass_inverse(int32_t *f) {
    const int32_t *twiddles = inverse_leaf_twiddles;
    for (const int32_t *end = f + N; f < end; f += LEAF_STEP, twiddles += LEAF_TWIDDLE_STEP) {
        vec x[LEAF_VECTORS];
        load_slots(x, f, LEAF_VECTORS);
        last_layer(x, twiddles, true);
        leaf_layers(x, twiddles, true, true);
        store_leaves(f, x);
    }
}

INLINE void run_stage(int32_t *out, const int32_t *in, unsigned stage, bool inverse) {
    if (stage == 0)
        merged_pass(out, in, 1, FIRST_WIDTH, N / FIRST_WIDTH, inverse);
    else if (stage == 1)
        merged_pass(out, out, FIRST_WIDTH, SECOND_WIDTH, THIRD_WIDTH * LEAF, inverse);
    else if (stage == 2 && THIRD_WIDTH > 1)
        merged_pass(out, out, FIRST_WIDTH * SECOND_WIDTH, THIRD_WIDTH, LEAF, inverse);
    else if (inverse)
        leaf_pass_inverse(out);
    else
        leaf_pass(out);
}

NOINLINE void ntt_stage(int32_t *out, const int32_t *in, unsigned stage) {
    run_stage(out, in, stage, false);
}

NOINLINE void intt_stage(int32_t *f, unsigned stage) {
    run_stage(f, f, stage, true);
}

#endif
