// Encapsulation and decapsulation.
#ifndef NCCSIGN_SNTRUP_EXCHANGE_H
#define NCCSIGN_SNTRUP_EXCHANGE_H

#include "schemes/sntrup/keys.h"

struct ciphertext {
    uint8_t rounded[ROUNDED_BYTES], confirmation[HASH_BYTES];
};

// What the shared secret is the hash of.
struct transcript {
    uint8_t domain, t[HASH_BYTES];
    struct ciphertext ct;
};

// Encapsulation, steps 1 and 2, once r is drawn. It spends r.
NOINLINE void encrypt(struct ciphertext *ct, uint8_t t[HASH_BYTES], poly *r,
                      const struct public_part *key) {
    uint8_t packed[SMALL_BYTES];
    pack_small(packed, r);
    hash_small(t, packed);
    hash_confirmation(ct->confirmation, t, key->key_hash);
    multiply(r, &key->h, r);
    pack_rounded(ct->rounded, r);
}

// Encapsulation
NOINLINE void make_ciphertext(const struct public_part *key, uint8_t secret[HASH_BYTES],
                              uint8_t *ciphertext, const uint8_t random[SAMPLE_BYTES]) {
    struct transcript transcript;
    ALIGNED poly r;
    sample_short(&r, random);
    encrypt(&transcript.ct, transcript.t, &r, key);
    memcpy(ciphertext, &transcript.ct, sizeof transcript.ct);
    transcript.domain = ACCEPTED_SECRET;
    hash(secret, &transcript, sizeof transcript);
}

// Decapsulation, steps 1 and 2. A product of small polynomials is too small to wrap modulo q.
INLINE void decrypt(poly *r, const struct ciphertext *ct, const struct private_key *key) {
    static_assert(2 * P <= HALF, "e v is exact");
    unpack_rounded(r, ct->rounded);
    multiply(r, &key->three_f, r);
    reduce_mod3(r, r);
    multiply(r, &key->v, r);
    reduce_mod3(r, r);
    force_short(r);
}

// Decapsulation, step 4. The transcript has t and ct, and `expected` is ct'.
NOINLINE void conclude(uint8_t secret[HASH_BYTES], struct transcript *transcript,
                       const struct ciphertext *expected, const uint8_t rho_hash[HASH_BYTES]) {
    const uint32_t rejected = mask_if_nonzero(
        differ((const uint8_t *)&transcript->ct, (const uint8_t *)expected, sizeof *expected));
    transcript->domain = (uint8_t)select32(rejected, REJECTED_SECRET, ACCEPTED_SECRET);
    select_bytes(transcript->t, rejected, rho_hash, transcript->t, HASH_BYTES);
    hash(secret, transcript, sizeof *transcript);
}

// Decapsulation
NOINLINE void open_ciphertext(const struct private_key *key, uint8_t secret[HASH_BYTES],
                              const uint8_t *ciphertext) {
    struct transcript transcript;
    struct ciphertext expected;
    ALIGNED poly r;
    memcpy(&transcript.ct, ciphertext, sizeof transcript.ct);
    decrypt(&r, &transcript.ct, key);
    encrypt(&expected, transcript.t, &r, &key->public_part);
    conclude(secret, &transcript, &expected, key->rho_hash);
}

static void encapsulate(const struct key_header *key, uint8_t *secret, uint8_t *ciphertext,
                        const uint8_t *random) {
    make_ciphertext(&((const struct public_key *)key)->public_part, secret, ciphertext, random);
    wipe_stack();
}

static int decapsulate(const struct key_header *key, uint8_t *secret, const uint8_t *ciphertext) {
    open_ciphertext((const struct private_key *)key, secret, ciphertext);
    wipe_stack();
    return NCCSIGN_OK;
}

static int decapsulate_once(uint8_t *secret, const uint8_t *ciphertext,
                            const uint8_t *private_key) {
    struct private_key key;
    trust_private(&key, (const struct encoded_private_key *)private_key);
    open_ciphertext(&key, secret, ciphertext);
    wipe_stack();
    nccsign_wipe(&key, offsetof(struct private_key, encoded)); // The rest is unwritten.
    return NCCSIGN_OK;
}

#endif
