#ifndef NCCSIGN_SHA512_ARMV82_H
#define NCCSIGN_SHA512_ARMV82_H

#include "hash/sha512_blocks.h"

// sha512_blocks, only for a CPU with CPU_SHA512.
#define sha512_blocks_armv82 PREFIXED(sha512_blocks_armv82)
void sha512_blocks_armv82(uint64_t state[8], const uint8_t *in, size_t blocks);

#endif
