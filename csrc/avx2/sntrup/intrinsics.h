// The operations of vector/sntrup/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_SNTRUP_INTRINSICS_H
#define NCCSIGN_AVX2_SNTRUP_INTRINSICS_H

#include "avx2/lanes16.h"
#include "avx2/sntrup/types.h"
#include "schemes/sntrup/params.h"

#include VECTOR_TABLES

#define ODD_LANES 0xaa

INLINE vec16 first_lane(vec16 a) {
    return _mm256_broadcastw_epi16(_mm256_castsi256_si128(a));
}

INLINE vec16 load_bytes(const uint8_t *from) {
    return _mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
}

INLINE void store_bytes(uint8_t *to, vec16 a) {
    a = vec16_and(a, vec16_splat(0xff));
    _mm_storeu_si128((void *)to,
                     _mm_packus_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
}

INLINE void interleave(vec16 *a, vec16 *b) {
    const vec16 low = _mm256_unpacklo_epi16(*a, *b), high = _mm256_unpackhi_epi16(*a, *b);
    *a = _mm256_permute2x128_si256(low, high, 0x20);
    *b = _mm256_permute2x128_si256(low, high, 0x31);
}

// The lanes of a and then b, which fit 16 bits unsigned.
INLINE vec16 pack_in_order(__m256i a, __m256i b) {
    return _mm256_permute4x64_epi64(_mm256_packus_epi32(a, b), 0xd8);
}

INLINE void join_digits(vec16 *low, vec16 *high, vec16 a, vec16 b, int16_t radix) {
    const __m256i weights = _mm256_set1_epi32(radix << 16 | 1), half = _mm256_set1_epi32(0xffff);
    a = _mm256_madd_epi16(a, weights);
    b = _mm256_madd_epi16(b, weights);
    *low = pack_in_order(vec16_and(a, half), vec16_and(b, half));
    *high = pack_in_order(_mm256_srli_epi32(a, 16), _mm256_srli_epi32(b, 16));
}

INLINE __m256i divide_words(__m256i x, struct divisor divisor) {
    const __m256i by = _mm256_set1_epi32(divisor.reciprocal);
    const __m256i even = _mm256_srli_epi64(_mm256_mul_epu32(x, by), 32);
    const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), by);
    return _mm256_srlv_epi32(_mm256_blend_epi32(even, odd, ODD_LANES),
                             _mm256_set1_epi32(divisor.shift - 1));
}

INLINE vec16 divide(vec16 low, vec16 high, struct divisor divisor) {
    return _mm256_packus_epi32(divide_words(_mm256_unpacklo_epi16(low, high), divisor),
                               divide_words(_mm256_unpackhi_epi16(low, high), divisor));
}

INLINE vec16 centre(vec16 a) {
    const vec16 estimate = _mm256_mulhi_epi16(a, vec16_splat(RECIPROCAL_27));
    return vec16_mul_sub(a, vec16_mul_round(estimate, vec16_splat(1 << 4)), vec16_splat(Q));
}

// The even lanes of a and b, side by side; and the odd ones.
INLINE vec16 pair_evens(vec16 a, vec16 b) {
    return _mm256_blend_epi16(a, _mm256_slli_epi32(b, 16), ODD_LANES);
}

INLINE vec16 pair_odds(vec16 a, vec16 b) {
    return _mm256_blend_epi16(_mm256_srli_epi32(a, 16), b, ODD_LANES);
}

INLINE vec16 narrow_roughly(sums32 a) {
    vec16 q_inverse = vec16_splat(Q_INVERSE_16);
    vec16_keep_in_register(&q_inverse);
    const vec16 multiple = vec16_mul(pair_evens(a.even, a.odd), q_inverse);
    return vec16_sub(pair_odds(a.even, a.odd), _mm256_mulhi_epi16(multiple, vec16_splat(Q)));
}

INLINE vec16 narrow(sums32 a) {
    return centre(narrow_roughly(a));
}

INLINE pivot pivot_of(vec16 f, vec16 g) {
    const vec16 alpha = first_lane(f), minus_beta = vec16_sub(vec16_splat(0), first_lane(g));
    return (pivot){_mm256_blend_epi16(alpha, minus_beta, ODD_LANES),
                   _mm256_blend_epi16(minus_beta, alpha, ODD_LANES)};
}

INLINE sums32 cross_multiply(pivot by, vec16 f, vec16 g) {
    return (sums32){_mm256_madd_epi16(pair_evens(g, f), by.for_even),
                    _mm256_madd_epi16(pair_odds(f, g), by.for_odd)};
}

// vpmaddwd takes two terms at once. A last term with no partner gets zeros.
INLINE void arrange_terms(vec16 x[], size_t count) {
    UNROLLED_FOR (size_t i = 0; i < count; i += 2) {
        const vec16 a = x[i], b = i + 1 < count ? x[i + 1] : vec16_splat(0);
        x[i] = pair_evens(a, b);
        x[i + 1] = pair_odds(a, b);
    }
}

INLINE void add_pairs(sums32 *sum, vec16 even, vec16 odd, __m256i weights, bool fresh) {
    const sums32 terms = {_mm256_madd_epi16(even, weights), _mm256_madd_epi16(odd, weights)};
    sum->even = fresh ? terms.even : _mm256_add_epi32(sum->even, terms.even);
    sum->odd = fresh ? terms.odd : _mm256_add_epi32(sum->odd, terms.odd);
    vec16_keep_in_register(&sum->even);
    vec16_keep_in_register(&sum->odd);
}

INLINE __m256i splat_pair(const int16_t *from) {
    int32_t pair;
    memcpy(&pair, from, sizeof pair);
    return _mm256_set1_epi32(pair);
}

INLINE sums32 weighted_sum(const vec16 x[], const int16_t *weights, size_t count) {
    sums32 sum;
    UNROLLED_FOR (size_t i = 0; i < count; i += 2)
        add_pairs(&sum, x[i], x[i + 1], splat_pair(weights + i), i == 0);
    return sum;
}

// Lane k of a product is the sum over i of a[i] t[16 + k - i].
INLINE void store_window(int16_t window[WINDOW], const vec16 t[2]) {
    vec16_store(window, t[0]);
    vec16_store(window + 16, t[1]);
}

// Neighbours in t meet a[i + 1] and a[i], in that order.
INLINE void window_products(sums32 out[1], const int16_t *const blocks[],
                            const int16_t *const windows[], size_t count) {
    UNROLLED_FOR (size_t k = 0; k < count; k++)
        UNROLLED_FOR (size_t half = 0; half < 16; half += 8) {
            const __m256i a =
                _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(blocks[k] + half)));
            UNROLLED_FOR (size_t i = 0; i < 8; i += 2) {
                const __m256i swapped = _mm256_set1_epi32(0x01000302 + 0x02020202 * (int)i);
                const int16_t *t = windows[k] + 14 - half - i;
                add_pairs(out, vec16_load(t), vec16_load(t + 1), _mm256_shuffle_epi8(a, swapped),
                          k + half + i == 0);
            }
        }
}

#endif
