// The rounds, with a state in each lane of a `word`. AVX-512's 32 registers hold them.
#include "avx2/steps_avx512.inc"

#define MOVED(from, by) INTRINSIC(rol_epi64)(in[from / 5][from % 5], by)
#define MAKE_ROW(y, a, b, c, d, e, f, g, h, i, j)                                                  \
    chi(out[y], (word[]){MOVED(a, b), MOVED(c, d), MOVED(e, f), MOVED(g, h), MOVED(i, j)});

INLINE void keccak_round(word out[5][5], word in[5][5], unsigned round) {
    word parity[5];
    UNROLLED_FOR (unsigned x = 0; x < 5; x++)
        parity[x] = xor3(xor3(in[0][x], in[1][x], in[2][x]), in[3][x], in[4][x]);
    add_parities(in, 5, parity);
    KECCAK_ROWS(MAKE_ROW)
    out[0][0] = iota(out[0][0], round);
}

INLINE void keccak_rounds(word words[25]) {
    word a[5][5], b[5][5];
    UNROLLED_FOR (unsigned i = 0; i < 25; i++)
        a[i / 5][i % 5] = words[i];
    ROLLED_FOR (unsigned round = 0; round < 24; round += 2) {
        keccak_round(b, a, round);
        keccak_round(a, b, round + 1);
    }
    UNROLLED_FOR (unsigned i = 0; i < 25; i++)
        words[i] = a[i / 5][i % 5];
}
