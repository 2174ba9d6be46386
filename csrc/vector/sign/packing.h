// Packing, by groups of eight fields, which fill `bits` whole bytes.
// The backend touches up to GROUP_REACH bytes from a group's start, so the last groups go through
// a buffer.
#ifndef NCCSIGN_VECTOR_SIGN_PACKING_H
#define NCCSIGN_VECTOR_SIGN_PACKING_H

#include "schemes/sign/kernels.h"
#include "vector/ops.h"

#define TAIL_GROUPS 16

static_assert(TAIL_GROUPS * S_BITS >= GROUP_REACH, "the tail covers the reach at every width");

INLINE void pack_groups(uint8_t *restrict out, const int32_t *restrict f, size_t groups,
                        unsigned bits, int32_t top) {
    for (const int32_t *end = f + 8 * groups; f < end; f += 32, out += 4 * bits) {
        vec x[32 / LANES];
        UNROLLED_FOR (size_t i = 0; i < 32 / LANES; i++) {
            x[i] = vec_load(f + i * LANES);
            if (top)
                x[i] = vec_sub(vec_splat(top), x[i]);
        }
        pack32(out, x, bits);
    }
}

INLINE void unpack_groups(int32_t *restrict f, const uint8_t *restrict in, size_t groups,
                          unsigned bits, int32_t top) {
    for (const int32_t *end = f + 8 * groups; f < end; f += 32, in += 4 * bits) {
        UNROLLED_FOR (size_t group = 0; group < 4; group++) {
            vec x[8 / LANES];
            unpack8(x, in + group * bits, bits);
            UNROLLED_FOR (size_t i = 0; i < 8 / LANES; i++)
                vec_store(f + 8 * group + i * LANES, top ? vec_sub(vec_splat(top), x[i]) : x[i]);
        }
    }
}

INLINE void pack(uint8_t *restrict out, const int32_t *restrict f, unsigned bits, int32_t top) {
    const size_t direct = N / 8 - TAIL_GROUPS;
    uint8_t tail[TAIL_GROUPS * Z_BITS + GROUP_REACH];
    pack_groups(out, f, direct, bits, top);
    pack_groups(tail, f + 8 * direct, TAIL_GROUPS, bits, top);
    memcpy(out + direct * bits, tail, TAIL_GROUPS * bits);
}

INLINE void unpack(int32_t *restrict f, const uint8_t *restrict in, unsigned bits, int32_t top) {
    const size_t direct = N / 8 - TAIL_GROUPS;
    uint8_t tail[TAIL_GROUPS * Z_BITS + GROUP_REACH];
    memcpy(tail, in + direct * bits, TAIL_GROUPS * bits);
    memset(tail + TAIL_GROUPS * bits, 0, GROUP_REACH);
    unpack_groups(f, in, direct, bits, top);
    unpack_groups(f + 8 * direct, tail, TAIL_GROUPS, bits, top);
}

// A shift of 16-bit lanes serves, since the bit that it brings into a byte is not packed.
INLINE void pack_byte_groups(uint8_t *restrict out, const uint8_t *restrict bytes, size_t groups,
                             unsigned lowest) {
    for (const uint8_t *end = bytes + 8 * groups; bytes < end; bytes += 64, out += 8 * W1_BITS)
        UNROLLED_FOR (size_t i = 0; i < 64; i += VECTOR_BYTES)
            pack_low_bits(out + i / 8 * W1_BITS,
                          (vec)vec16_shift_right(vec16_load(bytes + i), (int)lowest), W1_BITS);
}

INLINE void pack_bytes(uint8_t *restrict out, const uint8_t *restrict bytes, unsigned lowest) {
    const size_t direct = N / 8 - TAIL_GROUPS;
    uint8_t tail[TAIL_GROUPS * W1_BITS + GROUP_REACH];
    pack_byte_groups(out, bytes, direct, lowest);
    pack_byte_groups(tail, bytes + 8 * direct, TAIL_GROUPS, lowest);
    memcpy(out + direct * W1_BITS, tail, TAIL_GROUPS * W1_BITS);
}

#endif
