// Keys as bytes and as loaded, and the unpacking that is not a kernel.
#ifndef NCCSIGN_NTRU_ENCODING_H
#define NCCSIGN_NTRU_ENCODING_H

#include "common/key.h"
#include "schemes/ntru/backend.h"

struct encoded_private_key {
    uint8_t f[TERNARY_BYTES], f_p[TERNARY_BYTES], h_q[PACKED_BYTES], s[REJECTION_BYTES];
};

struct public_key {
    struct key_header header;
    ALIGNED struct multiplier h;
    uint8_t encoded[PACKED_ROOM];
};

struct private_key {
    struct key_header header;
    ALIGNED struct multiplier f, f_p, h_q;
    struct encoded_private_key encoded;
    uint8_t encoded_public[PACKED_BYTES];
};

static_assert(MEMORY_FOR(struct private_key) < 65536, "a private key stays under 64 KiB");

// pack_q, into no more than the bytes that mean something.
NOINLINE void write_packed(uint8_t out[PACKED_BYTES], const poly *a) {
    uint8_t packed[PACKED_ROOM];
    pack_q(packed, a);
    memcpy(out, packed, PACKED_BYTES);
}

INLINE void copy_packed(uint8_t out[PACKED_ROOM], const uint8_t in[PACKED_BYTES]) {
    memcpy(out, in, PACKED_BYTES);
    memset(out + PACKED_BYTES, 0, PACKED_ROOM - PACKED_BYTES);
}

// 1 if a padding bit is set, else 0.
INLINE uint32_t has_padding(const uint8_t packed[PACKED_BYTES]) {
    return is_nonzero(packed[PACKED_BYTES - 1] & PADDING_MASK);
}

INLINE void unpack_0(poly *out, const uint8_t in[PACKED_ROOM]) {
    const uint32_t sum = unpack_q(out, in);
    out->c[DEGREE] = (uint16_t)-sum;
}

typedef uint16_t eight_words __attribute__((vector_size(16)));
typedef int8_t eight_digits __attribute__((vector_size(8)));

// gcc 8 lacks __builtin_convertvector.
INLINE eight_digits narrowed(eight_words a) {
    return (eight_digits){(int8_t)a[0], (int8_t)a[1], (int8_t)a[2], (int8_t)a[3],
                          (int8_t)a[4], (int8_t)a[5], (int8_t)a[6], (int8_t)a[7]};
}

// The first `count` base-3 digits of a byte, centred; any past the fifth mean nothing. Digit j is
// the first of the fraction byte / 3^(j + 1). Adding a third, to take 1 away later, centres it.
INLINE void centred_digits(int8_t *out, uint16_t byte, size_t count) {
    const eight_words reciprocals = {21846, 7282, 2428, 810, 270}; // Times 2^16, rounded up.
    const eight_words fractions = reciprocals * byte + 21850;
    const eight_digits digits = narrowed((fractions >> 2) * 3 >> 14);
    memcpy(out, (eight_digits[]){digits - 1}, count);
}

KERNEL void unpack_trusted(ternary *restrict out, const uint8_t in[restrict TERNARY_BYTES]) {
    const size_t last = TERNARY_BYTES - 1;
    for (size_t i = 0; i < last; i++)
        centred_digits(out->c + 5 * i, in[i], 8);
    centred_digits(out->c + 5 * last, in[last], 5);
    CLEAR_FROM(out, DEGREE);
}

// Returns 1 if pack_3 would not give the bytes back, else 0.
KERNEL uint32_t unpack_3(ternary *out, const uint8_t in[TERNARY_BYTES]) {
    unpack_trusted(out, in);
    uint8_t again[TERNARY_BYTES];
    pack_3(again, out);
    return differ(in, again, TERNARY_BYTES);
}

#endif
