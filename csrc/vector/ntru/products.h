// The vector product modulo X^N - 1, as a Toeplitz matrix times a vector, in lanes that wrap.
//
// The matrix has a[(i - j) mod N] at row i and column j, and is padded to PADDED. A plan's outer
// splits cut the product into short rows. A group of LANES16 rows is then transposed, so that each
// has a lane to itself for the inner split and the leaves, where nothing moves between lanes.
#ifndef NCCSIGN_VECTOR_NTRU_PRODUCTS_H
#define NCCSIGN_VECTOR_NTRU_PRODUCTS_H

#include "schemes/ntru/scalars.h"
#include "vector/ntru/passes.h"

#define MAX_GROUPS ((PRODUCT_ROWS + LANES16 - 1) / LANES16)

static_assert(PADDED <= POLY_ROOM, "a polynomial has room for its padding");

struct multiplier {
    uint16_t c[MAX_GROUPS * PREPARED_SPAN * LANES16];
};

INLINE size_t row_length(const struct plan *plan) {
    return plan->inner->blocks * LEAF;
}

INLINE size_t row_count(const struct plan *plan) {
    return plan->outer[0]->products * plan->outer[1]->products * plan->outer[2]->products;
}

INLINE size_t group_count(const struct plan *plan) {
    return (row_count(plan) + LANES16 - 1) / LANES16;
}

INLINE void clear_spare_rows(uint16_t *rows, const struct plan *plan, size_t length) {
    const size_t spare = group_count(plan) * LANES16 - row_count(plan);
    memset(rows + row_count(plan) * length, 0, spare * length * sizeof *rows);
}

// A matrix of size L is given by its 2 L - 1 diagonals, and takes the room of 2 L. So a split at
// most doubles the room that it is given.
struct prepare_workspace {
    ALIGNED uint16_t diagonals[2 * PADDED];
    uint16_t first[4 * PADDED], second[2 * PADDED];
    uint16_t lanes[2 * INNER_BLOCKS * LEAF_SIZE];
};

#define PREPARE_STACK (sizeof(struct prepare_workspace) + 1024)

INLINE void prepare_by(const struct plan *plan, struct multiplier *out, const poly *a) {
    struct prepare_workspace work;
    // Diagonal k is a[(k + 1 - PADDED) mod N].
    const size_t head = PADDED - 1 - N, tail = 2 * PADDED - head - 2 * N;
    memcpy(work.diagonals, a->c + N - head, head * sizeof *a->c);
    memcpy(work.diagonals + head, a->c, N * sizeof *a->c);
    memcpy(work.diagonals + head + N, a->c, N * sizeof *a->c);
    memcpy(work.diagonals + head + 2 * N, a->c, tail * sizeof *a->c);

    const struct split *s0 = plan->outer[0], *s1 = plan->outer[1], *s2 = plan->outer[2];
    const bool third = s2 != &no_split;
    const size_t size2 = row_length(plan), size1 = size2 * s2->blocks, size0 = size1 * s1->blocks;
    uint16_t *rows = out->c;
    sweep(s0, PREPARE, work.first, 2 * size0, work.diagonals, size0, 2 * size0, 0);
    ROLLED_FOR (size_t p0 = 0; p0 < s0->products; p0++) {
        sweep(s1, PREPARE, third ? work.second : rows, 2 * size1, work.first + p0 * 2 * size0,
              size1, 2 * size1, 0);
        ROLLED_FOR (size_t p1 = 0; p1 < s1->products; p1++, rows += s2->products * 2 * size2) {
            if (third)
                sweep(s2, PREPARE, rows, 2 * size2, work.second + p1 * 2 * size1, size2, 2 * size2,
                      0);
        }
    }
    clear_spare_rows(out->c, plan, 2 * size2);

    // Each group grows, so the last goes first.
    ROLLED_FOR (size_t group = group_count(plan); group--;) {
        to_lanes(work.lanes, out->c + group * LANES16 * 2 * size2, 2 * size2);
        uint16_t *to = out->c + group * PREPARED_SPAN * LANES16;
        sweep(plan->inner, PREPARE_FIRST, to, LEAF_SIZE, work.lanes, LEAF_SIZE, LEAF_SIZE, 0);
        sweep(plan->inner, PREPARE_SECOND, to + LEAF_SIZE, LEAF_SIZE, work.lanes + LEAF_SIZE,
              LEAF_SIZE, LEAF_SIZE, 0);
    }
}

