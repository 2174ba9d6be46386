#include "python/kem_glue.h"
#include "python/drawn.h"
#include "python/keys.h"
#include "schemes/kem/scheme.h"

const char *nccsign_python_encoding(const void *key, unsigned kind) {
    const struct kem_scheme *scheme = kem_scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme)
        return NULL;
    const size_t at =
        kind == NCCSIGN_PRIVATE ? scheme->private_encoding : scheme->public_encoding_in_private;
    return at ? (const char *)header_in(key) + at : NULL;
}

int nccsign_python_encapsulate(const void *key, uint8_t *result, size_t result_size,
                               nccsign_random *random, void *context) {
    const size_t secret_size = NCCSIGN_KEM_SECRET_SIZE;
    const struct kem_scheme *scheme = kem_scheme_of(key, NCCSIGN_PUBLIC);
    if (!scheme || result_size < secret_size)
        return NCCSIGN_BAD_ARGUMENT;
    uint8_t coins[MAX_REQUEST];
    const size_t size = scheme->set.encapsulation_random_size;
    int status = NCCSIGN_RANDOM_FAILED;
    if (random(context, coins, size) == 0)
        status = nccsign_kem_encapsulate(key, result, secret_size, result + secret_size,
                                         result_size - secret_size, coins, size);
    return forget_drawn(coins, size, status);
}
