// Ranges of integers, and arithmetic on them that never wraps.
#ifndef PROVE_RANGE_H
#define PROVE_RANGE_H

#include "report.h"

#include <stdint.h>

#define FRACTION_BITS 48
typedef __int128 fraction;

// The ends alone cannot show that a reduction cancels. So a range may also say that its value lies
// within [below, above] of slope x, where x is the earlier value numbered `origin`.
typedef struct {
    int64_t low, high;
    struct line {
        fraction slope, below, above;
        int32_t x_low, x_high;
        uint32_t origin; // 0 for none
    } line;
} range;

#define FROM_TO(from, to) ((range){.low = (from), .high = (to)})
#define EXACTLY(value) FROM_TO(value, value)
#define AT_MOST(magnitude) FROM_TO(-(int64_t)(magnitude), magnitude)
#define BELOW(magnitude) AT_MOST((magnitude) - 1)
#define ANY AT_MOST(INT64_MAX)
#define ANY_SIGNED(bits) FROM_TO(-(1LL << ((bits) - 1)), (1LL << ((bits) - 1)) - 1)
#define ANY_UNSIGNED(bits) FROM_TO(0, (1LL << (bits)) - 1)
#define MASK FROM_TO(-1, 0)

static inline bool is_exact(range a) {
    return a.low == a.high;
}

static inline bool is_within(range a, range b) {
    return b.low <= a.low && a.high <= b.high;
}

int64_t magnitude_of(range a);
range range_within(range a, range limits); // a, which is refused if it is not
range range_union(range a, range b);
range range_intersection(range a, range b); // If it is empty, then low > high.

// As a lane of this width is read, once it has wrapped.
range range_as_signed(range a, int bits);
range range_as_unsigned(range a, int bits);

range range_add(range a, range b);
range range_sub(range a, range b);
range range_mul(range a, range b);
range range_floor(range a, int shift); // a / 2^shift, rounded down
range range_round(range a, int shift); // with halves up
range range_or_one_more(range a);

range range_min(range a, range b);
range range_max(range a, range b);
range range_abs(range a);
range range_min_unsigned(range a, range b, int bits);

range range_and(range a, range b);
range range_or(range a, range b);
range range_xor(range a, range b);

// (a - m q) / 2^bits, for an m that fits as many bits.
range range_montgomery(range a, int64_t q, int bits);

// a - q round(a reciprocal / 2^shift), where the product may be too large for a line.
range range_barrett(range a, int64_t q, int64_t reciprocal, int shift);

#endif
