// The passes of the vector product: one split's maps over memory, and the transpositions.
#ifndef NCCSIGN_VECTOR_NTRU_PASSES_H
#define NCCSIGN_VECTOR_NTRU_PASSES_H

#include "schemes/ntru/tables/plans.h"
#include "vector/ntru/leaf.h"

// ---- One split

enum map {
    EVALUATE,
    EVALUATE_IN_PLACE,
    COMBINE,
    PREPARE,
    // The first and the second block of each output, which goes to the split's `starts`.
    PREPARE_FIRST,
    PREPARE_SECOND
};

#define APPLY_SPLIT(name)                                                                          \
    if (split == &name && map == COMBINE)                                                          \
        name##_combine(out, in);                                                                   \
    else if (split == &name && map >= PREPARE)                                                     \
        name##_prepare(out, in);                                                                   \
    else if (split == &name)                                                                       \
        name##_evaluate(out, in);

INLINE void apply(const struct split *split, enum map map, vec16 out[], const vec16 in[]) {
    EACH_SPLIT(APPLY_SPLIT);
}

// Loops over a split's values always run to MAX_PRODUCTS. With a bound that comes from the split,
// clang unrolls them too late to keep the values in registers.
INLINE void load_spread(vec16 x[MAX_PRODUCTS], const uint16_t *from, size_t stride, size_t count) {
    UNROLLED_FOR (size_t j = 0; j < MAX_PRODUCTS; j++)
        x[j] = j < count ? vec16_load(from + j * stride) : vec16_splat(0);
}

// Applies a map to runs of `length` coefficients that lie a stride apart, and divides by 2^loss.
INLINE void sweep(const struct split *split, enum map map, uint16_t *to, size_t to_stride,
                  const uint16_t *from, size_t from_stride, size_t length, unsigned loss) {
    const size_t inputs = map == COMBINE   ? split->products
                          : map >= PREPARE ? 2 * split->blocks - 1
                                           : split->blocks;
    const size_t outputs = map == COMBINE ? split->blocks : split->products;
    const unsigned there_already = map == EVALUATE_IN_PLACE ? split->kept
                                   : map == PREPARE_FIRST   ? split->overlapping
                                                            : 0;
    // Two neighbours go to memory more cheaply together, if the registers can hold both.
    const bool twice = split->blocks <= 3 && length % (2 * LANES16) == 0;
    const size_t step = twice ? 2 * LANES16 : LANES16;
    ROLLED_FOR (const uint16_t *end = from + length; from != end; from += step, to += step) {
        OPAQUE(from); // Or gcc carries overlapping inputs round the loop, at more than a load each.
        vec16 in[MAX_PRODUCTS], out[2][MAX_PRODUCTS] = {0};
        UNROLLED_FOR (size_t i = 0; i < 2; i++) {
            load_spread(in, from + i * LANES16, from_stride, twice || !i ? inputs : 0);
            apply(split, map, out[i], in);
        }
        UNROLLED_FOR (size_t j = 0; j < MAX_PRODUCTS; j++) {
            if (j >= outputs || there_already >> j & 1)
                continue;
            uint16_t *place = to + (map > PREPARE ? split->starts[j] : j) * to_stride;
            vec16_store(place, vec16_shift_right_unsigned(out[0][j], (int)loss));
            if (twice)
                vec16_store(place + LANES16, vec16_shift_right_unsigned(out[1][j], (int)loss));
        }
    }
}

// ---- Between rows and lanes

// Eight columns of LANES16 rows, which are `length` long.
INLINE void load_columns(vec16 x[8], const uint16_t *rows, size_t length) {
    UNROLLED_FOR (size_t i = 0; i < 8; i++)
        x[i] = load_parts(rows + i * length, 8 * length * sizeof *rows);
    transpose_parts(x);
}

INLINE void store_columns(uint16_t *rows, size_t length, vec16 x[8]) {
    transpose_parts(x);
    UNROLLED_FOR (size_t i = 0; i < 8; i++)
        store_parts(rows + i * length, 8 * length * sizeof *rows, x[i]);
}

INLINE void to_lanes(uint16_t *lanes, const uint16_t *rows, size_t length) {
    ROLLED_FOR (size_t column = 0; column < length; column += 8) {
        vec16 x[8];
        load_columns(x, rows + column, length);
        UNROLLED_FOR (size_t i = 0; i < 8; i++)
            vec16_store(lanes + (column + i) * LANES16, x[i]);
    }
}

// From a group of rows to the factors of its leaves.
INLINE void evaluate_rows(const struct split *split, uint16_t *lanes, const uint16_t *rows) {
    ROLLED_FOR (const uint16_t *end = rows + LEAF; rows != end; rows += 8, lanes += 8 * LANES16) {
        OPAQUE(rows);
        vec16 x[INNER_BLOCKS][8];
        UNROLLED_FOR (size_t j = 0; j < INNER_BLOCKS; j++) {
            load_columns(x[j], rows + j * LEAF, INNER_BLOCKS * LEAF);
            KEEP_ORDER();
        }
        UNROLLED_FOR (size_t pair = 0; pair < 8; pair += 2) {
            vec16 in[MAX_PRODUCTS] = {0}, out[2][MAX_PRODUCTS] = {0};
            UNROLLED_FOR (size_t i = 0; i < 2; i++) {
                UNROLLED_FOR (size_t j = 0; j < INNER_BLOCKS; j++)
                    in[j] = x[j][pair + i];
                apply(split, EVALUATE, out[i], in);
            }
            UNROLLED_FOR (size_t p = 0; p < MAX_PRODUCTS; p++) {
                if (p >= split->products)
                    continue;
                vec16_store(lanes + p * LEAF_SIZE + pair * LANES16, out[0][p]);
                vec16_store(lanes + p * LEAF_SIZE + (pair + 1) * LANES16, out[1][p]);
            }
            KEEP_ORDER();
        }
    }
}

// From the products of the leaves back to a group of rows.
INLINE void combine_rows(const struct split *split, uint16_t *rows, const uint16_t *lanes) {
    ROLLED_FOR (const uint16_t *end = rows + LEAF; rows != end; rows += 8, lanes += 8 * LANES16) {
        OPAQUE(rows);
        vec16 y[INNER_BLOCKS][8];
        UNROLLED_FOR (size_t i = 0; i < 8; i++) {
            vec16 in[MAX_PRODUCTS], out[MAX_PRODUCTS];
            load_spread(in, lanes + i * LANES16, LEAF_SIZE, split->products);
            apply(split, COMBINE, out, in);
            UNROLLED_FOR (size_t j = 0; j < INNER_BLOCKS; j++)
                y[j][i] = settled(out[j]);
            KEEP_ORDER();
        }
        UNROLLED_FOR (size_t j = 0; j < INNER_BLOCKS; j++) {
            store_columns(rows + j * LEAF, INNER_BLOCKS * LEAF, y[j]);
            KEEP_ORDER();
        }
    }
}

#endif
