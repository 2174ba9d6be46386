// The operations of vector/ntruplus/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_NTRUPLUS_INTRINSICS_H
#define NCCSIGN_AVX2_NTRUPLUS_INTRINSICS_H

#include "schemes/ntruplus/tables/vector.h"
#include "vector/ops.h"

INLINE vec16 nearest_quotient(vec16 a) {
    return vec16_mul_round(_mm256_mulhi_epi16(a, vec16_splat(Q_RECIPROCAL)), vec16_splat(1 << 5));
}

// The barrier keeps the compiler from trading the product for shifts.
INLINE vec16 times_q_inverse(vec16 a) {
    vec16 q_inverse = vec16_splat(Q_INVERSE);
    vec16_keep_in_register(&q_inverse);
    return vec16_mul(a, q_inverse);
}

INLINE vec16 less_multiple_of_q(vec16 high, vec16 multiple) {
    return vec16_sub(high, _mm256_mulhi_epi16(multiple, vec16_splat(Q)));
}

INLINE vec16 montgomery_product(vec16 a, vec16 b) {
    return less_multiple_of_q(_mm256_mulhi_epi16(a, b), vec16_mul(a, times_q_inverse(b)));
}

// Two products at a time, in 32-bit sums for the even lanes and for the odd ones.
INLINE vec16 montgomery_dot(const vec16 a[], const vec16 b[], unsigned count) {
    vec16 low = vec16_splat(0), high = low;
    UNROLLED_FOR (unsigned i = 0; i < count; i += 2) {
        const bool lone = i + 1 == count;
        vec16 a_even = a[i], a_odd = lone ? vec16_splat(0) : a[i + 1];
        vec16 b_even = b[i], b_odd = lone ? b[i] : b[i + 1];
        vec16_exchange(&a_even, &a_odd, 1);
        vec16_exchange(&b_even, &b_odd, 1);
        low = vec_add(low, _mm256_madd_epi16(a_even, b_even));
        high = vec_add(high, _mm256_madd_epi16(a_odd, b_odd));
    }
    vec16_exchange(&low, &high, 1); // Only now are they the sums' low and high halves.
    return less_multiple_of_q(high, times_q_inverse(low));
}

// If D is 3, the four 16-bit words begin at bytes 0, 1, 3 and 4, so that each has four whole slots.
INLINE vec16 spread_bits(const uint8_t *bytes) {
    const vec16 copies = _mm256_set1_epi64x((int64_t)load64(bytes));
    return D == 4 ? copies : _mm256_shuffle_epi8(copies, _mm256_set1_epi64x(0x0504040302010100));
}

INLINE void gather_bits(uint8_t *bytes, vec16 a) {
    const __m128i half = _mm_or_si128(_mm256_castsi256_si128(a), high_part(a));
    __m128i words = _mm_or_si128(half, _mm_unpackhi_epi64(half, half));
    if (D == 3)
        words = _mm_or_si128(_mm_shuffle_epi8(words, _mm_set1_epi64x(0x070504030100)),
                             _mm_shuffle_epi8(words, _mm_set1_epi64x(0x800680800280)));
    const int64_t word = _mm_cvtsi128_si64(words);
    memcpy(bytes, &word, 2 * D);
}

INLINE vec16 keep_last_row(vec16 a) {
    return _mm256_srli_si256(a, 16 - 3 * D);
}

#endif
