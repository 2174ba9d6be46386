// The kernels of schemes/ntruplus/small/kernels.h, over those of `ref`. They spare no stack.
#ifndef NCCSIGN_M4_PORTABLE_NTRUPLUS_KERNELS_H
#define NCCSIGN_M4_PORTABLE_NTRUPLUS_KERNELS_H

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include "ref/ntruplus/coefficients.h"
#include "ref/ntruplus/inversion.h"
#include "ref/ntruplus/ntt.h"
#include "ref/ntruplus/packing.h"
#pragma GCC diagnostic pop
#include "schemes/ntruplus/small/kernels.h"

void pack_values(uint8_t out[PACKED_BYTES], const struct poly *a) {
    struct poly copy = *a;
    pack(out, &copy);
}

void unpack_in_place(struct poly *a) {
    uint8_t copy[PACKED_BYTES];
    memcpy(copy, a, sizeof copy);
    unpack(a, copy);
}

void ntt_of_trits(struct poly *out, const struct trits *a, int scale, int constant) {
    ntt_scaled(out->values, a, (int16_t)scale);
    add_constant(out, (int16_t)constant);
}

void intt_lifted(struct poly *a) {
    intt(a);
    for (size_t i = 0; i < N; i++)
        a->values[i] = (int16_t)(centred(a->values[i]) + LIFT);
}

void lifted_mod3(struct trits *out, const struct poly *a) {
    struct poly lowered;
    for (size_t i = 0; i < N; i++)
        lowered.values[i] = (int16_t)(a->values[i] - LIFT);
    reduce_mod3(out, &lowered);
}

uint32_t distance_from_trits(const struct poly *a, const struct trits *b) {
    uint32_t differences = 0;
    for (size_t i = 0; i < N; i++)
        differences |= (uint32_t)(a->values[i] - LIFT - trit(b, i / 8, i % 8));
    return differences;
}

// a = a o b. |a| < FIELD_BOUND, then < q.
static void multiply_by_packed(struct poly *a, const uint8_t b[PACKED_BYTES]) {
    struct poly values;
    struct multiplier terms;
    unpack(&values, b);
    prepare(&terms, &values);
    multiply(a, a, &terms);
}

void multiply_packed(struct poly *out, const uint8_t a[PACKED_BYTES],
                     const uint8_t b[PACKED_BYTES]) {
    unpack(out, a);
    multiply_by_packed(out, b);
}

void multiply_add_packed(uint8_t a[PACKED_BYTES], const uint8_t b[PACKED_BYTES],
                         const struct poly *c) {
    struct poly sum;
    multiply_packed(&sum, a, b);
    for (size_t i = 0; i < N; i++)
        sum.values[i] = (int16_t)(sum.values[i] + c->values[i]);
    pack(a, &sum);
}

void subtract_multiply_packed(struct poly *c, const uint8_t a[PACKED_BYTES],
                              const uint8_t b[PACKED_BYTES]) {
    struct poly difference;
    unpack(&difference, a);
    for (size_t i = 0; i < N; i++)
        difference.values[i] = reduce((int16_t)(difference.values[i] - c->values[i]));
    multiply_by_packed(&difference, b);
    pack((uint8_t *)c, &difference);
}

// The norm of a slot, with no
INLINE int16_t plain_norm(const struct poly *a, size_t slot) {
    int16_t cofactors[COFACTORS];
    int16_t norm = slot_norm(cofactors, a->values + D * slot, slot_roots[slot]);
    for (size_t factors = D - 1; factors; factors--)
        norm = montgomery_mul(norm, MONTGOMERY_SQUARE);
    return norm;
}

// The notes are the product of the norms times the inverse of a, so dividing must undo that.
int32_t note_norms(uint8_t notes[PACKED_BYTES], const struct poly *a) {
    struct divisor divisor = {.poly = *a};
    int16_t product = 1;
    for (size_t slot = 0; slot < SLOTS; slot++)
        product = montgomery_mul(montgomery_mul(product, plain_norm(a, slot)), MONTGOMERY_SQUARE);
    find_norms(&divisor);
    invert(&divisor);
    const int16_t scale = montgomery_mul(product, MONTGOMERY_SQUARE);
    for (size_t i = 0; i < N; i++)
        divisor.poly.values[i] = montgomery_mul(divisor.poly.values[i], scale);
    pack(notes, &divisor.poly);
    return product;
}

void divide_packed(uint8_t notes[PACKED_BYTES], const uint8_t a[PACKED_BYTES],
                   const uint8_t b[PACKED_BYTES], int32_t inverse) {
    (void)b;
    struct poly quotient;
    multiply_packed(&quotient, a, notes);
    const int16_t scale = montgomery_mul((int16_t)inverse, MONTGOMERY_SQUARE);
    for (size_t i = 0; i < N; i++)
        quotient.values[i] = montgomery_mul(quotient.values[i], scale);
    pack(notes, &quotient);
}

#endif
