#include "range.h"

#include <stdlib.h>

#define ONE ((fraction)1 << FRACTION_BITS)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

int64_t magnitude_of(range a) {
    return MAX(-a.low, a.high);
}

range range_within(range a, range limits) {
    REQUIRE_OF_INPUT(is_within(a, limits), NULL, "[%ld, %ld] is not within [%ld, %ld]", a.low,
                     a.high, limits.low, limits.high);
    return a;
}

range range_union(range a, range b) {
    return a.low > a.high   ? b
           : b.low > b.high ? a
                            : FROM_TO(MIN(a.low, b.low), MAX(a.high, b.high));
}

range range_intersection(range a, range b) {
    return FROM_TO(MAX(a.low, b.low), MIN(a.high, b.high));
}

range range_as_signed(range a, int bits) {
    return is_within(a, ANY_SIGNED(bits)) ? a : ANY_SIGNED(bits);
}

range range_as_unsigned(range a, int bits) {
    return is_within(a, ANY_UNSIGNED(bits)) ? a : ANY_UNSIGNED(bits);
}

// ---- Arithmetic

static bool share_origin(range a, range b) {
    return a.line.origin && a.line.origin == b.line.origin;
}

static range along(struct line line) {
    const fraction first = line.slope * line.x_low, last = line.slope * line.x_high;
    return FROM_TO((int64_t)((MIN(first, last) + line.below + ONE - 1) >> FRACTION_BITS),
                   (int64_t)((MAX(first, last) + line.above) >> FRACTION_BITS));
}

range range_add(range a, range b) {
    if (is_exact(a) && !is_exact(b))
        return range_add(b, a);
    range sum = FROM_TO(a.low + b.low, a.high + b.high);
    struct line line = a.line;
    if (is_exact(b)) {
        line.below += b.low * ONE, line.above += b.low * ONE;
        sum.line = line;
    } else if (share_origin(a, b)) {
        line.slope += b.line.slope, line.below += b.line.below, line.above += b.line.above;
        sum = range_intersection(sum, along(line));
    }
    return sum;
}

range range_sub(range a, range b) {
    return range_add(a, range_mul(b, EXACTLY(-1)));
}

range range_mul(range a, range b) {
    if (is_exact(a) && !is_exact(b))
        return range_mul(b, a);
    const int64_t w = a.low * b.low, x = a.low * b.high, y = a.high * b.low, z = a.high * b.high;
    range product = FROM_TO(MIN(MIN(w, x), MIN(y, z)), MAX(MAX(w, x), MAX(y, z)));
    if (is_exact(b) && a.line.origin) {
        const fraction below = a.line.below * b.low, above = a.line.above * b.low;
        product.line = a.line;
        product.line.slope *= b.low;
        product.line.below = MIN(below, above), product.line.above = MAX(below, above);
    }
    return product;
}

range range_floor(range a, int shift) {
    range quotient = FROM_TO(a.low >> shift, a.high >> shift);
    struct line line = a.line;
    if (((line.slope | line.below | line.above) & (((fraction)1 << shift) - 1)) == 0) {
        line.slope >>= shift, line.above >>= shift;
        line.below = (line.below >> shift) - (ONE - (ONE >> shift));
        quotient.line = line;
    }
    return quotient;
}

range range_round(range a, int shift) {
    return range_floor(range_add(a, EXACTLY(1LL << (shift - 1))), shift);
}

range range_or_one_more(range a) {
    a.high++;
    a.line.above += ONE;
    return a;
}

range range_montgomery(range a, int64_t q, int bits) {
    const range sum = range_add(FROM_TO(a.low, a.high), AT_MOST(q << (bits - 1)));
    range_within(sum, BELOW((int64_t)((1ULL << (2 * bits - 1)) - 1)));
    return FROM_TO(-(-sum.low >> bits), sum.high >> bits);
}

range range_barrett(range a, int64_t q, int64_t reciprocal, int shift) {
    const int64_t error = llabs(reciprocal * q - (1LL << shift));
    const int64_t most = ((q << (shift - 1)) + magnitude_of(a) * error) >> shift;
    return AT_MOST(most);
}

// ---- Order

range range_min(range a, range b) {
    return FROM_TO(MIN(a.low, b.low), MIN(a.high, b.high));
}

range range_max(range a, range b) {
    return FROM_TO(MAX(a.low, b.low), MAX(a.high, b.high));
}

range range_abs(range a) {
    return FROM_TO(MAX(0, MAX(a.low, -a.high)), magnitude_of(a));
}

// If the two are a fixed gap apart, it is the lesser, unless only that one is negative.
range range_min_unsigned(range a, range b, int bits) {
    const range gap = range_sub(b, a);
    if (!is_exact(gap))
        return range_as_signed(range_min(range_as_unsigned(a, bits), range_as_unsigned(b, bits)),
                               bits);
    if (gap.low < 0)
        return range_min_unsigned(b, a, bits);
    const range neither = range_intersection(a, FROM_TO(0, INT32_MAX));
    const range one = range_intersection(b, FROM_TO(0, gap.low - 1));
    const range both = range_intersection(a, FROM_TO(INT32_MIN, -gap.low - 1));
    return range_union(range_union(neither, one), both);
}

// ---- Bits

// All that has no more significant bits than a or b, and no sign unless one of them has.
static range same_bits(range a, range b) {
    int64_t ones = 0;
    while (ones < MAX(a.high, b.high) || ones < MAX(~a.low, ~b.low))
        ones = 2 * ones + 1;
    return FROM_TO(a.low < 0 || b.low < 0 ? ~ones : 0, ones);
}

range range_and(range a, range b) {
    if (a.low >= 0 || b.low >= 0)
        return FROM_TO(0, MIN(a.low >= 0 ? a.high : INT32_MAX, b.low >= 0 ? b.high : INT32_MAX));
    return FROM_TO(same_bits(a, b).low, MAX(a.high, b.high));
}

range range_or(range a, range b) {
    return FROM_TO(MIN(a.low, b.low), same_bits(a, b).high);
}

range range_xor(range a, range b) {
    return is_within(b, MASK) ? range_union(a, FROM_TO(~a.high, ~a.low)) : same_bits(a, b);
}
