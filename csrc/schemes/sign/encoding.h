// Packing and unpacking the fields of layout.h.
#ifndef NCCSIGN_SIGN_ENCODING_H
#define NCCSIGN_SIGN_ENCODING_H

#include "schemes/sign/contracts.h"
#include "schemes/sign/layout.h"

static_assert(PACKED(1) >= Z_SLACK, "the hints follow a signature's z");

NOINLINE void pack_z(uint8_t *out, const int32_t *z) {
    pack(out, z, Z_BITS, GAMMA1);
}

NOINLINE void unpack_z(int32_t *z, const uint8_t *in) {
    unpack(z, in, Z_BITS, GAMMA1);
}

NOINLINE void pack_w1(uint8_t *out, const uint8_t *w1) {
    pack_bytes(out, w1, 0);
}

// From bytes of 2 w1 or 2 w1 + 1, modulo 2m.
NOINLINE void pack_halves(uint8_t *out, const uint8_t *halves) {
    pack_bytes(out, halves, 1);
}

NOINLINE void pack_t1(uint8_t *out, const int32_t *t1) {
    pack(out, t1, T1_BITS, 0);
}

NOINLINE void unpack_t1(int32_t *t1, const uint8_t *in) {
    unpack(t1, in, T1_BITS, 0);
}

NOINLINE void pack_t0(uint8_t *out, const int32_t *t0) {
    pack(out, t0, D, T0_MAX);
}

NOINLINE void unpack_t0(int32_t *t0, const uint8_t *in) {
    unpack(t0, in, D, T0_MAX);
}

NOINLINE void pack_s(uint8_t *out, const int32_t *s) {
    pack(out, s, S_BITS, 1);
}

NOINLINE void unpack_s(int32_t *s, const uint8_t *in) {
    unpack(s, in, S_BITS, 1);
}

#endif
