// Rules for the arithmetic modulo a q near 2^23, which only NCC-Sign uses.
#include "checks/prove/bounds/rules/arithmetic.h"

typedef struct {
    wide real;
    range lanes[LANES];
} ranged_wide;

typedef struct {
    twiddle real;
    int32_t values[LANES], quotients[LANES];
} ranged_twiddle;

// AVX2 adds the half in a lane.
RULE range range_reduce32(range a, int32_t q) {
    range_within(range_add(a, EXACTLY(1 << 22)), ANY_SIGNED(32));
    return range_sub(a, range_mul(range_round(a, 23), EXACTLY(q)));
}

RULE ranged ranged_reduce32_vec(ranged a, int32_t q) {
    return LANEWISE(32, reduce32_vec(a.as32, q), range_reduce32(SIGNED(a), q));
}

RULE ranged ranged_montgomery_mul(ranged a, ranged b, int32_t q, int32_t q_inverse) {
    return LANEWISE(
        32, montgomery_mul(a.as32, b.as32, q, q_inverse),
        range_montgomery(range_within(range_mul(SIGNED(a), SIGNED(b)), BELOW(1LL << 62)), q, 32));
}

RULE ranged_wide ranged_wide_mul_add(ranged_wide sum, ranged a, ranged b) {
    sum.real = wide_mul_add(sum.real, a.as32, b.as32);
    for (size_t i = 0, bits = 32; i < LANES; i++)
        sum.lanes[i] = range_within(range_add(sum.lanes[i], range_mul(SIGNED(a), SIGNED(b))),
                                    BELOW(1LL << 62));
    return sum;
}

RULE ranged_wide ranged_wide_mul(ranged a, ranged b) {
    ranged_wide product = ranged_wide_mul_add((ranged_wide){0}, a, b);
    product.real = wide_mul(a.as32, b.as32);
    return product;
}

RULE ranged ranged_montgomery_reduce(ranged_wide a, int32_t q, int32_t q_inverse) {
    return LANEWISE(32, montgomery_reduce(a.real, q, q_inverse),
                    range_montgomery(a.lanes[i], q, 32));
}

RULE ranged_twiddle ranged_shared_twiddle(const int32_t *table) {
    require_constant(table, 2 * sizeof *table);
    ranged_twiddle w = {shared_twiddle(table)};
    for (size_t i = 0; i < LANES; i++)
        w.values[i] = table[0], w.quotients[i] = table[1];
    return w;
}

RULE ranged_twiddle ranged_lane_twiddles(const int32_t *table) {
    require_constant(table, 2 * VECTOR_BYTES);
    ranged_twiddle w = {lane_twiddles(table)};
    for (size_t i = 0; i < LANES; i++)
        w.values[i] = table[i], w.quotients[i] = table[LANES + i];
    return w;
}

RULE range range_twiddled(range a, int32_t value, int32_t quotient, int32_t q) {
    const range estimate = range_mul(a, EXACTLY(quotient));
#ifdef BACKEND_NEON
    const range multiple = range_within(range_round(estimate, 31), ANY_SIGNED(32));
#else
    const range multiple = range_floor(estimate, 32);
#endif
    return range_sub(range_mul(a, EXACTLY(value)), range_mul(multiple, EXACTLY(q)));
}

RULE ranged ranged_barrett_mul(ranged a, ranged_twiddle w, int32_t q) {
    return LANEWISE(32, barrett_mul(a.as32, w.real, q),
                    range_twiddled(SIGNED(a), w.values[i], w.quotients[i], q));
}
