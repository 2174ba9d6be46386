// A set's calls in one_shot.h, over the steps in once.h or small/once.h. Here are the sizes, the
// random bytes, the hash of the message, the guard, and the zeros after a failure.
#include "common/secrets.h"
#include "schemes/sign/layout.h"
#include "schemes/sign/message.h"
#include "schemes/sign/seeds.h"

enum {
    PUBLIC_KEY_BYTES = sizeof(struct encoded_public_key),
    PRIVATE_KEY_BYTES = sizeof(struct encoded_private_key),
    SIGNATURE_BYTES = sizeof(struct encoded_signature)
};

int OF_SET(keypair)(uint8_t public_key[PUBLIC_KEY_BYTES], uint8_t private_key[PRIVATE_KEY_BYTES],
                    nccsign_random *random, void *context) {
    struct seeds seeds = {.status = random ? NCCSIGN_ZETA_MEETS_ZERO : NCCSIGN_BAD_ARGUMENT};
    while (next_seeds(&seeds, random, context)) {
        const bool guard = enter_secret_call();
        const int status = keypair_once(public_key, private_key, seeds.zeta, seeds.xi);
        seeds.status = leave_secret_call(guard, status);
    }
    if (seeds.status != NCCSIGN_OK) {
        nccsign_wipe(public_key, PUBLIC_KEY_BYTES);
        nccsign_wipe(private_key, PRIVATE_KEY_BYTES);
    }
    return seeds.status;
}

// ---- Signing 1 and Verification 4

static int begin_mu(struct message *message, const uint8_t tr[SEED_BYTES], const uint8_t *key,
                    uint32_t key_size) {
    shake_start(&message->mu, SHAKE256_RATE);
    shake_absorb(&message->mu, tr, SEED_BYTES);
    message->key = key;
    message->mark = MESSAGE_IS_OPEN;
    message->purpose = key_size;
    return NCCSIGN_OK;
}

// Closes the message. Returns its key, or NULL if it was not open for a key of this size.
static const uint8_t *end_mu(uint8_t mu[MU_BYTES], struct message *message, uint32_t key_size) {
    const bool fits = is_open(message) && message->purpose == key_size;
    message->mark = 0;
    if (!fits)
        return NULL;
    shake_finish(&message->mu);
    shake_squeeze(&message->mu, mu, MU_BYTES);
    return message->key;
}

// ---- Signing

// The key is NULL if the message was not open.
static int sign_mu(uint8_t *signature, const uint8_t *private_key, const uint8_t mu[MU_BYTES],
                   nccsign_random *random, void *context) {
    uint8_t rnd[SEED_BYTES];
    int status = private_key ? NCCSIGN_OK : NCCSIGN_BAD_ARGUMENT;
    if (private_key && random && random(context, rnd, sizeof rnd))
        status = NCCSIGN_RANDOM_FAILED;
    const bool guard = enter_secret_call();
    if (status == NCCSIGN_OK)
        status = sign_once(signature, private_key, mu, random ? rnd : NULL);
    if (status != NCCSIGN_OK)
        nccsign_wipe(signature, SIGNATURE_BYTES);
    nccsign_wipe(rnd, sizeof rnd);
    return leave_secret_call(guard, status);
}

int OF_SET(sign_begin)(struct nccsign_message *message,
                       const uint8_t private_key[PRIVATE_KEY_BYTES]) {
    uint8_t tr[SEED_BYTES];
    memcpy(tr, private_key + offsetof(struct encoded_private_key, tr), SEED_BYTES);
    DECLASSIFY(tr, SEED_BYTES); // It is the hash of the public key.
    return begin_mu(message_in(message), tr, private_key, PRIVATE_KEY_BYTES);
}

int OF_SET(sign_end)(struct nccsign_message *message, uint8_t signature[SIGNATURE_BYTES],
                     nccsign_random *random, void *context) {
    uint8_t mu[MU_BYTES];
    const uint8_t *private_key = end_mu(mu, message_in(message), PRIVATE_KEY_BYTES);
    return sign_mu(signature, private_key, mu, random, context);
}

int OF_SET(sign)(uint8_t signature[SIGNATURE_BYTES], const uint8_t *bytes, size_t size,
                 const uint8_t private_key[PRIVATE_KEY_BYTES], nccsign_random *random,
                 void *context) {
    struct nccsign_message message;
    OF_SET(sign_begin)(&message, private_key);
    nccsign_message_add(&message, bytes, size);
    return OF_SET(sign_end)(&message, signature, random, context);
}

// ---- Verification

int OF_SET(verify_begin)(struct nccsign_message *opaque, const uint8_t *public_key,
                         size_t public_key_size) {
    struct message *message = message_in(opaque);
    message->mark = 0;
    if (public_key_size != PUBLIC_KEY_BYTES)
        return NCCSIGN_BAD_ARGUMENT;
    uint8_t tr[SEED_BYTES];
    shake_start(&message->mu, SHAKE256_RATE);
    shake_absorb(&message->mu, public_key, PUBLIC_KEY_BYTES);
    shake_finish(&message->mu);
    shake_squeeze(&message->mu, tr, SEED_BYTES);
    return begin_mu(message, tr, public_key, PUBLIC_KEY_BYTES);
}

int OF_SET(verify_end)(struct nccsign_message *message, const uint8_t *signature,
                       size_t signature_size) {
    uint8_t mu[MU_BYTES];
    const uint8_t *public_key = end_mu(mu, message_in(message), PUBLIC_KEY_BYTES);
    if (!public_key || signature_size != SIGNATURE_BYTES)
        return NCCSIGN_BAD_ARGUMENT;
    return verify_once(signature, public_key, mu);
}

#ifdef SMALL_STACK

// In a frame of its own, which is gone before the polynomial's comes.
NOINLINE void find_mu(uint8_t mu[MU_BYTES], const uint8_t *public_key, const uint8_t *bytes,
                      size_t size) {
    struct nccsign_message message;
    OF_SET(verify_begin)(&message, public_key, PUBLIC_KEY_BYTES);
    nccsign_message_add(&message, bytes, size);
    end_mu(mu, message_in(&message), PUBLIC_KEY_BYTES);
}

INLINE int verify_whole(const uint8_t *signature, const uint8_t *public_key, const uint8_t *bytes,
                        size_t size) {
    uint8_t mu[MU_BYTES];
    find_mu(mu, public_key, bytes, size);
    return verify_once(signature, public_key, mu);
}

#endif

int OF_SET(verify)(const uint8_t *signature, size_t signature_size, const uint8_t *bytes,
                   size_t size, const uint8_t *public_key, size_t public_key_size) {
    if (signature_size != SIGNATURE_BYTES || public_key_size != PUBLIC_KEY_BYTES)
        return NCCSIGN_BAD_ARGUMENT;
    return verify_whole(signature, public_key, bytes, size);
}
