// The operations of vector/ternary/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_TERNARY_INTRINSICS_H
#define NCCSIGN_AVX2_TERNARY_INTRINSICS_H

#include "avx2/types.h"

INLINE vec plane_up(vec a) {
    return _mm256_sllv_epi64(_mm256_permute4x64_epi64(a, 0x93), _mm256_setr_epi64x(1, 0, 0, 0));
}

INLINE vec plane_down(vec a) {
    return _mm256_srlv_epi64(_mm256_permute4x64_epi64(a, 0x39), _mm256_setr_epi64x(0, 0, 0, 1));
}

INLINE vec spread_first_bit(vec a) {
    const __m128i first = _mm_srai_epi32(_mm_slli_epi32(_mm256_castsi256_si128(a), 31), 31);
    return _mm256_broadcastd_epi32(first);
}

INLINE vec replace_if(vec mask, vec old, vec new, vec difference) {
    (void)new;
    return old ^ (mask & difference);
}

#endif
