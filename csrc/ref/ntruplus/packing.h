// Twelve bits to a value. The slots are in the specification's order.
#ifndef NCCSIGN_REF_NTRUPLUS_PACKING_H
#define NCCSIGN_REF_NTRUPLUS_PACKING_H

#include "ref/ntruplus/modular.h"

NOINLINE void pack(uint8_t out[restrict PACKED_BYTES], const struct poly *restrict a) {
    for (size_t i = 0; i < N / 2; i++) {
        const uint16_t first = canonical(a->values[2 * i]),
                       second = canonical(a->values[2 * i + 1]);
        out[3 * i] = (uint8_t)first;
        out[3 * i + 1] = (uint8_t)(first >> 8 | second << 4);
        out[3 * i + 2] = (uint8_t)(second >> 4);
    }
}

NOINLINE uint32_t unpack(struct poly *restrict out, const uint8_t in[restrict PACKED_BYTES]) {
    for (size_t i = 0; i < N / 2; i++) {
        const uint8_t shared = in[3 * i + 1];
        out->values[2 * i] = (int16_t)(in[3 * i] | (shared & 15) << 8);
        out->values[2 * i + 1] = (int16_t)(shared >> 4 | in[3 * i + 2] << 4);
    }
    uint16_t signs = 0;
    for (size_t i = 0; i < N; i++)
        signs |= (uint16_t)(Q - 1 - out->values[i]);
    return signs >> 15;
}

#endif
