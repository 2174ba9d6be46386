// Twelve bits to a value, two groups at a time.
//
// A lane of the two groups holds two neighbouring slots, which pack into one row of 3 D bytes. So
// the values are packed within their lanes, and one transposition gives each row its own part.
#ifndef NCCSIGN_VECTOR_NTRUPLUS_PACKING_H
#define NCCSIGN_VECTOR_NTRUPLUS_PACKING_H

#include "vector/ntruplus/modular.h"

#define ROW_BYTES (3 * D)
#define PAIR_BYTES (LANES16 * ROW_BYTES)

// Which lane holds a row. tools/tables/ntruplus/ checks that the NTT leaves this order.
#define LANE_OF_ROW(row) ((row) % 4 * (LANES16 / 4) + (row) / 4)

// In [0, q). Read as unsigned, a negative value is the larger.
INLINE vec16 canonical(vec16 a) {
    a = reduced(a);
    return vec16_min_unsigned(a, vec16_add(a, factor(Q)));
}

INLINE void four_to_three(vec16 words[3], const vec16 x[4]) {
    words[0] = vec16_join(x[0], x[1], 12);
    words[1] = vec16_join(vec16_shift_right_unsigned(x[1], 4), x[2], 8);
    words[2] = vec16_join(vec16_shift_right_unsigned(x[2], 8), x[3], 4);
}

INLINE void three_to_four(vec16 x[4], const vec16 words[3]) {
    const vec16 field = vec16_splat(FIELD_BOUND - 1);
    x[0] = vec16_and(words[0], field);
    x[1] = vec16_and(vec16_join(vec16_shift_right_unsigned(words[0], 12), words[1], 4), field);
    x[2] = vec16_and(vec16_join(vec16_shift_right_unsigned(words[1], 8), words[2], 8), field);
    x[3] = vec16_shift_right_unsigned(words[2], 4);
}

// Each store spills into the next row, which then overwrites it.
INLINE void store_rows(uint8_t *out, uint8_t *last_row, vec16 words[8]) {
    transpose_parts(words);
    UNROLLED_FOR (unsigned row = 0; row < LANES16; row++)
        store_part(row < LANES16 - 1 ? out + row * ROW_BYTES : last_row,
                   words[LANE_OF_ROW(row) % 8], LANE_OF_ROW(row) / 8);
}

// The parts of a vector are two rows apart. The last vector is loaded from further back.
INLINE void load_rows(vec16 words[8], const uint8_t *in) {
    UNROLLED_FOR (unsigned row = 0; row < LANES16; row++) {
        const unsigned lane = LANE_OF_ROW(row);
        const uint8_t *at = in + row * ROW_BYTES;
        if (lane < 7)
            words[lane] = load_parts(at, 2 * ROW_BYTES);
        else if (lane == 7)
            words[lane] = keep_last_row(load_parts(at + ROW_BYTES - 16, 2 * ROW_BYTES));
    }
    transpose_parts(words);
}

NOINLINE void pack(uint8_t out[restrict PACKED_BYTES], const struct poly *restrict a) {
    uint8_t very_last[16]; // That row has nowhere to spill.
    ROLLED_FOR (size_t pair = 0; pair < GROUPS / 2; pair++) {
        vec16 x[8], words[8];
        UNROLLED_FOR (size_t i = 0; i < 8; i++)
            x[i] = i < 2 * D ? canonical(vector_at(a->values, 2 * D * pair + i)) : x[i - 2];
        four_to_three(words, x);
        four_to_three(words + 3, x + 4);
        words[6] = words[4], words[7] = words[5]; // They only fill the square.
        uint8_t *rows = out + pair * PAIR_BYTES;
        store_rows(rows, pair < GROUPS / 2 - 1 ? rows + PAIR_BYTES - ROW_BYTES : very_last, words);
    }
    memcpy(out + PACKED_BYTES - ROW_BYTES, very_last, ROW_BYTES);
}

NOINLINE uint32_t unpack(struct poly *restrict out, const uint8_t in[restrict PACKED_BYTES]) {
    vec16 largest = vec16_splat(0);
    ROLLED_FOR (size_t pair = 0; pair < GROUPS / 2; pair++) {
        vec16 x[8], words[8];
        load_rows(words, in + pair * PAIR_BYTES);
        three_to_four(x, words);
        three_to_four(x + 4, words + 3);
        store_vectors(out->values, pair, x, 2 * D);
        UNROLLED_FOR (size_t i = 0; i < D; i++)
            largest = vec16_max_unsigned(largest, vec16_max_unsigned(x[2 * i], x[2 * i + 1]));
    }
    return any_above(largest, Q - 1);
}

#endif
