// The three hashes: "Hashes and sampling" in docs/ntruplus.md.
#ifndef NCCSIGN_NTRUPLUS_HASHES_H
#define NCCSIGN_NTRUPLUS_HASHES_H

#include "hash/sponge.h"
#include "schemes/ntruplus/backend.h"

INLINE void hash_in_domain(void *out, size_t out_size, uint8_t domain, const void *in,
                           size_t in_size) {
    shake256(out, out_size, &domain, 1, in, in_size);
}

// F
INLINE void hash_public_key(uint8_t tag[TAG_BYTES], const uint8_t public_key[PACKED_BYTES]) {
    hash_in_domain(tag, TAG_BYTES, DOMAIN_F, public_key, PACKED_BYTES);
}

// G
INLINE void hash_r(struct trits *pad, const struct poly *r, uint8_t packed[PACKED_BYTES]) {
    pack(packed, r);
    hash_in_domain(pad, TRITS_BYTES, DOMAIN_G, packed, PACKED_BYTES);
}

// H
INLINE void hash_message(struct secret_and_r *out, const struct tagged_message *in) {
    hash_in_domain(out, sizeof out->secret + TRITS_BYTES, DOMAIN_H, in, sizeof *in);
}

#endif
