// SHA-512's compression function, as each backend provides it.
#ifndef NCCSIGN_SHA512_BLOCKS_H
#define NCCSIGN_SHA512_BLOCKS_H

#include "common/compiler.h"

#define SHA512_BLOCK 128

#define sha512_blocks PREFIXED(sha512_blocks)
void sha512_blocks(uint64_t state[8], const uint8_t *in, size_t blocks);

#endif
