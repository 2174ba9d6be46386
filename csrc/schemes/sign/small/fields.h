// Reading packed fields where they lie.
#ifndef NCCSIGN_SIGN_SMALL_FIELDS_H
#define NCCSIGN_SIGN_SMALL_FIELDS_H

#include "common/compiler.h"

INLINE uint32_t word_at(const uint8_t *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Eight fields of `bits` make a group. This reads nothing outside one, and gives its bits from
// field i on, of which at least `wanted` are right. All but `group` are constants.
INLINE uint32_t bits_from(const uint8_t *group, unsigned bits, unsigned i, unsigned wanted) {
    if (bits == 3)
        return (group[0] | group[1] << 8 | (uint32_t)group[2] << 16) >> 3 * i;
    const unsigned end = (i * bits + wanted + 7) / 8, start = end < 4 ? 0 : end - 4;
    return word_at(group + start) >> (i * bits - 8 * start);
}

INLINE int32_t field_at(const uint8_t *group, unsigned bits, unsigned i) {
    return (int32_t)(bits_from(group, bits, i, bits) & ((1u << bits) - 1));
}

#endif
