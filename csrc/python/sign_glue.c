#include "python/sign_glue.h"
#include "python/drawn.h"
#include "python/keys.h"
#include "schemes/sign/scheme.h"

const char *nccsign_python_encoding(const void *key, unsigned kind) {
    const struct sign_scheme *scheme = scheme_of(key, NCCSIGN_PRIVATE);
    return scheme ? scheme->encoding(key_in(key), kind) : NULL;
}

int nccsign_python_sign(const void *key, uint8_t *signature, size_t signature_size,
                        const uint8_t *message, size_t message_size, nccsign_random *random,
                        void *context) {
    uint8_t rnd[NCCSIGN_SEED_SIZE];
    int result = NCCSIGN_RANDOM_FAILED;
    if (random(context, rnd, sizeof rnd) == 0)
        result =
            nccsign_sign(key, signature, signature_size, message, message_size, rnd, sizeof rnd);
    return forget_drawn(rnd, sizeof rnd, result);
}

int nccsign_python_sign_mu(const void *key, uint8_t *signature, size_t signature_size,
                           const uint8_t *mu, size_t mu_size, nccsign_random *random,
                           void *context) {
    uint8_t rnd[NCCSIGN_SEED_SIZE];
    int result = NCCSIGN_RANDOM_FAILED;
    if (random(context, rnd, sizeof rnd) == 0)
        result = nccsign_sign_mu(key, signature, signature_size, mu, mu_size, rnd, sizeof rnd);
    return forget_drawn(rnd, sizeof rnd, result);
}

int nccsign_python_sign_many(const void *key, uint8_t *signatures, size_t signatures_size,
                             size_t count, const void *const *messages, const size_t *message_sizes,
                             nccsign_random *random, void *context, void *scratch,
                             size_t scratch_size) {
    if (count > NCCSIGN_MAX_BATCH)
        return NCCSIGN_BAD_ARGUMENT;
    uint8_t rnd[NCCSIGN_MAX_BATCH * NCCSIGN_SEED_SIZE];
    const size_t size = count * NCCSIGN_SEED_SIZE;
    int result = NCCSIGN_RANDOM_FAILED;
    if (random(context, rnd, size) == 0)
        result = nccsign_sign_many(key, signatures, signatures_size, count, messages, message_sizes,
                                   rnd, size, scratch, scratch_size);
    return forget_drawn(rnd, size, result);
}
