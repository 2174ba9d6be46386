// Keccak-f[1600] in portable C.
#include "hash/keccak.h"

typedef uint64_t word;

INLINE word xor3(word a, word b, word c) {
    return a ^ b ^ c;
}

INLINE word xor_rotated1(word a, word b) {
    return a ^ rotate64(b, 1);
}

#define XOR_ROTATE(a, b, n) rotate64((a) ^ (b), n)

INLINE word xor_and_not(word a, word b, word c) {
    return a ^ (b & ~c);
}

INLINE word xor_constant(word a, uint64_t k) {
    return a ^ k;
}

#include "hash/round.inc"

INLINE void permute_in_c(keccak_state *state) {
    word a[25];
    UNROLLED_FOR (unsigned i = 0; i < 25; i++)
        a[i] = load64(state->bytes + 8 * i);
    keccak_rounds(a);
    UNROLLED_FOR (unsigned i = 0; i < 25; i++)
        store64(state->bytes + 8 * i, a[i]);
}
