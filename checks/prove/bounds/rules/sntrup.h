// Rules for the operations of vector/sntrup/ops.h.
#include "checks/prove/bounds/rules/arithmetic.h"

typedef struct {
    sums32 real;
    range lanes[LANES16];
} ranged_sums32;

typedef struct {
    pivot real;
    range alpha, beta;
} ranged_pivot;

// ---- Across lanes

RULE ranged ranged_first_lane(ranged a) {
    MOVE_LANES((&a), 1, vec16, y[0] = first_lane(y[0]));
    return a;
}

RULE void ranged_interleave(ranged *a, ranged *b) {
    ranged x[] = {*a, *b};
    MOVE_LANES(x, 2, vec16, interleave(&y[0], &y[1]));
    *a = x[0], *b = x[1];
}

RULE ranged ranged_load_bytes(const uint8_t *from) {
    return LANEWISE(16, load_bytes(from), ANY_UNSIGNED(8));
}

RULE void ranged_store_bytes(uint8_t *to, ranged a) {
    store_bytes(to, as_vec16(bits_of(a)));
    fill_tags(to, ANY_BYTE, LANES16);
}

// ---- Numbers under 2^31

RULE range range_of_pair(const ranged x[2], size_t i, int16_t radix) {
    const range digit = FROM_TO(0, INT16_MAX);
    const ranged *a = &x[2 * i / LANES16];
    const range first = range_within(LANE(*a, 2 * i % LANES16, 16), digit);
    const range second = range_within(LANE(*a, 2 * i % LANES16 + 1, 16), digit);
    return range_add(first, range_mul(second, range_within(EXACTLY(radix), digit)));
}

RULE void ranged_join_digits(ranged *low, ranged *high, ranged a, ranged b, int16_t radix) {
    const ranged x[] = {a, b};
    vec16 real[2];
    join_digits(&real[0], &real[1], a.as16, b.as16, radix);
    *low = LANEWISE(16, real[0], WRAPPED(range_of_pair(x, i, radix)));
    *high = LANEWISE(16, real[1], range_floor(range_of_pair(x, i, radix), 16));
}

RULE range range_of_quotient(range low, range high, struct divisor by) {
    const range x = range_add(low, range_mul(high, EXACTLY(1 << 16)));
    const range product = range_mul(range_within(x, ANY_UNSIGNED(31)), EXACTLY(by.reciprocal));
    return range_within(range_floor(product, 31 + by.shift), ANY_UNSIGNED(15));
}

RULE ranged ranged_divide(ranged low, ranged high, struct divisor divisor) {
    return LANEWISE(16, divide(low.as16, high.as16, divisor),
                    range_of_quotient(UNSIGNED(low), UNSIGNED(high), divisor));
}

// ---- Modulo q

UNARY(centre, 16, range_barrett(SIGNED(a), Q, RECIPROCAL_27, 27))

RULE ranged ranged_narrow_roughly(ranged_sums32 a) {
    return LANEWISE(16, narrow_roughly(a.real), range_montgomery(a.lanes[i], Q, 16));
}

RULE ranged ranged_narrow(ranged_sums32 a) {
    return LANEWISE(
        16, narrow(a.real),
        NARROW_SCALES
            ? range_barrett(range_montgomery(a.lanes[i], Q, 16), Q, RECIPROCAL_27, 27)
            : range_barrett(range_within(a.lanes[i], ANY_SIGNED(32)), Q, RECIPROCAL_43, 43));
}

// AVX2 negates beta in a lane.
RULE ranged_pivot ranged_pivot_of(ranged f, ranged g) {
    return (ranged_pivot){pivot_of(f.as16, g.as16), LANE(f, 0, 16),
                          range_within(LANE(g, 0, 16), AT_MOST(INT16_MAX))};
}

RULE ranged_sums32 ranged_cross_multiply(ranged_pivot by, ranged f, ranged g) {
    ranged_sums32 out = {cross_multiply(by.real, f.as16, g.as16)};
    for (size_t i = 0, bits = 16; i < LANES16; i++)
        out.lanes[i] = range_sub(range_mul(by.alpha, SIGNED(g)), range_mul(by.beta, SIGNED(f)));
    return out;
}

// The terms stay in their lanes here, and each sum arranges its own copy.
#define ranged_arrange_terms(x, count) (void)0

RULE ranged_sums32 ranged_weighted_sum(const ranged x[], const int16_t *weights, size_t count) {
    require_constant(weights, count * sizeof *weights);
    vec16 terms[16];
    ranged_sums32 out = {0};
    for (size_t k = 0; k < count; k++) {
        terms[k] = x[k].as16;
        for (size_t i = 0; i < LANES16; i++)
            out.lanes[i] =
                range_add(out.lanes[i], range_mul(LANE(x[k], i, 16), EXACTLY(weights[k])));
    }
    arrange_terms(terms, count);
    out.real = weighted_sum(terms, weights, count);
    return out;
}

// A block or a window must leave room to add two values, which NEON does in a lane.
#define HALF_A_LANE BELOW(1 << 14)

// A window's layout is the backend's own. Each place has the range of all of t, and no value.
RULE void ranged_store_window(int16_t window[WINDOW], const ranged t[]) {
    vec16 real[2 * BLOCK_VECTORS];
    range all = EXACTLY(0);
    for (size_t i = 0; i < 2 * BLOCK; i++) {
        real[i / LANES16] = t[i / LANES16].as16;
        all = range_union(all, LANE(t[i / LANES16], i % LANES16, 16));
    }
    store_window(window, real);
    tag tags[2];
    write_lane(&(int16_t){0}, tags, 0, 16, range_within(all, HALF_A_LANE));
    for (size_t i = 0; i < WINDOW; i++)
        store_tags(window + i, tags, 2);
}

RULE range range_in_memory(const int16_t *at) {
    tag tags[2];
    load_tags(tags, at, 2);
    const range a = range_within(read_lane(at, tags, 0, 16, ANY_SIGNED(16)), HALF_A_LANE);
    return FROM_TO(a.low, a.high); // With no line: the places of a window are not one value.
}

RULE void ranged_window_products(ranged_sums32 out[], const int16_t *const blocks[],
                                 const int16_t *const windows[], size_t count) {
    sums32 real[BLOCK_VECTORS];
    window_products(real, blocks, windows, count);
    range sum = EXACTLY(0);
    for (size_t k = 0; k < count; k++)
        for (size_t i = 0; i < BLOCK; i++)
            sum = range_add(
                sum, range_mul(range_in_memory(blocks[k] + i), range_in_memory(windows[k] + i)));
    for (size_t i = 0; i < BLOCK; i++) {
        out[i / LANES16].real = real[i / LANES16];
        out[i / LANES16].lanes[i % LANES16] = sum;
    }
}
