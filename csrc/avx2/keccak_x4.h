// Keccak-f[1600] on four states at once. A state may be given more than once.
#ifndef NCCSIGN_AVX2_KECCAK_X4_H
#define NCCSIGN_AVX2_KECCAK_X4_H

#include "hash/keccak.h"

#define keccak_permute_x4 PREFIXED(keccak_permute_x4)
void keccak_permute_x4(keccak_state *s0, keccak_state *s1, keccak_state *s2, keccak_state *s3);

// Only for a CPU with CPU_FOR_AVX512_PATH.
#define keccak_permute_x4_avx512 PREFIXED(keccak_permute_x4_avx512)
void keccak_permute_x4_avx512(keccak_state *s0, keccak_state *s1, keccak_state *s2,
                              keccak_state *s3);

// The checks also build that function from stand-ins for its two instructions, for any AVX2 CPU.
#ifdef NCCSIGN_AVX512_STAND_INS
#define CPU_FOR_AVX512_PATH CPU_AVX2_AND_BMI
#else
#define CPU_FOR_AVX512_PATH CPU_AVX512
#endif

#endif
