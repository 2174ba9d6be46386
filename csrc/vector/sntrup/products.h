// Products modulo x^p - x - 1.
//
// Coefficient k of a b is the sum over i of b[i] d[k - i], where d[j] = a[j] + a[j + p] +
// a[j + p - 1], except that this counts coefficient p - 1 of the plain product towards k = 0.
// So a b is the upper half of one product with d, and nothing is left to fold.
#ifndef NCCSIGN_VECTOR_SNTRUP_PRODUCTS_H
#define NCCSIGN_VECTOR_SNTRUP_PRODUCTS_H

#include "schemes/sntrup/scalars.h"
#include "vector/sntrup/transform.h"

#define SPAN (UNIT * COSETS)
#define RING_TRANSFORM (&transforms[4]) // The last, which has COSETS cosets.

static_assert(P <= SPAN && SPAN <= PADDED, "a polynomial is a factor");

struct multiplier {
    int16_t windows[6 * COSETS * WINDOW];
    int16_t last; // a[p - 1]
};

// As decompose with COSETS cosets, in half the multiplications, for coefficients up to 3 HALF. The
// cosets come in pairs of c and 1 / c, whose rows are multiples of each other backwards. The
// results are twice as large, so they suit only prepare_image.
NOINLINE void decompose_folded(int16_t *image) {
    enum {
        PAIRS = COSETS / 2
    };
    ROLLED_FOR (size_t at = 0; at < COSET; at += LANES16) {
        vec16 sums[MAX_COSETS / 2], differences[MAX_COSETS / 2];
        UNROLLED_FOR (size_t j = 0; j < PAIRS; j++) {
            const vec16 x = vec16_load(image + COSET * j + at);
            const vec16 mirrored = vec16_load(image + COSET * (COSETS - 1 - j) + at);
            sums[j] = vec16_add(x, mirrored);
            differences[j] = vec16_sub(x, mirrored);
        }
        arrange_terms(sums, PAIRS);
        arrange_terms(differences, PAIRS);
        const int16_t *row = folded_weights + at / BLOCK * PAIRS * COSETS;
        const int16_t *ratio = folded_ratios + at / BLOCK * PAIRS * 2;
        ROLLED_FOR (size_t i = 0; i < COSETS; i += 2, row += COSETS, ratio += 2) {
            const vec16 even = narrow(weighted_sum(sums, row, PAIRS));
            const vec16 odd = narrow(weighted_sum(differences, row + PAIRS, PAIRS));
            vec16_store(image + COSET * i + at, vec16_add(even, odd));
            vec16_store(image + COSET * (i + 1) + at, times_constant(vec16_sub(even, odd), ratio));
        }
    }
    each_coset_forward(image, image, COSETS, 6);
}

NOINLINE void prepare(struct multiplier *out, const poly *a) {
    ALIGNED int16_t image[2 * SPAN];
    int16_t *const d = image + SPAN;
    memset(image, 0, (SPAN - (P - 1)) * sizeof *image);
    for (size_t next = 0; next < P - 1; next += LANES16) {
        const size_t i = vector_start(next, P - 1);
        vec16_store(d - (P - 1) + i, vec16_add(vec16_load(a->c + i), vec16_load(a->c + i + 1)));
    }
    memcpy(d, a->c, SPAN * sizeof *d);
    d[0] += a->c[P - 1];
    if (NARROW_SCALES) // A product narrows three times.
        for (size_t i = 0; i < 2 * SPAN; i += LANES16)
            vec16_store(image + i, times_constant(vec16_load(image + i), two_to_the_48));

    decompose_folded(image);
    prepare_image(out->windows, image, COSETS);
    out->last = a->c[P - 1];
}

NOINLINE void multiply(poly *out, const struct multiplier *a, const poly *b) {
    ALIGNED int16_t image[2 * SPAN];
    const int32_t top = a->last * b->c[P - 1];
    evaluate(image, b->c, RING_TRANSFORM);
    multiply_images(image, (const int16_t *[]){image}, (const int16_t *[]){a->windows + 1}, 1,
                    COSETS);
    upper_half(out->c, image, RING_TRANSFORM);
    // Coefficient p - 1 is that of the plain product, plus its top one.
    out->c[0] = centred(out->c[0] - (out->c[P - 1] - top));
    clear_padding(out);
}

#endif
