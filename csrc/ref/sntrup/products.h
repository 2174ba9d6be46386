// Products by the schoolbook method.
#ifndef NCCSIGN_REF_SNTRUP_PRODUCTS_H
#define NCCSIGN_REF_SNTRUP_PRODUCTS_H

#include "schemes/sntrup/scalars.h"

// Backwards, so that each coefficient of a product is a sum over two ascending arrays.
struct multiplier {
    int16_t backwards[P];
};

static void prepare(struct multiplier *out, const poly *a) {
    for (size_t i = 0; i < P; i++)
        out->backwards[i] = a->c[P - 1 - i];
}

INLINE int32_t dot_product(const int16_t *a, const int16_t *b, size_t count) {
    int32_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void multiply(poly *out, const struct multiplier *a, const poly *b) {
    int16_t product[P];
    int32_t previous = 0;
    for (size_t k = 0; k < P; k++) {
        const int32_t low = dot_product(a->backwards + P - 1 - k, b->c, k + 1);
        const int32_t high = dot_product(a->backwards, b->c + k + 1, P - 1 - k);
        product[k] = centred(low + high + previous); // x^p = x + 1
        previous = high;
    }
    memcpy(out->c, product, sizeof product);
    clear_padding(out);
}

#endif
