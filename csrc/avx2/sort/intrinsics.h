// The operations of vector/sort/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_SORT_INTRINSICS_H
#define NCCSIGN_AVX2_SORT_INTRINSICS_H

#include "avx2/types.h"

INLINE vec reverse_runs(vec a, unsigned run) {
    if (run == 2)
        return _mm256_shuffle_epi32(a, 0xb1);
    if (run == 4)
        return _mm256_shuffle_epi32(a, 0x1b);
    return _mm256_permutevar8x32_epi32(a, _mm256_setr_epi32(7, 6, 5, 4, 3, 2, 1, 0));
}

#endif
