// SHA-512 with ARMv8.2's instructions, which do two rounds at a time. Compilers count them among
// the SHA3 instructions, but a CPU may have either without the other. So they are written as
// assembly, and the compiler never learns of them.
#include "neon/sha512_armv82.h"
#include "hash/sha512_tables.h"

#include <arm_neon.h>

// Even the assembler is given only their encodings: a directive that allowed them would stay in
// force for the compiler's own code, which with -flto is the whole program's. A symbol for each
// register's name supplies its number.
#define NUMBERS                                                                                    \
    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,"                                               \
    "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"                                            \
    ".set .Lnumber_v\\n, \\n\n.endr\n"
#define ON_TWO(opcode) NUMBERS ".inst " #opcode " | .Lnumber_%0 | (.Lnumber_%1 << 5)"
#define ON_THREE(opcode) ON_TWO(opcode) " | (.Lnumber_%2 << 16)"

#define SHA512H ON_THREE(0xce608000)
#define SHA512H2 ON_THREE(0xce608400)
#define SHA512SU0 ON_TWO(0xcec08000)
#define SHA512SU1 ON_THREE(0xce608800)

// Each vector has two words: the state's a and b, then c and d, and so on.
INLINE void two_rounds(uint64x2_t v[4], uint64x2_t words_and_constants) {
    const uint64x2_t de = vextq_u64(v[1], v[2], 1), fg = vextq_u64(v[2], v[3], 1);
    uint64x2_t sum = vaddq_u64(v[3], vextq_u64(words_and_constants, words_and_constants, 1));
    __asm__(SHA512H : "+w"(sum) : "w"(fg), "w"(de));
    v[3] = v[2];
    v[2] = vaddq_u64(v[1], sum);
    __asm__(SHA512H2 : "+w"(sum) : "w"(v[1]), "w"(v[0]));
    v[1] = v[0];
    v[0] = sum;
}

// Replaces w[i] by the two words that are 16 rounds on.
INLINE void advance(uint64x2_t w[8], unsigned i) {
    const uint64x2_t back7 = vextq_u64(w[(i + 4) % 8], w[(i + 5) % 8], 1);
    __asm__(SHA512SU0 : "+w"(w[i]) : "w"(w[(i + 1) % 8]));
    __asm__(SHA512SU1 : "+w"(w[i]) : "w"(w[(i + 7) % 8]), "w"(back7));
}

void sha512_blocks_armv82(uint64_t state[8], const uint8_t *in, size_t blocks) {
    uint64x2_t before[4], v[4], w[8];
    UNROLLED_FOR (unsigned i = 0; i < 4; i++)
        v[i] = vld1q_u64(state + 2 * i);
    for (; blocks; blocks--, in += SHA512_BLOCK) {
        const uint64_t *constants = sha512_round_constants;
        // Otherwise all 40 vectors would be loaded before the loop, and spilled.
        __asm__ volatile("" : "+r"(constants));
        UNROLLED_FOR (unsigned i = 0; i < 4; i++)
            before[i] = v[i];
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            w[i] = vreinterpretq_u64_u8(vrev64q_u8(vld1q_u8(in + 16 * i)));
        UNROLLED_FOR (unsigned t = 0; t < 80; t += 16)
            UNROLLED_FOR (unsigned i = 0; i < 8; i++) {
                two_rounds(v, vaddq_u64(w[i], vld1q_u64(constants + t + 2 * i)));
                if (t < 64)
                    advance(w, i);
            }
        UNROLLED_FOR (unsigned i = 0; i < 4; i++)
            v[i] = vaddq_u64(v[i], before[i]);
    }
    UNROLLED_FOR (unsigned i = 0; i < 4; i++)
        vst1q_u64(state + 2 * i, v[i]);
}
