// The steps of the one-shot calls, where the stack has room for a loaded key. small/once.h has them
// for where it has not.
#ifndef NCCSIGN_SIGN_ONCE_H
#define NCCSIGN_SIGN_ONCE_H

#include "schemes/sign/sign.h"
#include "schemes/sign/verify.h"

static int keypair_once(uint8_t *public_key, uint8_t *private_key, const uint8_t *zeta,
                        const uint8_t *xi) {
    struct private_key key;
    key.common.header = (struct key_header){.only_encoded = true};
    const int status = generate(&key.common, zeta, xi);
    if (status == NCCSIGN_OK) {
        memcpy(public_key, &key.encoded_public, sizeof key.encoded_public);
        memcpy(private_key, &key.encoded, sizeof key.encoded);
    }
    // The public key too, so that the stack is the same for every secret. a_hat follows from zeta.
    nccsign_wipe(&key.common, sizeof key.common);
    nccsign_wipe(&key.encoded, sizeof key - offsetof(struct private_key, encoded));
    return status;
}

// rnd is NULL for a deterministic signature.
static int sign_once(uint8_t *signature, const uint8_t *private_key, const uint8_t mu[MU_BYTES],
                     const uint8_t *rnd) {
    struct private_key key;
    int status = trust_private(&key, private_key);
    if (status == NCCSIGN_OK)
        status = sign(&key.common, signature, mu, rnd);
    nccsign_wipe(&key, sizeof key);
    return status < 0 ? status : NCCSIGN_OK;
}

static int verify_once(const uint8_t *signature, const uint8_t *public_key,
                       const uint8_t mu[MU_BYTES]) {
    struct item item;
    struct sponge *streams[2];
    const size_t count = begin_item(&item, NULL, public_key, signature, streams);
    sponge_finish_carrying(streams[0], streams + 1, count - 1);
    const int status = continue_item(&item, mu, streams);
    return status == NCCSIGN_OK ? end_item(&item) : status;
}

// With the whole message at hand, tr can ride beside ExpandA, and mu beside the challenge.
static int verify_whole(const uint8_t *signature, const uint8_t *public_key, const uint8_t *bytes,
                        size_t size) {
    struct public_key key;
    const int status = load_public(&key.common, public_key);
    if (status != NCCSIGN_OK)
        return status;
    uint8_t mu[MU_BYTES];
    struct sponge stream;
    start_mu(&stream, mu, key.common.tr, bytes, size);
    return verify(&key.common, signature, mu, &stream);
}

#endif
