// What becomes of the inverse NTT's coefficients.
#ifndef NCCSIGN_REF_NTRUPLUS_COEFFICIENTS_H
#define NCCSIGN_REF_NTRUPLUS_COEFFICIENTS_H

#include "common/constant_time.h"
#include "ref/ntruplus/modular.h"

// The integer nearest to a / 3, for |a| <= q / 2.
INLINE int16_t third(int16_t a) {
    return (int16_t)((a * THIRD + (1 << 15)) >> 16);
}

INLINE int16_t centred_mod3(int16_t a) {
    return (int16_t)(a - 3 * third(a));
}

NOINLINE void reduce_mod3(struct trits *restrict out, const struct poly *restrict a) {
    for (size_t byte = 0; byte < N / 8; byte++) {
        // Of -1, 0 and 1, bit 0 marks those that are not 0, and bit 8 the negative one.
        uint16_t marks = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            marks |= (uint16_t)((centred_mod3(centred(a->values[8 * byte + bit])) & 0x101) << bit);
        out->plus[byte] = (uint8_t)(marks ^ marks >> 8);
        out->minus[byte] = (uint8_t)(marks >> 8);
    }
}

NOINLINE uint32_t is_not_tripled(const struct poly *a) {
    uint32_t misfits = 0;
    for (size_t i = 0; i < N; i++) {
        const int16_t value = centred(a->values[i]);
        misfits |= (uint32_t)(value ^ 3 * centred_mod3(third(value)));
    }
    return is_nonzero(misfits);
}

#endif
