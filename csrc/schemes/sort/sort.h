// The constant-time sort by which NTRU and Streamlined NTRU Prime draw polynomials of fixed weight.
#ifndef NCCSIGN_SORT_SORT_H
#define NCCSIGN_SORT_SORT_H

#include "common/compiler.h"

#define SORT_ROOM(count) (((count) + 63) / 64 * 64)
#define CAN_SORT(count) (SORT_ROOM(count) == 512 || (SORT_ROOM(count) >= 704 && (count) <= 832))

// Sorts `count` signed words upwards, and writes the low byte of each. The caller asserts
// CAN_SORT(count). Both arrays have SORT_ROOM(count) entries; the rest of `low` becomes 0xff.
// It destroys `words`, and leaves secrets in up to 2 KiB of stack.
#define sort_low_bytes PREFIXED(sort_low_bytes)
void sort_low_bytes(uint8_t *low, int32_t *words, size_t count);

#endif
