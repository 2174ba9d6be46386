// Keccak-f[1600], as each backend provides it.
#ifndef NCCSIGN_KECCAK_H
#define NCCSIGN_KECCAK_H

#include "compiler.h"
#include "config.h"

// The 25 words are little-endian, so a block of output is a prefix of the bytes.
typedef struct {
    _Alignas(8) uint8_t bytes[200];
} keccak_state;

void keccak_permute(keccak_state *state);

// Permutes from 2 to KECCAK_MAX_GROUP states, side by side where the backend can.
void keccak_permute_group(keccak_state *states, unsigned count);

// Whether a group of two takes less time than two single permutations.
bool keccak_pairs_pay(void);

// How many attempts' masks to expand as a group, although some may go unused.
// It divides MAX_MASKS_AT_ONCE.
unsigned keccak_masks_at_once(void);

#endif