// The rows are an array with an axis for each outer split. Along it, block j lies where product j
// will, so only the first split moves anything.
struct product_workspace {
    ALIGNED uint16_t rows[MAX_GROUPS * INNER_BLOCKS * LEAF_SIZE];
    uint16_t lanes[(2 * INNER_BLOCKS + 1) * LEAF_SIZE];
};

// With room for the registers that a compiler may spill.
#define PRODUCT_STACK (sizeof(struct product_workspace) + 48 * VECTOR_BYTES + 1536)

// The first outer split, from a polynomial to the rows or back.
INLINE void sweep_first(const struct plan *plan, enum map map, uint16_t *to, const uint16_t *from) {
    const struct split *s0 = plan->outer[0], *s1 = plan->outer[1], *s2 = plan->outer[2];
    const bool third = s2 != &no_split;
    const size_t length = row_length(plan), run = s2->blocks * length;
    const size_t block = s1->blocks * run, product = s1->products * s2->products * length;
    const unsigned loss = s0->loss + s1->loss + s2->loss + plan->inner->loss;
    const size_t runs = third ? s1->blocks : 1, whole = third ? run : block;
    ROLLED_FOR (size_t j = 0; j < runs; j++) {
        const size_t in_poly = j * run, in_rows = j * s2->products * length;
        if (map == EVALUATE)
            sweep(s0, map, to + in_rows, product, from + in_poly, block, whole, 0);
        else
            sweep(s0, map, to + in_poly, block, from + in_rows, product, whole, loss);
    }
}

// Outer split 1 or 2, in place.
INLINE void sweep_rows(const struct plan *plan, size_t level, enum map map, uint16_t *rows) {
    const struct split *split = plan->outer[level];
    const struct split *next = level == 1 ? plan->outer[2] : &no_split;
    const size_t stride = next->products * row_length(plan);
    const uint16_t *end = rows + row_count(plan) * row_length(plan);
    if (split == &no_split)
        return;
    ROLLED_FOR (; rows < end; rows += split->products * stride)
        sweep(split, map, rows, stride, rows, stride, next->blocks * row_length(plan), 0);
}

INLINE void multiply_by(const struct plan *plan, poly *out, const struct multiplier *a,
                        const poly *b) {
    struct product_workspace work;
    const struct split *inner = plan->inner;
    const size_t length = row_length(plan), products = inner->products;

    sweep_first(plan, EVALUATE, work.rows, b->c);
    sweep_rows(plan, 1, EVALUATE_IN_PLACE, work.rows);
    sweep_rows(plan, 2, EVALUATE_IN_PLACE, work.rows);
    clear_spare_rows(work.rows, plan, length);
    ROLLED_FOR (size_t group = 0; group < group_count(plan); group++) {
        uint16_t *rows = work.rows + group * LANES16 * length;
        evaluate_rows(inner, work.lanes + LEAF_SIZE, rows);
        const uint16_t *matrices = a->c + group * PREPARED_SPAN * LANES16;
        uint16_t *y = work.lanes; // Each leaf's product overwrites the factor of the one before.
        ROLLED_FOR (size_t p = 0; p < products; p++, y += LEAF_SIZE) {
            OPAQUE(y);
            multiply_leaf(y, matrices + inner->starts[p] * LEAF_SIZE, y + LEAF_SIZE);
        }
        combine_rows(inner, rows, work.lanes);
    }
    sweep_rows(plan, 2, COMBINE, work.rows);
    sweep_rows(plan, 1, COMBINE, work.rows);
    sweep_first(plan, COMBINE, out->c, work.rows);
    CLEAR_FROM(out, N);
}

KERNEL void prepare(struct multiplier *out, const poly *a) {
    prepare_by(&plan_mod_q, out, a);
}

KERNEL void multiply(poly *out, const struct multiplier *a, const poly *b) {
    multiply_by(&plan_mod_q, out, a, b);
}

#ifdef HAS_TERNARY_PLAN
KERNEL void prepare_ternary(struct multiplier *out, const poly *a) {
    prepare_by(&plan_ternary, out, a);
}

KERNEL void multiply_ternary(poly *out, const struct multiplier *a, const poly *b) {
    multiply_by(&plan_ternary, out, a, b);
}
#endif

#endif
