// The three hashes, and where their sponge lies: "Hashes and sampling" in docs/ntruplus.md.
#ifndef NCCSIGN_NTRUPLUS_SMALL_HASHES_H
#define NCCSIGN_NTRUPLUS_SMALL_HASHES_H

#include "hash/shake.h"
#include "schemes/ntruplus/layout.h"

// The one polynomial. Once it is packed, or before it is needed, there is room to hash.
union room {
    struct poly poly;
    struct {
        uint8_t packed[PACKED_BYTES];
        struct shake shake;
    };
};

static_assert(sizeof(union room) == sizeof(struct poly), "hashing takes no more room");

INLINE void start_hash(struct shake *shake, uint8_t domain) {
    static const uint8_t domains[] = {DOMAIN_F, DOMAIN_G, DOMAIN_H};
    shake_start(shake, SHAKE256_RATE);
    shake_absorb(shake, &domains[domain], 1);
}

INLINE void end_hash(struct shake *shake, void *out, size_t size) {
    shake_finish(shake);
    shake_squeeze(shake, out, size);
}

// F
INLINE void hash_public_key(uint8_t tag[TAG_BYTES], const uint8_t public_key[PACKED_BYTES],
                            struct shake *shake) {
    start_hash(shake, DOMAIN_F);
    shake_absorb(shake, public_key, PACKED_BYTES);
    end_hash(shake, tag, TAG_BYTES);
}

// G
INLINE void hash_r(struct trits *pad, const uint8_t packed_r[PACKED_BYTES], struct shake *shake) {
    start_hash(shake, DOMAIN_G);
    shake_absorb(shake, packed_r, PACKED_BYTES);
    end_hash(shake, pad, TRITS_BYTES);
}

// H. The output may overlap the inputs.
INLINE void hash_message(struct secret_and_r *out, const uint8_t message[MESSAGE_BYTES],
                         const uint8_t tag[TAG_BYTES], struct shake *shake) {
    start_hash(shake, DOMAIN_H);
    shake_absorb(shake, message, MESSAGE_BYTES);
    shake_absorb(shake, tag, TAG_BYTES);
    end_hash(shake, out, sizeof out->secret + TRITS_BYTES);
}

#endif
