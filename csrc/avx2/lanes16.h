// Lane-wise operations on 16-bit lanes.
#ifndef NCCSIGN_AVX2_LANES16_H
#define NCCSIGN_AVX2_LANES16_H

#include "avx2/types.h"

INLINE vec16 as_vec16(vec a) {
    return a;
}

INLINE vec as_vec(vec16 a) {
    return a;
}

INLINE vec16 vec16_load(const void *from) {
    return _mm256_loadu_si256(from);
}

INLINE void vec16_store(void *to, vec16 a) {
    _mm256_storeu_si256(to, a);
}

INLINE vec16 vec16_splat(int16_t a) {
    return _mm256_set1_epi16(a);
}

INLINE void vec16_keep_in_register(vec16 *a) {
    __asm__("" : "+x"(*a));
}

INLINE vec16 vec16_add(vec16 a, vec16 b) {
    return _mm256_add_epi16(a, b);
}

INLINE vec16 vec16_sub(vec16 a, vec16 b) {
    return _mm256_sub_epi16(a, b);
}

INLINE vec16 vec16_mul(vec16 a, vec16 b) {
    return _mm256_mullo_epi16(a, b);
}

INLINE vec16 vec16_mul_add(vec16 a, vec16 b, vec16 c) {
    return vec16_add(a, vec16_mul(b, c));
}

INLINE vec16 vec16_mul_sub(vec16 a, vec16 b, vec16 c) {
    vec16_keep_in_register(&c); // Or gcc multiplies by a constant with many shifts.
    return vec16_sub(a, vec16_mul(b, c));
}

INLINE vec16 vec16_mul_round(vec16 a, vec16 b) {
    return _mm256_mulhrs_epi16(a, b);
}

INLINE vec16 vec16_min_unsigned(vec16 a, vec16 b) {
    return _mm256_min_epu16(a, b);
}

INLINE vec16 vec16_max_unsigned(vec16 a, vec16 b) {
    return _mm256_max_epu16(a, b);
}

INLINE vec16 vec16_and(vec16 a, vec16 b) {
    return _mm256_and_si256(a, b);
}

INLINE vec16 vec16_or(vec16 a, vec16 b) {
    return _mm256_or_si256(a, b);
}

INLINE vec16 vec16_xor(vec16 a, vec16 b) {
    return _mm256_xor_si256(a, b);
}

INLINE vec16 vec16_greater(vec16 a, vec16 b) {
    return _mm256_cmpgt_epi16(a, b);
}

INLINE vec16 vec16_equal(vec16 a, vec16 b) {
    return _mm256_cmpeq_epi16(a, b);
}

INLINE vec16 vec16_has_bit(vec16 a, vec16 bit) {
    return vec16_equal(vec16_and(a, bit), bit);
}

INLINE vec16 vec16_select(vec16 mask, vec16 if_set, vec16 otherwise) {
    return _mm256_blendv_epi8(otherwise, if_set, mask);
}

INLINE vec16 vec16_shift_left(vec16 a, int count) {
    return _mm256_slli_epi16(a, count);
}

INLINE vec16 vec16_shift_right(vec16 a, int count) {
    return _mm256_srai_epi16(a, count);
}

INLINE vec16 vec16_shift_right_unsigned(vec16 a, int count) {
    return _mm256_srli_epi16(a, count);
}

INLINE vec16 vec16_join(vec16 low, vec16 high, int count) {
    return vec16_or(low, vec16_shift_left(high, count));
}

INLINE __m128i high_part(vec16 a) {
    return _mm256_extracti128_si256(a, 1);
}

INLINE uint32_t vec16_largest(vec16 a) {
    __m128i most = _mm_max_epu16(_mm256_castsi256_si128(a), high_part(a));
    most = _mm_max_epu16(most, _mm_srli_si128(most, 8));
    most = _mm_max_epu16(most, _mm_srli_si128(most, 4));
    return (uint16_t)_mm_cvtsi128_si32(_mm_max_epu16(most, _mm_srli_si128(most, 2)));
}

INLINE int32_t vec16_sum(vec16 a) {
    __m128i sum = _mm_add_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    UNROLLED_FOR (size_t i = 0; i < 3; i++)
        sum = _mm_hadd_epi16(sum, sum);
    return (int16_t)_mm_cvtsi128_si32(sum);
}

#endif
