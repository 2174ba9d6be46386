// The C interface that Python calls. Every backend's library implements all of it.
//
// The caller supplies all memory and randomness, and the size of every buffer but a loaded key.
// No bit of an input is used twice, so a buffer that changes during a call is no worse than a wrong
// one. A call takes up to 64 KiB of stack.
#ifndef NCCSIGN_H
#define NCCSIGN_H

#include <stddef.h>
#include <stdint.h>

enum nccsign_set {
    NCCSIGN_1,
    NCCSIGN_3,
    NCCSIGN_5P,
    NCCSIGN_5,
    NCCSIGN_SETS
};

enum nccsign_kind {
    NCCSIGN_PUBLIC = 1,
    NCCSIGN_PRIVATE = 2
};

enum nccsign_status {
    NCCSIGN_OK = 0,
    NCCSIGN_BAD_ARGUMENT = -1,
    NCCSIGN_ZETA_MEETS_ZERO = -2,
    NCCSIGN_T1_OUT_OF_RANGE = -3,
    NCCSIGN_SECRET_OUT_OF_RANGE = -4,
    NCCSIGN_KEY_INCONSISTENT = -5,
    NCCSIGN_KEY_WEAK = -6,
    NCCSIGN_TOO_MANY_ATTEMPTS = -7,
    NCCSIGN_Z_OUT_OF_RANGE = -8,
    NCCSIGN_TOO_MANY_HINTS = -9,
    NCCSIGN_HASH_DIFFERS = -10
};

// The bytes that a loaded key needs, at any alignment; 0 for an unknown set or kind.
// A loaded key must not be moved. It is only ever read, so threads may share it.
size_t nccsign_key_memory(unsigned set, unsigned kind);

// These four fill `key`. On failure it holds no key and no secret.
// After NCCSIGN_ZETA_MEETS_ZERO the scheme takes xi as the next zeta, and draws a new xi.
int nccsign_generate(void *key, size_t key_size, unsigned set, const uint8_t *zeta,
                     size_t zeta_size, const uint8_t *xi, size_t xi_size);
int nccsign_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                         size_t size, int allow_weak);
int nccsign_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                        size_t size);
int nccsign_derive_public(void *key, size_t key_size, const void *private_key);

// Writes a loaded key of either kind as the scheme encodes it.
int nccsign_export(const void *key, uint8_t *bytes, size_t size);

// These return the number of attempts, or a negative status. rnd is 32 bytes, or empty for a
// deterministic signature. mu is 64 bytes.
int nccsign_sign(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *message,
                 size_t message_size, const uint8_t *rnd, size_t rnd_size);
int nccsign_sign_mu(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *mu,
                    size_t mu_size, const uint8_t *rnd, size_t rnd_size);

int nccsign_verify(const void *key, const uint8_t *signature, size_t signature_size,
                   const uint8_t *message, size_t message_size);
int nccsign_verify_mu(const void *key, const uint8_t *signature, size_t signature_size,
                      const uint8_t *mu, size_t mu_size);

// Zeroes memory in a way that the compiler cannot remove.
void nccsign_wipe(void *memory, size_t size);

// The vector backend that this CPU and operating system can run, or NULL. Ask the `ref` library.
const char *nccsign_vector_backend(void);

// The name of a Keccak path that this CPU can run, best first; NULL past the last.
const char *nccsign_keccak_path(unsigned index);
// Picks one of them. Until then the path in use is the last, which every CPU can run.
int nccsign_use_keccak_path(unsigned index);

#endif
