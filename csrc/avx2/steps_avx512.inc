// Keccak's steps in AVX-512, where a rotation or any function of three words is one instruction.
// The including file defines `word`, and INTRINSIC(name) for that width.
#include "hash/keccak_tables.h"

// A function of these three is its own truth table.
enum {
    A = 0xf0,
    B = 0xcc,
    C = 0xaa
};

INLINE word xor3(word a, word b, word c) {
    return INTRINSIC(ternarylogic_epi64)(a, b, c, A ^ B ^ C);
}

// Theta, from the parity of each column. Its two terms meet in the instruction that adds them.
INLINE void add_parities(word a[][5], unsigned rows, const word parity[5]) {
    UNROLLED_FOR (unsigned x = 0; x < 5; x++) {
        const word rotated = INTRINSIC(rol_epi64)(parity[(x + 1) % 5], 1);
        UNROLLED_FOR (unsigned y = 0; y < rows; y++)
            a[y][x] = xor3(a[y][x], parity[(x + 4) % 5], rotated);
    }
}

INLINE void chi(word out[5], const word b[5]) {
    UNROLLED_FOR (unsigned x = 0; x < 5; x++)
        out[x] = INTRINSIC(ternarylogic_epi64)(b[x], b[(x + 1) % 5], b[(x + 2) % 5], A ^ (~B & C));
}

INLINE word iota(word first, unsigned round) {
    return first ^ (long long)keccak_round_constants[round];
}
