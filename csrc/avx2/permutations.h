// Keccak-f[1600] in x86-64's vectors. A state may be given more than once.
#ifndef NCCSIGN_AVX2_PERMUTATIONS_H
#define NCCSIGN_AVX2_PERMUTATIONS_H

#include "hash/keccak.h"

#define keccak_permute_x4 PREFIXED(keccak_permute_x4)
void keccak_permute_x4(keccak_state *s0, keccak_state *s1, keccak_state *s2, keccak_state *s3);

// ---- Only for a CPU with CPU_AVX512

#define keccak_permute_x1_avx512 PREFIXED(keccak_permute_x1_avx512)
void keccak_permute_x1_avx512(keccak_state *state);

#define keccak_permute_x2_avx512 PREFIXED(keccak_permute_x2_avx512)
void keccak_permute_x2_avx512(keccak_state *s0, keccak_state *s1);

#define keccak_permute_x4_avx512 PREFIXED(keccak_permute_x4_avx512)
void keccak_permute_x4_avx512(keccak_state *s0, keccak_state *s1, keccak_state *s2,
                              keccak_state *s3);

#define keccak_permute_x8_avx512 PREFIXED(keccak_permute_x8_avx512)
void keccak_permute_x8_avx512(keccak_state *const states[restrict 8]);

#endif
