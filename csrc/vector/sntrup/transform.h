// Products of plain polynomials modulo q, in blocks of 16 coefficients. See docs/sntrup.md.
//
// A transform of m cosets has 6 m points z, and an image is one block for each: a remainder by
// x^16 - z. A factor has 48 m coefficients. There are two ways through:
//
//   evaluate, evaluate   ->  multiply_images  ->  interpolate   all of a product of two factors
//   evaluate, decompose  ->  multiply_images  ->  upper_half    coefficients 48 m to 96 m - 1 of a
//                                                               factor times 96 m coefficients
//
// Results are multiplied by a constant that depends only on the way, the size and the backend.
#ifndef NCCSIGN_VECTOR_SNTRUP_TRANSFORM_H
#define NCCSIGN_VECTOR_SNTRUP_TRANSFORM_H

#include "vector/sntrup/ops.h"

#define UNIT (3 * BLOCK)  // A factor's coefficients, for each coset.
#define COSET (6 * BLOCK) // An image's values, for each coset.
#define MAX_COSETS 16

// Block 6 i + r of the output is the sum over j of weight (r, i, j) times block 6 j + r.
INLINE void apply_matrices(int16_t *out, const int16_t *in, const int16_t *weights, size_t rows,
                           size_t columns, bool roughly) {
    ROLLED_FOR (size_t at = 0; at < COSET; at += LANES16) {
        vec16 x[MAX_COSETS];
        UNROLLED_FOR (size_t j = 0; j < columns; j++)
            x[j] = vec16_load(in + COSET * j + at);
        arrange_terms(x, columns);
        const int16_t *row = weights + at / BLOCK * rows * columns;
        ROLLED_FOR (size_t i = 0; i < rows; i++, row += columns) {
            const sums32 sum = weighted_sum(x, row, columns);
            vec16_store(out + COSET * i + at, roughly ? narrow_roughly(sum) : narrow(sum));
        }
    }
}

// Matrices with a column for each coset. `out` may be `in`.
NOINLINE void apply_full_matrices(int16_t *out, const int16_t *in, const int16_t *weights,
                                  size_t rows, size_t cosets) {
    if (cosets == COSETS)
        apply_matrices(out, in, weights, rows, COSETS, false);
    else if (cosets == 8)
        apply_matrices(out, in, weights, rows, 8, false);
    else if (cosets == 4)
        apply_matrices(out, in, weights, rows, 4, false);
    else
        apply_matrices(out, in, weights, rows, 2, false);
}

INLINE void three_points(vec16 out[3], vec16 a, vec16 b, vec16 c) {
    const vec16 turned = times_constant(vec16_sub(b, c), cube_root);
    out[0] = vec16_add(vec16_add(b, c), a);
    out[1] = vec16_add(vec16_sub(a, c), turned);
    out[2] = vec16_sub(vec16_sub(a, b), turned);
}

// A DFT of length 6 on one vector of each block, of which only the first `blocks` are not 0.
// The points are 1, w, w^2 and their negatives, where w is the cube root of 1.
INLINE void six_points(int16_t *out, const int16_t *in, size_t blocks) {
    vec16 x[6], y[6];
    UNROLLED_FOR (size_t r = 0; r < 6; r++)
        x[r] = r < blocks ? vec16_load(in + BLOCK * r) : vec16_splat(0);
    three_points(y, vec16_add(x[0], x[3]), vec16_add(x[4], x[1]), vec16_add(x[2], x[5]));
    three_points(y + 3, vec16_sub(x[0], x[3]), vec16_sub(x[4], x[1]), vec16_sub(x[2], x[5]));
    UNROLLED_FOR (size_t k = 0; k < 6; k++)
        vec16_store(out + BLOCK * k, y[k]);
}

// Six times its inverse.
INLINE void six_points_back(vec16 x[6], const int16_t *in) {
    vec16 y[6];
    UNROLLED_FOR (size_t k = 0; k < 6; k += 3)
        three_points(y + k, vec16_load(in + BLOCK * k), vec16_load(in + BLOCK * (k + 2)),
                     vec16_load(in + BLOCK * (k + 1)));
    x[0] = vec16_add(y[0], y[3]), x[3] = vec16_sub(y[0], y[3]);
    x[4] = vec16_add(y[1], y[4]), x[1] = vec16_sub(y[1], y[4]);
    x[2] = vec16_add(y[2], y[5]), x[5] = vec16_sub(y[2], y[5]);
}

