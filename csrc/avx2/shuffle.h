// Moving values between lanes.
#ifndef NCCSIGN_AVX2_SHUFFLE_H
#define NCCSIGN_AVX2_SHUFFLE_H

#include "avx2/lanes.h"
#include "avx2/lanes16.h"

// Lane i from x[i mod 3]. Among three vectors in a row, each lane holds one coefficient of each
// plane, so blends gather a plane and one permutation sorts it.
INLINE vec blend3(vec x0, vec x1, vec x2) {
    return _mm256_blend_epi32(_mm256_blend_epi32(x0, x1, 0x92), x2, 0x24);
}

// Lane i from lane (3i + offset) mod 8.
INLINE vec permute_by_threes(vec a, int offset) {
    const vec lanes = _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21);
    return _mm256_permutevar8x32_epi32(a, vec_add(lanes, vec_splat(offset)));
}

// Coefficient 3i + p goes to lane i of x[p], so that a radix-3 layer of length 1 fills every lane.
INLINE void load_stride3(vec x[3], const int32_t *from) {
    const vec a = vec_load(from), b = vec_load(from + LANES), c = vec_load(from + 2 * LANES);
    x[0] = permute_by_threes(blend3(a, b, c), 0);
    x[1] = permute_by_threes(blend3(c, a, b), 1);
    x[2] = permute_by_threes(blend3(b, c, a), 2);
}

// 3 is its own inverse modulo 8, so the offset -3p undoes the offset p.
INLINE void store_stride3(int32_t *to, const vec x[3]) {
    const vec a = permute_by_threes(x[0], 0), b = permute_by_threes(x[1], 5);
    const vec c = permute_by_threes(x[2], 2);
    vec_store(to, blend3(a, b, c));
    vec_store(to + LANES, blend3(c, a, b));
    vec_store(to + 2 * LANES, blend3(b, c, a));
}

INLINE void exchange_lanes(vec *a, vec *b, unsigned run) {
    const vec x = *a, y = *b;
    if (run == 1) {
        *a = _mm256_blend_epi32(x, _mm256_slli_epi64(y, 32), 0xaa);
        *b = _mm256_blend_epi32(_mm256_srli_epi64(x, 32), y, 0xaa);
    } else if (run == 2) {
        *a = _mm256_unpacklo_epi64(x, y);
        *b = _mm256_unpackhi_epi64(x, y);
    } else {
        *a = _mm256_permute2x128_si256(x, y, 0x20);
        *b = _mm256_permute2x128_si256(x, y, 0x31);
    }
}

INLINE void vec16_exchange(vec16 *a, vec16 *b, unsigned run) {
    if (run == 1) {
        const vec16 first = _mm256_blend_epi16(*a, _mm256_slli_epi32(*b, 16), 0xaa);
        *b = _mm256_blend_epi16(_mm256_srli_epi32(*a, 16), *b, 0xaa);
        *a = first;
    } else {
        exchange_lanes(a, b, run / 2);
    }
}

INLINE vec16 shift_down(vec16 a, vec16 above) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(a, above, 0x21), a, 2);
}

INLINE vec16 load_parts(const void *from, size_t stride) {
    const void *second = (const uint8_t *)from + stride;
    return _mm256_set_m128i(_mm_loadu_si128(second), _mm_loadu_si128(from));
}

INLINE void store_part(void *to, vec16 a, unsigned part) {
    _mm_storeu_si128(to, part ? high_part(a) : _mm256_castsi256_si128(a));
}

INLINE void transpose_parts(vec16 x[8]) {
    vec pairs[8], fours[8];
    UNROLLED_FOR (size_t i = 0; i < 8; i += 2) {
        pairs[i] = _mm256_unpacklo_epi16(x[i], x[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi16(x[i], x[i + 1]);
    }
    UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        const size_t first = i / 2 * 4 + i % 2;
        fours[2 * i] = _mm256_unpacklo_epi32(pairs[first], pairs[first + 2]);
        fours[2 * i + 1] = _mm256_unpackhi_epi32(pairs[first], pairs[first + 2]);
    }
    UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        x[2 * i] = _mm256_unpacklo_epi64(fours[i], fours[i + 4]);
        x[2 * i + 1] = _mm256_unpackhi_epi64(fours[i], fours[i + 4]);
    }
}

#endif
