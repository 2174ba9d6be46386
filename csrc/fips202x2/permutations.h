// Keccak-f[1600] in AArch64 assembly, which tools/keccak generates.
// Wherever two states share the vector registers, they may be the same state.
#ifndef NCCSIGN_PERMUTATIONS_H
#define NCCSIGN_PERMUTATIONS_H

#include "fips202x2/frame_pointer.h"
#include "hash/keccak.h"

#ifndef NCCSIGN_KEEP_FRAME_POINTER

// In general-purpose registers. The first rotates most words by instructions of their own; the
// second leaves every rotation to the instructions that read the word.
#define keccak_permute_explicit PREFIXED(keccak_permute_explicit)
void keccak_permute_explicit(keccak_state *state);
#define keccak_permute_deferred PREFIXED(keccak_permute_deferred)
void keccak_permute_deferred(keccak_state *state);

// keccak_permute_deferred, beside rounds 0 to 11 (half 0) or 12 to 23 (half 1) of the riders.
#define keccak_permute_hybrid PREFIXED(keccak_permute_hybrid)
void keccak_permute_hybrid(keccak_state *state, keccak_state *const riders[2], unsigned half);

#endif

// One state in each half of the NEON registers.
#define keccak_permute_x2 PREFIXED(keccak_permute_x2)
void keccak_permute_x2(keccak_state *first, keccak_state *second);

// Only for a CPU with CPU_SHA3.
#define keccak_permute_sha3 PREFIXED(keccak_permute_sha3)
void keccak_permute_sha3(keccak_state *state);
#define keccak_permute_x2_sha3 PREFIXED(keccak_permute_x2_sha3)
void keccak_permute_x2_sha3(keccak_state *first, keccak_state *second);

#endif
