// The operations of vector/ntru/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_NTRU_INTRINSICS_H
#define NCCSIGN_AVX2_NTRU_INTRINSICS_H

#include "vector/ops.h"

INLINE vec look_up(vec table, vec indices) {
    return _mm256_shuffle_epi8(table, indices);
}

INLINE vec shift_each_left(vec a, vec counts) {
    return _mm256_sllv_epi32(a, counts);
}

INLINE vec shift_each_right(vec a, vec counts) {
    return _mm256_srlv_epi32(a, counts);
}

INLINE vec vec64_splat(int64_t a) {
    return _mm256_set1_epi64x(a);
}

INLINE vec vec64_shift_left(vec a, int count) {
    return _mm256_slli_epi64(a, count);
}

INLINE vec vec64_shift_right_unsigned(vec a, int count) {
    return _mm256_srli_epi64(a, count);
}

#endif
