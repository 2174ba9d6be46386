// Four states in AVX2, which takes up to three instructions to rotate.
#include "avx2/keccak_x4.h"
#include "avx2/permutations.h"

INLINE word rotate(word a, int n) {
    const word left8 = _mm256_setr_epi64x(0x0605040302010007, 0x0e0d0c0b0a09080f,
                                          0x0605040302010007, 0x0e0d0c0b0a09080f);
    const word right8 = _mm256_setr_epi64x(0x0007060504030201, 0x080f0e0d0c0b0a09,
                                           0x0007060504030201, 0x080f0e0d0c0b0a09);
    if (n == 0)
        return a;
    if (n == 8 || n == 56)
        return _mm256_shuffle_epi8(a, n == 8 ? left8 : right8);
    const word raised = n == 1 ? _mm256_add_epi64(a, a) : _mm256_slli_epi64(a, n);
    return _mm256_or_si256(raised, _mm256_srli_epi64(a, 64 - n));
}

INLINE word xor3(word a, word b, word c) {
    return _mm256_xor_si256(_mm256_xor_si256(a, b), c);
}

INLINE word xor_rotated1(word a, word b) {
    return _mm256_xor_si256(a, rotate(b, 1));
}

#define XOR_ROTATE(a, b, n) rotate(_mm256_xor_si256(a, b), n)

INLINE word xor_and_not(word a, word b, word c) {
    return _mm256_xor_si256(a, _mm256_andnot_si256(c, b));
}

INLINE word xor_constant(word a, uint64_t k) {
    return _mm256_xor_si256(a, _mm256_set1_epi64x((long long)k));
}

#include "hash/round.inc"

#include "avx2/keccak_lanes.inc"

void keccak_permute_x4(keccak_state *s0, keccak_state *s1, keccak_state *s2, keccak_state *s3) {
    permute_lanes((keccak_state *[]){s0, s1, s2, s3});
}
