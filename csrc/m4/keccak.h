// Keccak-f[1600] on a state of interleaved lanes. A lane's first word holds its even bits and its
// second the odd. Word i is stored rotated right by nccsign_keccak_owed[i], so zero stays zero.
#ifndef NCCSIGN_M4_KECCAK_H
#define NCCSIGN_M4_KECCAK_H

#include "common/compiler.h"

void nccsign_keccak_rounds(uint64_t lanes[25]);

// These xor bytes into, and copy them out of, `count` lanes from `first` on. The count is at least
// 1, and the bytes need no alignment.
void nccsign_keccak_add_lanes(uint64_t lanes[25], size_t first, const uint8_t *bytes, size_t count);
void nccsign_keccak_take_lanes(const uint64_t lanes[25], size_t first, uint8_t *bytes,
                               size_t count);

#endif