INLINE void each_coset_forward(int16_t *out, const int16_t *in, size_t cosets, size_t blocks) {
    for (size_t coset = 0; coset < COSET * cosets; coset += COSET)
        UNROLLED_FOR (size_t at = 0; at < BLOCK; at += LANES16)
            six_points(out + coset + at, in + coset + at, blocks);
}

// With one coset there are no matrices to reduce the result, or to drop its lower half.
INLINE void one_coset_back(int16_t *out, const int16_t *image, size_t first) {
    UNROLLED_FOR (size_t at = 0; at < BLOCK; at += LANES16) {
        vec16 x[6];
        six_points_back(x, image + at);
        UNROLLED_FOR (size_t r = first; r < 6; r++)
            vec16_store(out + BLOCK * (r - first) + at, centre(x[r]));
    }
}

INLINE void each_coset_back(int16_t *image, size_t cosets) {
    for (; cosets--; image += COSET)
        UNROLLED_FOR (size_t at = 0; at < BLOCK; at += LANES16) {
            vec16 x[6];
            six_points_back(x, image + at);
            UNROLLED_FOR (size_t r = 0; r < 6; r++)
                vec16_store(image + BLOCK * r + at, x[r]);
        }
}

// A factor's coefficients are at most HALF or, with one coset, as division steps leave them.
NOINLINE void evaluate(int16_t *image, const int16_t *factor, const struct transform *t) {
    if (t->cosets == 1) {
        each_coset_forward(image, factor, 1, 3);
        return;
    }
    if (t->cosets == COSETS)
        apply_matrices(image, factor, t->evaluate, COSETS, COSETS / 2, true);
    else if (t->cosets == 8)
        apply_matrices(image, factor, t->evaluate, 8, 4, true);
    else if (t->cosets == 4)
        apply_matrices(image, factor, t->evaluate, 4, 2, true);
    else
        apply_matrices(image, factor, t->evaluate, 2, 1, true);
    each_coset_forward(image, image, t->cosets, 6);
}

// Writes 96 m coefficients as a sum of sequences, in each of which a block is z times the next.
// They are at most HALF. `image` may be `in`.
NOINLINE void decompose(int16_t *image, const int16_t *in, const struct transform *t) {
    if (t->cosets > 1) {
        apply_full_matrices(image, in, t->decompose, t->cosets, t->cosets);
        in = image;
    }
    each_coset_forward(image, in, t->cosets, 6);
}

// These two spend the image, and give coefficients of at most HALF.
NOINLINE void interpolate(int16_t *out, int16_t *image, const struct transform *t) {
    if (t->cosets == 1) {
        one_coset_back(out, image, 0);
        return;
    }
    each_coset_back(image, t->cosets);
    apply_full_matrices(out, image, t->interpolate, t->cosets, t->cosets);
}

NOINLINE void upper_half(int16_t *out, int16_t *image, const struct transform *t) {
    if (t->cosets == 1) {
        one_coset_back(out, image, 3);
        return;
    }
    each_coset_back(image, t->cosets);
    apply_full_matrices(out, image, t->upper_half, t->cosets / 2, t->cosets);
}

// One of the two images of a product is first turned into a window for each block.
NOINLINE void prepare_image(int16_t *windows, const int16_t *image, size_t cosets) {
    const int16_t *points = cosets == 1 ? lone_points : paired_points;
    for (size_t i = 0; i < 6 * cosets; i++) {
        vec16 t[2 * BLOCK_VECTORS];
        UNROLLED_FOR (size_t v = 0; v < BLOCK_VECTORS; v++) {
            const vec16 b = vec16_load(image + BLOCK * i + LANES16 * v);
            t[v] = times_constant(b, points + 2 * i);
            t[BLOCK_VECTORS + v] = centre(b);
        }
        store_window(windows + WINDOW * i, t);
    }
}

// The sum of `count` products; see window_products. `out` may be one of the images.
INLINE void multiply_images(int16_t *out, const int16_t *const images[],
                            const int16_t *const windows[], size_t count, size_t cosets) {
    ROLLED_FOR (size_t i = 0; i < 6 * cosets; i++) {
        const int16_t *blocks[2], *own_windows[2];
        UNROLLED_FOR (size_t k = 0; k < count; k++) {
            blocks[k] = images[k] + BLOCK * i;
            own_windows[k] = windows[k] + WINDOW * i;
        }
        sums32 product[BLOCK_VECTORS];
        window_products(product, blocks, own_windows, count);
        UNROLLED_FOR (size_t v = 0; v < BLOCK_VECTORS; v++)
            vec16_store(out + BLOCK * i + LANES16 * v, narrow(product[v]));
    }
}

#endif
