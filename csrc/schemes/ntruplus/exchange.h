// "Encapsulation" and "Decapsulation" in docs/ntruplus.md.
#ifndef NCCSIGN_NTRUPLUS_EXCHANGE_H
#define NCCSIGN_NTRUPLUS_EXCHANGE_H

#include "schemes/ntruplus/keys.h"
#include "schemes/ntruplus/masking.h"

struct exchange_workspace {
    ALIGNED struct poly r; // Also the ciphertext, which is computed from r or into it.
    union {
        struct poly spare;
        uint8_t packed_r[PACKED_BYTES];
    };
    struct tagged_message tagged;
    struct secret_and_r hashed;
    struct trits pad, m;
};

NOINLINE void make_ciphertext(const struct public_key *key, uint8_t *secret, uint8_t *ciphertext,
                              const uint8_t *message, struct exchange_workspace *work) {
    // Step 1
    memcpy(work->tagged.message, message, MESSAGE_BYTES);
    memcpy(work->tagged.tag, key->tag, TAG_BYTES);
    hash_message(&work->hashed, &work->tagged);
    memcpy(secret, work->hashed.secret, sizeof work->hashed.secret);
    ntt(&work->r, &work->hashed.r);

    // Step 2
    hash_r(&work->m, &work->r, work->packed_r);
    mask_message(&work->m, work->tagged.message);

    // Step 3
    ntt(&work->spare, &work->m);
    multiply_add(&work->r, &key->h, &work->spare);
    pack(ciphertext, &work->r);
}

static void encapsulate(const struct key_header *key, uint8_t *secret, uint8_t *ciphertext,
                        const uint8_t *message) {
    struct exchange_workspace work;
    make_ciphertext((const struct public_key *)key, secret, ciphertext, message, &work);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
}

// What decapsulation reads of a private key.
struct opener {
    const struct multiplier *f, *h_inverse;
    const uint8_t *tag;
};

// Steps 2 and 3: from the ciphertext in work->r to m and r.
static void recover_m_and_r(const struct opener *key, struct exchange_workspace *work) {
    multiply(&work->spare, &work->r, key->f);
    intt(&work->spare);
    reduce_mod3(&work->m, &work->spare);
    ntt(&work->spare, &work->m);
    subtract_multiply(&work->r, &work->spare, key->h_inverse);
}

// Steps 4 to 6, all of which run whatever fails. Returns 1 to reject, else 0.
static uint32_t recover_secret(const struct opener *key, struct exchange_workspace *work) {
    hash_r(&work->pad, &work->r, work->packed_r);
    const uint32_t misfit = unmask_message(work->tagged.message, &work->m, &work->pad);
    memcpy(work->tagged.tag, key->tag, TAG_BYTES);
    hash_message(&work->hashed, &work->tagged);
    ntt(&work->spare, &work->hashed.r);
    return misfit | differ_mod_q(&work->r, &work->spare);
}

// Returns 1 to reject, else 0.
NOINLINE uint32_t open_ciphertext(const struct opener *key, uint8_t *secret,
                                  const uint8_t *ciphertext, struct exchange_workspace *work) {
    static const uint8_t zeros[NCCSIGN_KEM_SECRET_SIZE];
    if (declassified(unpack(&work->r, ciphertext))) { // Step 1. The ciphertext is public.
        memcpy(secret, zeros, sizeof zeros);
        return 1;
    }
    recover_m_and_r(key, work);
    const uint32_t rejected = recover_secret(key, work);
    select_bytes(work->hashed.secret, mask_if_nonzero(rejected), zeros, work->hashed.secret,
                 sizeof zeros);
    memcpy(secret, work->hashed.secret, sizeof zeros);
    return declassified(rejected); // The caller learns the verdict, but not its reason.
}

// With no branch, so that both verdicts take the same time.
INLINE int status_of(uint32_t rejected) {
    return (int)select32(mask_if_nonzero(rejected), (uint32_t)NCCSIGN_KEM_CIPHERTEXT_REJECTED,
                         NCCSIGN_OK);
}

static int decapsulate(const struct key_header *header, uint8_t *secret,
                       const uint8_t *ciphertext) {
    const struct private_key *key = (const struct private_key *)header;
    const struct opener opener = {&key->f, &key->h_inverse, key->encoded.tag};
    struct exchange_workspace work;
    const uint32_t rejected = open_ciphertext(&opener, secret, ciphertext, &work);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status_of(rejected);
}

static int decapsulate_once(uint8_t *secret, const uint8_t *ciphertext,
                            const uint8_t *private_key) {
    const struct encoded_private_key *sk = (const struct encoded_private_key *)private_key;
    ALIGNED struct multiplier h_inverse; // Anyone can compute it from the public key.
    struct {
        struct exchange_workspace exchange;
        ALIGNED struct multiplier f;
    } work;
    unpack(&work.exchange.r, sk->h_inverse);
    prepare(&h_inverse, &work.exchange.r);
    unpack(&work.exchange.r, sk->f);
    prepare(&work.f, &work.exchange.r);
    const struct opener opener = {&work.f, &h_inverse, sk->tag};
    const uint32_t rejected = open_ciphertext(&opener, secret, ciphertext, &work.exchange);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status_of(rejected);
}

#endif
