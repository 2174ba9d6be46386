// SHAKE, over the backend's Keccak permutation.
#ifndef NCCSIGN_SPONGE_H
#define NCCSIGN_SPONGE_H

#include "keccak/keccak.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define NO_BYTES ((const uint8_t *)"") // An empty head or tail; memcpy forbids NULL.

// Adds one block of input to the state, with the padding if it is short: so the last one must be.
void shake_add_block(keccak_state *state, size_t rate, const uint8_t *block, size_t size);

// Absorbs head || tail, with head shorter than a block. From then on, each permutation leaves the
// next block of output at the start of the state.
void shake_start(keccak_state *state, size_t rate, const uint8_t *head, size_t head_size,
                 const uint8_t *tail, size_t tail_size);

// Squeezes `size` bytes from each of `count` started states, into outputs that lie end to end.
void shake_squeeze(uint8_t *out, size_t size, size_t rate, keccak_state *states, unsigned count);

// The specification's H(head || tail, size). Its state stays on the stack, for wipe_stack.
void shake256(uint8_t *out, size_t size, const uint8_t *head, size_t head_size, const uint8_t *tail,
              size_t tail_size);

#endif
