// A value modulo q as a fraction of a turn, whose top bits are its w1.
#ifndef NCCSIGN_SIGN_SMALL_TURNS_H
#define NCCSIGN_SIGN_SMALL_TURNS_H

#include "schemes/sign/params.h"

// 2^32 u / q for the u of params.h, plus 2 to 5, for any r. The last u with a given quotient
// (u - 1) / gamma2 is at least 7 short of the next multiple of 2^32 / 2m, and the first u with the
// next quotient is not short of it. So that quotient is the top W1_BITS + 1 bits.
INLINE uint32_t turn_of(int32_t r) {
    const uint64_t reciprocal = UINT64_MAX / Q;
    const uint32_t raise = (uint32_t)(GAMMA2 * reciprocal >> 32) + 4;
    const int32_t low = (int32_t)(uint32_t)reciprocal;
    const uint32_t high = (uint32_t)(reciprocal >> 32) + (low < 0);
    return (uint32_t)r * high + (uint32_t)((int64_t)r * low >> 32) + raise;
}

#endif
