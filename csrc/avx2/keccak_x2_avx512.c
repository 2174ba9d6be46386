// One state or two in AVX-512VL, each in its own half of the vectors. Rows go through a round in
// pairs, so it takes 77 operations in place of 91, and none crosses the halves.
#include "avx2/avx512.h"
#include "avx2/permutations.h"

BEGIN_AVX512

typedef __m256i word;
#define INTRINSIC(name) _mm256_##name

#include "avx2/steps_avx512.inc"

// Word x of a band holds that of two rows: row 0 beside zeros, rows 1 and 2, or rows 3 and 4.
#define BANDS 3

INLINE unsigned low_row(unsigned band) {
    return band ? 2 * band - 1 : 0;
}

INLINE unsigned high_row(unsigned band) {
    return 2 * band;
}

// For each [y][x], the word that pi brings there, and rho's rotation of it.
#define SOURCES(y, a, b, c, d, e, f, g, h, i, j) {a, c, e, g, i},
#define ROTATIONS(y, a, b, c, d, e, f, g, h, i, j) {b, d, f, h, j},
static const uint8_t sources[5][5] = {KECCAK_ROWS(SOURCES)};
static const uint8_t rotations[5][5] = {KECCAK_ROWS(ROTATIONS)};

INLINE void theta(word a[BANDS][5]) {
    word parity[5]; // In both lanes.
    UNROLLED_FOR (unsigned x = 0; x < 5; x++) {
        const word parts = xor3(a[0][x], a[1][x], a[2][x]);
        parity[x] = _mm256_xor_si256(parts, _mm256_shuffle_epi32(parts, _MM_SHUFFLE(1, 0, 3, 2)));
    }
    add_parities(a, BANDS, parity);
}

// All of column x comes from row x, so from one lane of one band. In band 0 the result's high lane
// may be left over from that.
INLINE word rho_and_pi(word a[BANDS][5], unsigned band, unsigned x) {
    const unsigned low = low_row(band), high = high_row(band), from = (x + 1) / 2;
    const word beside = band ? a[from][sources[high][x] % 5] : _mm256_setzero_si256();
    word moved = a[from][sources[low][x] % 5];
    if (x != low_row(from))
        moved = _mm256_unpackhi_epi64(moved, beside);
    else if (band)
        moved = _mm256_unpacklo_epi64(moved, beside);
    const int low_by = rotations[low][x], high_by = rotations[high][x];
    const word by = _mm256_setr_epi64x(low_by, high_by, low_by, high_by);
    return low_by ? _mm256_rolv_epi64(moved, by) : moved;
}

INLINE void permute_bands(word a[BANDS][5]) {
    unsigned low_lanes = 0x5;
    OPAQUE(low_lanes); // Or clang blends, which takes an instruction more.
    ROLLED_FOR (unsigned round = 0; round < 24; round++) {
        word b[BANDS][5];
        theta(a);
        UNROLLED_FOR (unsigned band = 0; band < BANDS; band++)
            UNROLLED_FOR (unsigned x = 0; x < 5; x++)
                b[band][x] = rho_and_pi(a, band, x);
        UNROLLED_FOR (unsigned band = 0; band < BANDS; band++)
            chi(a[band], b[band]);
        a[0][0] = iota(a[0][0], round);
        UNROLLED_FOR (unsigned x = 0; x < 5; x++) // The mask joins the instruction before it.
            a[0][x] = _mm256_maskz_mov_epi64((__mmask8)low_lanes, a[0][x]);
    }
}

INLINE void *word_in(keccak_state *state, unsigned x, unsigned y) {
    return state->bytes + 8 * (5 * y + x);
}

INLINE __m128i load_band(keccak_state *state, unsigned band, unsigned x) {
    const __m128i low = _mm_loadl_epi64(word_in(state, x, low_row(band)));
    return band ? (__m128i)_mm_loadh_pi((__m128)low, word_in(state, x, high_row(band))) : low;
}

INLINE void store_band(keccak_state *state, unsigned band, unsigned x, __m128i words) {
    _mm_storel_epi64(word_in(state, x, low_row(band)), words);
    if (band)
        _mm_storeh_pi(word_in(state, x, high_row(band)), (__m128)words);
}

INLINE void permute_states(keccak_state *s0, keccak_state *s1, bool has_two) {
    word a[BANDS][5];
    UNROLLED_FOR (unsigned band = 0; band < BANDS; band++)
        UNROLLED_FOR (unsigned x = 0; x < 5; x++)
            a[band][x] = _mm256_set_m128i(has_two ? load_band(s1, band, x) : _mm_setzero_si128(),
                                          load_band(s0, band, x));
    permute_bands(a);
    UNROLLED_FOR (unsigned band = 0; band < BANDS; band++) {
        UNROLLED_FOR (unsigned x = 0; x < 5; x++) {
            store_band(s0, band, x, _mm256_castsi256_si128(a[band][x]));
            if (has_two)
                store_band(s1, band, x, _mm256_extracti128_si256(a[band][x], 1));
        }
    }
}

void keccak_permute_x1_avx512(keccak_state *state) {
    permute_states(state, NULL, false);
}

void keccak_permute_x2_avx512(keccak_state *s0, keccak_state *s1) {
    permute_states(s0, s1, true);
}

END_AVX512
