// AVX-512's two instructions for Keccak, as Intel's manual defines them, in AVX2.
#undef _mm256_rol_epi64
#undef _mm256_ternarylogic_epi64
#define _mm256_rol_epi64 rotate_lanes
#define _mm256_ternarylogic_epi64 look_up_bits

INLINE __m256i rotate_lanes(__m256i a, int n) {
    return _mm256_slli_epi64(a, n) | _mm256_srli_epi64(a, 64 - n);
}

// A bit of each operand, with a's the highest, makes an index into the table.
INLINE __m256i look_up_bits(__m256i a, __m256i b, __m256i c, int table) {
    __m256i result = _mm256_setzero_si256();
    UNROLLED_FOR (int index = 0; index < 8; index++)
        if (table >> index & 1)
            result |= (index & 4 ? a : ~a) & (index & 2 ? b : ~b) & (index & 1 ? c : ~c);
    return result;
}
