// PackSmall, and the levels of Encode and Decode.
#ifndef NCCSIGN_VECTOR_SNTRUP_PACKING_H
#define NCCSIGN_VECTOR_SNTRUP_PACKING_H

#include "schemes/sntrup/kernels.h"
#include "schemes/sntrup/pairs.h"
#include "vector/sntrup/ops.h"

// Two coefficients to a lane, each plus 1.
INLINE vec16 load_nibbles(const int16_t *from) {
    const vec16 one = vec16_splat(1);
    vec16 low, high;
    join_digits(&low, &high, vec16_add(vec16_load(from), one),
                vec16_add(vec16_load(from + LANES16), one), 4);
    return low;
}

NOINLINE void pack_small(uint8_t *out, const poly *a) {
    uint8_t bytes[PADDED / 4];
    ROLLED_FOR (size_t i = 0; i < PADDED / 4; i += LANES16) {
        const int16_t *from = a->c + 4 * i;
        vec16 low, high;
        join_digits(&low, &high, load_nibbles(from), load_nibbles(from + 2 * LANES16), 16);
        store_bytes(bytes + i, low);
    }
    memcpy(out, bytes, SMALL_BYTES);
    out[SMALL_BYTES - 1] &= 3;
}

// Each lane becomes two, of `bits` each.
INLINE void halve_lanes(vec16 out[2], vec16 a, int bits) {
    out[0] = vec16_and(a, vec16_splat((int16_t)((1 << bits) - 1)));
    out[1] = vec16_shift_right(a, bits);
    interleave(&out[0], &out[1]);
}

NOINLINE void unpack_small(poly *out, const uint8_t *bytes) {
    uint8_t padded[PADDED / 4] = {0};
    memcpy(padded, bytes, SMALL_BYTES);
    ROLLED_FOR (size_t i = 0; i < PADDED / 4; i += LANES16) {
        vec16 nibbles[2], fields[4];
        halve_lanes(nibbles, load_bytes(padded + i), 4);
        halve_lanes(fields, nibbles[0], 2);
        halve_lanes(fields + 2, nibbles[1], 2);
        UNROLLED_FOR (size_t k = 0; k < 4; k++)
            vec16_store(out->c + 4 * i + LANES16 * k, vec16_sub(fields[k], vec16_splat(1)));
    }
    clear_padding(out);
}

INLINE void join_vectors(int16_t *upper, uint8_t *bytes, const int16_t *values, size_t pairs,
                         int16_t radix, unsigned shed) {
    ROLLED_FOR (size_t next = 0; next < pairs; next += LANES16) {
        const size_t i = vector_start(next, pairs);
        vec16 low, high;
        join_digits(&low, &high, vec16_load(values + 2 * i), vec16_load(values + 2 * i + LANES16),
                    radix);
        if (shed == 2) {
            vec16_store(bytes + 2 * i, low);
            low = high;
        } else if (shed == 1) {
            store_bytes(bytes + i, low);
            low = vec16_or(vec16_shift_right_unsigned(low, 8), vec16_shift_left(high, 8));
        }
        vec16_store(upper + i, low);
    }
}

INLINE void split_vectors(int16_t *values, const uint8_t *bytes, const int16_t *upper, size_t pairs,
                          struct divisor divisor, unsigned shed) {
    const vec16 radix = vec16_splat(divisor.radix);
    ROLLED_FOR (size_t next = 0; next < pairs; next += LANES16) {
        const size_t i = vector_start(next, pairs);
        vec16 low = vec16_load(upper + i), high = vec16_splat(0);
        if (shed == 2) {
            high = low;
            low = vec16_load(bytes + 2 * i);
        } else if (shed == 1) {
            high = vec16_shift_right_unsigned(low, 8);
            low = vec16_or(vec16_shift_left(low, 8), load_bytes(bytes + i));
        }
        const vec16 quotient = divide(low, high, divisor);
        vec16 first = vec16_wrapped(vec16_mul_sub(low, quotient, radix));
        vec16 second = vec16_min_unsigned(quotient, vec16_sub(quotient, radix));
        interleave(&first, &second);
        vec16_store(values + 2 * i, first);
        vec16_store(values + 2 * i + LANES16, second);
    }
}

INLINE void join_pairs(int16_t *upper, uint8_t *bytes, const int16_t *values, size_t pairs,
                       const struct level *level) {
    if (pairs < LANES16)
        join_each_pair(upper, bytes, values, pairs, level);
    else
        join_vectors(upper, bytes, values, pairs, level->divisor.radix, level->shed);
}

INLINE void split_pairs(int16_t *values, const uint8_t *bytes, const int16_t *upper, size_t pairs,
                        const struct level *level) {
    if (pairs < LANES16)
        split_each_pair(values, bytes, upper, pairs, level);
    else
        split_vectors(values, bytes, upper, pairs, level->divisor, level->shed);
}

#endif
