// The C interface of NCC-Sign. Every backend's signing library implements all of it.
//
// The caller supplies all memory and randomness, and the size of every buffer but a loaded key.
// Bytes that change during a call are no worse than wrong ones, but a batch's arrays and raw keys
// must hold still. A call takes up to 64 KiB of stack.
#ifndef NCCSIGN_H
#define NCCSIGN_H

#include "library.h"

#ifdef __cplusplus
extern "C" {
#endif

enum nccsign_set {
    NCCSIGN_1,
    NCCSIGN_3,
    NCCSIGN_5P,
    NCCSIGN_5,
    NCCSIGN_SETS
};

// In bytes.
enum nccsign_size {
    NCCSIGN_SEED_SIZE = 32, // zeta, xi and rnd
    NCCSIGN_MU_SIZE = 64,
    NCCSIGN_1_PUBLIC_KEY_SIZE = 1760,
    NCCSIGN_1_PRIVATE_KEY_SIZE = 2688,
    NCCSIGN_1_SIGNATURE_SIZE = 2912,
    NCCSIGN_3_PUBLIC_KEY_SIZE = 2336,
    NCCSIGN_3_PRIVATE_KEY_SIZE = 3552,
    NCCSIGN_3_SIGNATURE_SIZE = 3872,
    NCCSIGN_5P_PUBLIC_KEY_SIZE = 3104,
    NCCSIGN_5P_PRIVATE_KEY_SIZE = 4448,
    NCCSIGN_5P_SIGNATURE_SIZE = 5152,
    NCCSIGN_5_PUBLIC_KEY_SIZE = 3200,
    NCCSIGN_5_PRIVATE_KEY_SIZE = 5568,
    NCCSIGN_5_SIGNATURE_SIZE = 6080,
    NCCSIGN_MAX_KEY_MEMORY = 65536 // Enough for any loaded key.
};

struct nccsign_set_info {
    const char *name;
    unsigned level; // NIST's security category
    size_t public_key_size, private_key_size, signature_size;
    size_t public_memory, private_memory; // as nccsign_key_memory gives them
};

// NULL for an unknown set.
const struct nccsign_set_info *nccsign_set_info(unsigned set);

// The bytes that a loaded key needs, at any alignment; 0 for an unknown set or kind.
// A loaded key must not be moved. It is only ever read, so threads may share it.
size_t nccsign_key_memory(unsigned set, unsigned kind);

// These five fill `key`. On failure it holds no key and no secret.
int nccsign_generate_from(void *key, size_t key_size, unsigned set, nccsign_random *random,
                          void *context);
// One try of the above. After NCCSIGN_ZETA_MEETS_ZERO, xi is the next zeta, beside a new xi.
int nccsign_generate(void *key, size_t key_size, unsigned set, const uint8_t *zeta,
                     size_t zeta_size, const uint8_t *xi, size_t xi_size);
int nccsign_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                         size_t size, int allow_weak);
int nccsign_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                        size_t size);
int nccsign_derive_public(void *key, size_t key_size, const void *private_key);

// Writes a loaded key of either kind as the scheme encodes it.
int nccsign_export(const void *key, uint8_t *bytes, size_t size);
// Writes the public key of a loaded key of either kind.
int nccsign_export_public(const void *key, uint8_t *bytes, size_t size);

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

// Batches, of up to NCCSIGN_MAX_BATCH items, whose hashes share lanes. Each needs this much scratch
// memory, at any alignment, and leaves no secret in it. Signatures lie end to end. A
// message whose pointer is NULL begins where the one before it ends.
enum {
    NCCSIGN_MAX_BATCH = 256
};

size_t nccsign_batch_memory(void);

// Gives what nccsign_sign gives for each message. rnd is 32 bytes for each, or empty. Returns the
// number of attempts in all, or a negative status.
int nccsign_sign_many(const void *key, uint8_t *signatures, size_t signatures_size, size_t count,
                      const void *const *messages, const size_t *message_sizes, const uint8_t *rnd,
                      size_t rnd_size, void *scratch, size_t scratch_size);

// Writes each item's status, and returns how many are not NCCSIGN_OK; or NCCSIGN_BAD_ARGUMENT for
// the count or the scratch memory. Sets may be mixed. A key is loaded if its raw size is 0, and
// otherwise an encoded public key.
int nccsign_verify_many(int *statuses, size_t count, const void *const *keys,
                        const size_t *raw_key_sizes, const uint8_t *signatures,
                        const size_t *signature_sizes, const void *const *messages,
                        const size_t *message_sizes, void *scratch, size_t scratch_size);

#ifdef __cplusplus
}
#endif

#endif
