// H(b, x), and what it is applied to. Each input begins with its byte b.
#ifndef NCCSIGN_SNTRUP_HASHES_H
#define NCCSIGN_SNTRUP_HASHES_H

#include "hash/sha512.h"
#include "schemes/sntrup/params.h"

enum hash_domain {
    REJECTED_SECRET,
    ACCEPTED_SECRET,
    CONFIRMATION,
    SMALL_INPUT,
    PUBLIC_KEY
};

INLINE void hash(uint8_t out[HASH_BYTES], const void *input, size_t size) {
    uint8_t digest[64];
    sha512(digest, input, size);
    memcpy(out, digest, HASH_BYTES);
}

// H(2, t | H(4, pk))
INLINE void hash_confirmation(uint8_t out[HASH_BYTES], const uint8_t t[HASH_BYTES],
                              const uint8_t key_hash[HASH_BYTES]) {
    uint8_t input[1 + 2 * HASH_BYTES] = {CONFIRMATION};
    memcpy(input + 1, t, HASH_BYTES);
    memcpy(input + 1 + HASH_BYTES, key_hash, HASH_BYTES);
    hash(out, input, sizeof input);
}

// H(3, bytes)
INLINE void hash_small(uint8_t out[HASH_BYTES], const uint8_t bytes[SMALL_BYTES]) {
    uint8_t input[1 + SMALL_BYTES];
    input[0] = SMALL_INPUT;
    memcpy(input + 1, bytes, SMALL_BYTES);
    hash(out, input, sizeof input);
}

#endif
