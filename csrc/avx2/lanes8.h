// Lane-wise operations on bytes.
#ifndef NCCSIGN_AVX2_LANES8_H
#define NCCSIGN_AVX2_LANES8_H

#include "avx2/types.h"

INLINE vec vec8_splat(int8_t a) {
    return _mm256_set1_epi8(a);
}

INLINE vec vec8_add(vec a, vec b) {
    return _mm256_add_epi8(a, b);
}

INLINE vec vec8_sub(vec a, vec b) {
    return _mm256_sub_epi8(a, b);
}

INLINE vec vec8_mul_sign(vec a, vec b) {
    return _mm256_sign_epi8(a, b);
}

INLINE vec vec8_equal(vec a, vec b) {
    return _mm256_cmpeq_epi8(a, b);
}

INLINE vec vec8_shift_right_unsigned(vec a, int count) {
    return _mm256_and_si256(_mm256_srli_epi16(a, count), vec8_splat((int8_t)(0xff >> count)));
}

#endif
