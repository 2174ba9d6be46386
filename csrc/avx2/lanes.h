// Lane-wise operations on 32-bit lanes, and between those and narrower ones.
#ifndef NCCSIGN_AVX2_LANES_H
#define NCCSIGN_AVX2_LANES_H

#include "avx2/types.h"

INLINE vec vec_load(const void *from) {
    return _mm256_loadu_si256(from);
}

INLINE vec vec_load_alone(const void *from) {
    return vec_load(from);
}

INLINE void vec_load64(vec x[2], const void *from) {
    x[0] = vec_load(from);
    x[1] = vec_load((const uint8_t *)from + sizeof(vec));
}

INLINE void vec_store(void *to, vec a) {
    _mm256_storeu_si256(to, a);
}

INLINE void keep_in_register(vec *a) {
    __asm__("" : "+x"(*a));
}

INLINE vec vec_splat(int32_t a) {
    return _mm256_set1_epi32(a);
}

INLINE vec vec_add(vec a, vec b) {
    return _mm256_add_epi32(a, b);
}

INLINE vec vec_sub(vec a, vec b) {
    return _mm256_sub_epi32(a, b);
}

INLINE vec vec_and(vec a, vec b) {
    return _mm256_and_si256(a, b);
}

INLINE vec vec_or(vec a, vec b) {
    return _mm256_or_si256(a, b);
}

INLINE vec vec_xor(vec a, vec b) {
    return _mm256_xor_si256(a, b);
}

INLINE vec vec_max(vec a, vec b) {
    return _mm256_max_epi32(a, b);
}

INLINE vec vec_min(vec a, vec b) {
    return _mm256_min_epi32(a, b);
}

INLINE vec vec_min_unsigned(vec a, vec b) {
    return _mm256_min_epu32(a, b);
}

INLINE vec vec_greater(vec a, vec b) {
    return _mm256_cmpgt_epi32(a, b);
}

INLINE vec vec_abs(vec a) {
    return _mm256_abs_epi32(a);
}

INLINE vec vec_shift_left(vec a, int count) {
    return _mm256_slli_epi32(a, count);
}

INLINE vec vec_shift_right(vec a, int count) {
    return _mm256_srai_epi32(a, count);
}

INLINE vec vec_shift_right_unsigned(vec a, int count) {
    return _mm256_srli_epi32(a, count);
}

// The widening multiplication reads even lanes, so this brings it the odd ones.
INLINE vec odd_lanes(vec a) {
    return _mm256_shuffle_epi32(a, 0xf5);
}

// The high words of 64-bit products of the even and the odd lanes, back in their lanes.
INLINE vec high_words(vec even, vec odd) {
    return _mm256_blend_epi32(odd_lanes(even), odd, 0xaa);
}

INLINE vec vec_mul_shift(vec a, int32_t b, int count) {
    const vec even = _mm256_mul_epi32(a, vec_splat(b));
    const vec odd = _mm256_mul_epi32(odd_lanes(a), vec_splat(b));
    return vec_shift_right(high_words(even, odd), count - 32);
}

// The compiler is kept from trading the product for a chain of shifts.
INLINE vec vec_mul_sub(vec a, vec b, int32_t c) {
    vec factor = vec_splat(c);
    keep_in_register(&factor);
    return vec_sub(a, _mm256_mullo_epi32(b, factor));
}

INLINE vec vec_add_sign_bit(vec a, vec b) {
    return vec_add(a, _mm256_srli_epi32(b, 31));
}

INLINE int32_t vec_sum(vec a) {
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    sum = _mm_hadd_epi32(sum, sum);
    return _mm_cvtsi128_si32(_mm_hadd_epi32(sum, sum));
}

INLINE vec vec_narrow(vec a, vec b, size_t lane_bytes) {
    const vec by_halves = lane_bytes == 1 ? _mm256_packs_epi16(a, b) : _mm256_packs_epi32(a, b);
    return _mm256_permute4x64_epi64(by_halves, 0xd8);
}

// Packing works within each half of the vectors, which leaves runs of four bytes to be sorted.
INLINE vec vec_to_bytes(const vec x[4]) {
    const vec runs =
        _mm256_packs_epi16(_mm256_packs_epi32(x[0], x[1]), _mm256_packs_epi32(x[2], x[3]));
    return _mm256_permutevar8x32_epi32(runs, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

INLINE vec vec_mul_to_bytes(const vec a[4], int32_t b) {
    vec x[4];
    UNROLLED_FOR (size_t i = 0; i < 4; i++)
        x[i] = vec_mul_shift(a[i], b, 47);
    return vec_to_bytes(x);
}

INLINE vec vec_widen(vec a, size_t high, size_t lane_bytes) {
    const __m128i half = high ? _mm256_extracti128_si256(a, 1) : _mm256_castsi256_si128(a);
    return lane_bytes == 1 ? _mm256_cvtepi8_epi16(half) : _mm256_cvtepi16_epi32(half);
}

INLINE vec vec_sub_widened(vec a, vec b, size_t high, int count) {
    return vec_sub(a, vec_shift_left(vec_widen(b, high, 2), count));
}

#endif
