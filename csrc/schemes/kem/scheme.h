// What the KEMs' C interface knows of a parameter set.
//
// api.c has checked every size and aligned the keys and the scratch memory. It writes each key's
// header, wipes a key that fails, and guards the calls that handle secrets. The scheme wipes its
// stack and what it used of the scratch memory. It uses one reading of each bit of an input, or
// copies the input first, since another thread may change it.
#ifndef NCCSIGN_KEM_SCHEME_H
#define NCCSIGN_KEM_SCHEME_H

#include "common/guard.h"
#include "common/key.h"
#include "kem.h"
#include "probe.h"

struct kem_scheme {
    struct nccsign_kem_set set;

    unsigned first_request;
    // Takes the answer to a request; key->draws came before it. Until this returns NCCSIGN_OK, the
    // rest of the key is the scheme's to keep its progress in, and starts with any contents.
    // Returns as nccsign_kem_generate does. With NULL for scratch memory, it uses the stack.
    int (*generate)(struct key_header *key, const uint8_t *random, void *scratch);

    int (*load_private)(struct key_header *key, const uint8_t *bytes, void *scratch);
    int (*load_public)(struct key_header *key, const uint8_t *bytes);
    void (*derive_public)(struct key_header *key, const struct key_header *private_key);
    // Where a loaded key keeps its bytes, and where a private key keeps its public key's.
    size_t public_encoding, private_encoding, public_encoding_in_private;

    void (*encapsulate)(const struct key_header *key, uint8_t *secret, uint8_t *ciphertext,
                        const uint8_t *random);
    int (*decapsulate)(const struct key_header *key, uint8_t *secret, const uint8_t *ciphertext);

    const struct nccsign_kernel *kernels; // See common/kernel_table.h.
};

// The set of a loaded key of this kind, or NULL if it is not one.
#define kem_scheme_of PREFIXED(kem_scheme_of)
const struct kem_scheme *kem_scheme_of(const void *key, unsigned kind);

#define MAX_REQUEST 4096 // No set asks for more random bytes at once.

// The whole dialogue of key generation, from a header with no draws. The source runs between the
// guarded steps, when no register holds a secret.
INLINE int generate_from(const struct kem_scheme *scheme, struct key_header *key,
                         nccsign_random *random, void *context, void *scratch) {
    uint8_t answer[MAX_REQUEST];
    int status = (int)scheme->first_request;
    for (; status > 0; key->draws++) {
        const size_t size = (size_t)status;
        const bool failed = random(context, answer, size), guard = enter_secret_call();
        status = failed ? NCCSIGN_RANDOM_FAILED : scheme->generate(key, answer, scratch);
        nccsign_wipe(answer, size);
        status = leave_secret_call(guard, status);
    }
    return status;
}

#endif
