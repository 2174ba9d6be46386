// Rules for the operations of vector/ntru/ops.h.
#include "checks/prove/bounds/rules/arithmetic.h"

RULE range range_of_entries(ranged table, size_t part, range indices) {
    if (is_exact(indices) && indices.low == -1)
        return EXACTLY(0);
    range_within(indices, FROM_TO(0, 15));
    range entries = FROM_TO(1, 0);
    for (size_t i = 16 * part + indices.low, bits = 8; i <= 16 * part + indices.high; i++)
        entries = range_union(entries, BITS(table));
    return entries;
}

BINARY(look_up, 8, range_of_entries(a, i / 16, BITS(b)))
BINARY(shift_each_left, 32, (EITHER(a), range_within(SIGNED(b), FROM_TO(0, 31)), ANY_SIGNED(32)))
BINARY(shift_each_right, 32, (EITHER(a), range_within(SIGNED(b), FROM_TO(0, 31)), ANY_SIGNED(32)))

#define ranged_vec64_splat(a) any_bits(vec64_splat(a))
#define ranged_vec64_shift_left(a, count) any_bits(vec64_shift_left(bits_of(a), count))
#define ranged_vec64_shift_right_unsigned(a, count)                                                \
    any_bits(vec64_shift_right_unsigned(bits_of(a), count))
