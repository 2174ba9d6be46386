// What NTRU+ computes with, hashes and stores, in either order of work.
#ifndef NCCSIGN_NTRUPLUS_LAYOUT_H
#define NCCSIGN_NTRUPLUS_LAYOUT_H

#include "kem.h"
#include "schemes/ntruplus/params.h"

// The values of the slots, or the coefficients. Each backend has its own order for either.
struct poly {
    int16_t values[N];
};

// Coefficient i is bit i of `plus` minus bit i of `minus`. So any N / 4 bytes are their own CBD.
struct trits {
    uint8_t plus[N / 8], minus[N / 8];
    uint8_t overrun[2]; // A kernel may load these, and then ignores them.
};

#define TRITS_BYTES (N / 4)

// The first byte of each hash's input.
enum {
    DOMAIN_F,
    DOMAIN_G,
    DOMAIN_H
};

struct tagged_message {
    uint8_t message[MESSAGE_BYTES], tag[TAG_BYTES];
};

struct secret_and_r {
    uint8_t secret[NCCSIGN_KEM_SECRET_SIZE];
    struct trits r;
};

static_assert(sizeof(struct tagged_message) == MESSAGE_BYTES + TAG_BYTES &&
                  offsetof(struct secret_and_r, r.overrun) == NCCSIGN_KEM_SECRET_SIZE + TRITS_BYTES,
              "what is hashed has no padding");

struct encoded_private_key {
    uint8_t f[PACKED_BYTES], h_inverse[PACKED_BYTES], tag[TAG_BYTES];
};

#endif
