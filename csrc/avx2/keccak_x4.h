// What keccak_lanes.inc needs for four states, in 256 bits.
#ifndef NCCSIGN_AVX2_KECCAK_X4_H
#define NCCSIGN_AVX2_KECCAK_X4_H

#include "hash/keccak.h"

#include <immintrin.h>

typedef __m256i word;
#define INTRINSIC(name) _mm256_##name

INLINE word load_pairs(keccak_state *const states[], unsigned offset) {
    return _mm256_set_m128i(_mm_loadu_si128((const void *)(states[2]->bytes + offset)),
                            _mm_loadu_si128((const void *)(states[0]->bytes + offset)));
}

INLINE void store_pairs(keccak_state *const states[], unsigned offset, word a) {
    _mm_storeu_si128((void *)(states[0]->bytes + offset), _mm256_castsi256_si128(a));
    _mm_storeu_si128((void *)(states[2]->bytes + offset), _mm256_extracti128_si256(a, 1));
}

#endif
