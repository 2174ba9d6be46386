// Eight states in AVX-512.
#include "avx2/avx512.h"
#include "avx2/permutations.h"

BEGIN_AVX512

typedef __m512i word;
#define INTRINSIC(name) _mm512_##name

#define PAIR(state) ((void *)(states[state]->bytes + offset))

INLINE word load_pairs(keccak_state *const states[], unsigned offset) {
    word a = _mm512_castsi128_si512(_mm_loadu_si128(PAIR(0)));
    a = _mm512_inserti32x4(a, _mm_loadu_si128(PAIR(2)), 1);
    a = _mm512_inserti32x4(a, _mm_loadu_si128(PAIR(4)), 2);
    return _mm512_inserti32x4(a, _mm_loadu_si128(PAIR(6)), 3);
}

INLINE void store_pairs(keccak_state *const states[], unsigned offset, word a) {
    _mm_storeu_si128(PAIR(0), _mm512_castsi512_si128(a));
    _mm_storeu_si128(PAIR(2), _mm512_extracti32x4_epi32(a, 1));
    _mm_storeu_si128(PAIR(4), _mm512_extracti32x4_epi32(a, 2));
    _mm_storeu_si128(PAIR(6), _mm512_extracti32x4_epi32(a, 3));
}

#include "avx2/rounds_avx512.inc"

#include "avx2/keccak_lanes.inc"

void keccak_permute_x8_avx512(keccak_state *const states[restrict 8]) {
    permute_lanes(states);
}

END_AVX512
