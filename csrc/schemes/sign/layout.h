// Keys and signatures as bytes: "Encodings" in docs/scheme.md.
#ifndef NCCSIGN_SIGN_LAYOUT_H
#define NCCSIGN_SIGN_LAYOUT_H

#include "schemes/sign/params.h"
#include "schemes/sign/scheme.h"

struct encoded_public_key {
    uint8_t zeta[SEED_BYTES];
    uint8_t t1[PACKED(T1_BITS)];
};

struct encoded_private_key {
    uint8_t zeta[SEED_BYTES];
    uint8_t k[SEED_BYTES];
    uint8_t tr[SEED_BYTES];
    uint8_t s1[PACKED(S_BITS)];
    uint8_t s2[PACKED(S_BITS)];
    uint8_t t0[PACKED(D)];
};

struct encoded_signature {
    uint8_t c_tilde[SEED_BYTES];
    uint8_t z[PACKED(Z_BITS)];
    uint8_t hints[PACKED(1)];
};

#endif
