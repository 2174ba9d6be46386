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

    decompose(image, image, RING_TRANSFORM);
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
