// The C interface of the KEMs. Every backend's KEM library implements all of it.
//
// The caller supplies all memory and randomness, and the size of every buffer but a loaded key.
// Keys and scratch memory may lie at any alignment. A loaded key must not be moved, and is only
// ever read, so threads may share it. A buffer that changes during a call is no worse than a wrong
// one. A call takes up to 64 KiB of stack, and wipes what it used of that and of the scratch
// memory.
#ifndef NCCSIGN_KEM_H
#define NCCSIGN_KEM_H

#include "library.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    NCCSIGN_KEM_SECRET_SIZE = 32
};

// All in bytes.
struct nccsign_kem_set {
    const char *name;
    size_t public_key_size, private_key_size, ciphertext_size, shared_secret_size;
    size_t public_memory, private_memory; // for a loaded key
    size_t scratch_size;                  // for generating or loading a private key; may be 0
    size_t encapsulation_random_size;
};

// Sets are numbered from 0. NULL past the last.
const struct nccsign_kem_set *nccsign_kem_set(unsigned set);

// Key generation, as a dialogue with the caller's source of random bytes. Each of these returns the
// size of the next request, whose answer goes to nccsign_kem_generate; or NCCSIGN_OK when the key
// is ready; or a negative status. Wipe a key that is abandoned half way.
int nccsign_kem_begin(void *key, size_t key_size, unsigned set);
int nccsign_kem_generate(void *key, size_t key_size, const uint8_t *random, size_t random_size,
                         void *scratch, size_t scratch_size);

// The same dialogue, whole.
int nccsign_kem_generate_from(void *key, size_t key_size, unsigned set, nccsign_random *random,
                              void *context, void *scratch, size_t scratch_size);

// After any failure of these, or of the three above, `key` holds no key and no secret.
int nccsign_kem_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                             size_t size, void *scratch, size_t scratch_size);
int nccsign_kem_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                            size_t size);
int nccsign_kem_derive_public(void *key, size_t key_size, const void *private_key);

// Writes a loaded key of either kind as its scheme encodes it.
int nccsign_kem_export(const void *key, uint8_t *bytes, size_t size);
// Writes the public key of a loaded key of either kind.
int nccsign_kem_export_public(const void *key, uint8_t *bytes, size_t size);

int nccsign_kem_encapsulate(const void *key, uint8_t *secret, size_t secret_size,
                            uint8_t *ciphertext, size_t ciphertext_size, const uint8_t *random,
                            size_t random_size);

// NTRU+ answers a bad ciphertext with NCCSIGN_KEM_CIPHERTEXT_REJECTED and a secret of zeros, which
// must not be used. The other schemes answer it with NCCSIGN_OK and an unrelated secret.
int nccsign_kem_decapsulate(const void *key, uint8_t *secret, size_t secret_size,
                            const uint8_t *ciphertext, size_t ciphertext_size);

#ifdef __cplusplus
}
#endif

#endif
