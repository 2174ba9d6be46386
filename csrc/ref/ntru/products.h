// The portable product: each coefficient is one dot product, in a form that compilers vectorise.
#ifndef NCCSIGN_REF_NTRU_PRODUCTS_H
#define NCCSIGN_REF_NTRU_PRODUCTS_H

#include "schemes/ntru/scalars.h"

#define PRODUCT_STACK (sizeof(poly) + 1024)
#define PREPARE_STACK 1024

struct multiplier {
    uint16_t c[N + POLY_ROOM]; // c[k] is coefficient -k modulo N.
};

KERNEL void prepare(struct multiplier *restrict out, const poly *restrict a) {
    out->c[0] = a->c[0];
    for (size_t k = 1; k < N; k++)
        out->c[k] = a->c[N - k];
    for (size_t k = N; k < N + POLY_ROOM; k++)
        out->c[k] = out->c[k - N];
}

KERNEL void multiply(poly *out, const struct multiplier *a, const poly *b) {
    poly product;
    for (size_t i = 0; i < N; i++) {
        const uint16_t *row = a->c + N - i;
        uint16_t sum = 0;
        for (size_t j = 0; j < POLY_ROOM; j++)
            sum = (uint16_t)(sum + (uint32_t)row[j] * b->c[j]);
        product.c[i] = sum;
    }
    CLEAR_FROM(&product, N);
    *out = product;
}

#endif
