// Rules for the operations of vector/ntruplus/ops.h.
#include "checks/prove/bounds/rules/arithmetic.h"

UNARY(nearest_quotient, 16,
      range_round(range_mul(range_within(SIGNED(a), BELOW(PRODUCT_BOUND)), EXACTLY(Q_RECIPROCAL)),
                  26))

RULE range range_of_dot(const ranged a[], const ranged b[], unsigned count, size_t i) {
    range sum = EXACTLY(0);
    for (unsigned k = 0; k < count; k++)
        sum = range_add(sum, range_mul(LANE(a[k], i, 16), LANE(b[k], i, 16)));
    return sum;
}

// NEON's doubled product saturates at 2^30.
BINARY(montgomery_product, 16,
       range_montgomery(range_within(range_of_dot(&a, &b, 1, i), BELOW(1 << 30)), Q, 16))

RULE ranged ranged_montgomery_dot(const ranged a[], const ranged b[], unsigned count) {
    vec16 x[4], y[4];
    for (unsigned k = 0; k < count; k++)
        x[k] = a[k].as16, y[k] = b[k].as16;
    return LANEWISE(16, montgomery_dot(x, y, count),
                    range_montgomery(range_of_dot(a, b, count, i), Q, 16));
}

RULE ranged ranged_spread_bits(const uint8_t *bytes) {
    return any_bits(as_vec(spread_bits(bytes)));
}

RULE void ranged_gather_bits(uint8_t *bytes, ranged a) {
    gather_bits(bytes, as_vec16(bits_of(a)));
    fill_tags(bytes, ANY_BYTE, GROUP_BIT_BYTES);
}

RULE ranged ranged_keep_last_row(ranged a) {
    return any_bits(as_vec(keep_last_row(as_vec16(bits_of(a)))));
}
