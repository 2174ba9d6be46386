// Keccak-f[1600] on four states, one in each lane of a `word`. The including file defines the
// operations that hash/round.inc lists, but for this one.
INLINE word xor_constant(word a, uint64_t k) {
    return _mm256_xor_si256(a, _mm256_set1_epi64x((long long)k));
}

#include "hash/round.inc"

INLINE word load_halves(const uint8_t *low, const uint8_t *high) {
    return _mm256_set_m128i(_mm_loadu_si128((const void *)high),
                            _mm_loadu_si128((const void *)low));
}

INLINE void store_halves(uint8_t *low, uint8_t *high, word a) {
    _mm_storeu_si128((void *)low, _mm256_castsi256_si128(a));
    _mm_storeu_si128((void *)high, _mm256_extracti128_si256(a, 1));
}

INLINE void permute_four(keccak_state *s0, keccak_state *s1, keccak_state *s2, keccak_state *s3) {
    uint8_t *const lane[4] = {s0->bytes, s1->bytes, s2->bytes, s3->bytes};
    word a[25];
    UNROLLED_FOR (unsigned i = 0; i < 25; i += 2) {
        const unsigned first = i < 24 ? i : 23; // The last two words overlap the two before.
        const word even = load_halves(lane[0] + 8 * first, lane[2] + 8 * first);
        const word odd = load_halves(lane[1] + 8 * first, lane[3] + 8 * first);
        a[first] = _mm256_unpacklo_epi64(even, odd);
        a[first + 1] = _mm256_unpackhi_epi64(even, odd);
    }
    keccak_rounds(a);
    UNROLLED_FOR (unsigned i = 0; i < 25; i += 2) {
        const unsigned first = i < 24 ? i : 23;
        store_halves(lane[0] + 8 * first, lane[2] + 8 * first,
                     _mm256_unpacklo_epi64(a[first], a[first + 1]));
        store_halves(lane[1] + 8 * first, lane[3] + 8 * first,
                     _mm256_unpackhi_epi64(a[first], a[first + 1]));
    }
}
