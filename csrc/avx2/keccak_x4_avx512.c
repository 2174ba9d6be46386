// Four states in AVX-512VL, where a rotation or any function of three words is one instruction, and
// 32 registers hold the states. Vectors stay at 256 bits, since wider ones slow some CPUs' clocks.
#include "avx2/keccak_x4.h"

#include <immintrin.h>

#if defined(NCCSIGN_AVX512_STAND_INS)
#include NCCSIGN_AVX512_STAND_INS
#elif defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512vl"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512vl")
#endif

typedef __m256i word;

// A function of these three is its own truth table.
enum {
    A = 0xf0,
    B = 0xcc,
    C = 0xaa
};

INLINE word xor3(word a, word b, word c) {
    return _mm256_ternarylogic_epi64(a, b, c, A ^ B ^ C);
}

INLINE word xor_rotated1(word a, word b) {
    return _mm256_xor_si256(a, _mm256_rol_epi64(b, 1));
}

#define XOR_ROTATE(a, b, n)                                                                        \
    ((n) ? _mm256_rol_epi64(_mm256_xor_si256(a, b), n) : _mm256_xor_si256(a, b))

INLINE word xor_and_not(word a, word b, word c) {
    return _mm256_ternarylogic_epi64(a, b, c, A ^ (B & ~C));
}

#include "avx2/keccak_x4.inc"

void keccak_permute_x4_avx512(keccak_state *s0, keccak_state *s1, keccak_state *s2,
                              keccak_state *s3) {
    permute_four(s0, s1, s2, s3);
}

#if defined(__clang__) && !defined(NCCSIGN_AVX512_STAND_INS)
#pragma clang attribute pop
#endif
