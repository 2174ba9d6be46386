// The C interface: checks every size, then hands over to the parameter set.
#include "common/guard.h"
#include "common/kernel_table.h"
#include "schemes/sign/scheme.h"
#include "schemes/sign/seeds.h"

#define SCHEME_ENTRY(number, name) [number] = &name,

const struct sign_scheme *const sign_schemes[NCCSIGN_SETS] = {SIGN_SETS(SCHEME_ENTRY)};

const struct nccsign_set_info *nccsign_set_info(unsigned set) {
    return set < NCCSIGN_SETS ? &sign_schemes[set]->set : NULL;
}

size_t nccsign_key_memory(unsigned set, unsigned kind) {
    const struct nccsign_set_info *info = nccsign_set_info(set);
    if (!info)
        return 0;
    return kind == NCCSIGN_PRIVATE  ? info->private_memory
           : kind == NCCSIGN_PUBLIC ? info->public_memory
                                    : 0;
}

static bool has_room(size_t key_size, unsigned set, unsigned kind) {
    return set < NCCSIGN_SETS && key_size >= nccsign_key_memory(set, kind);
}

static int generate(void *key, unsigned set, const uint8_t *zeta, const uint8_t *xi) {
    *header_in(key) = (struct key_header){0};
    return sign_schemes[set]->generate(key_in(key), zeta, xi);
}

int nccsign_generate(void *key, size_t key_size, unsigned set, const uint8_t *zeta,
                     size_t zeta_size, const uint8_t *xi, size_t xi_size) {
    const bool guard = enter_secret_call();
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PRIVATE) && zeta_size == SEED_BYTES &&
        xi_size == SEED_BYTES)
        status = generate(key, set, zeta, xi);
    conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PRIVATE, set, status);
    return leave_secret_call(guard, status);
}

int nccsign_generate_from(void *key, size_t key_size, unsigned set, nccsign_random *random,
                          void *context) {
    if (!has_room(key_size, set, NCCSIGN_PRIVATE) || !random)
        return conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PRIVATE, set, NCCSIGN_BAD_ARGUMENT);
    struct seeds seeds = {.status = NCCSIGN_ZETA_MEETS_ZERO};
    while (next_seeds(&seeds, random, context)) {
        const bool guard = enter_secret_call();
        seeds.status = leave_secret_call(guard, generate(key, set, seeds.zeta, seeds.xi));
    }
    return conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PRIVATE, set, seeds.status);
}

int nccsign_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                         size_t size, int allow_weak) {
    const bool guard = enter_secret_call();
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PRIVATE) && size == sign_schemes[set]->set.private_key_size)
        status = sign_schemes[set]->load_private(key_in(key), bytes, allow_weak);
    conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PRIVATE, set, status);
    return leave_secret_call(guard, status);
}

int nccsign_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                        size_t size) {
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PUBLIC) && size == sign_schemes[set]->set.public_key_size)
        status = sign_schemes[set]->load_public(key_in(key), bytes);
    return conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PUBLIC, set, status);
}

int nccsign_derive_public(void *key, size_t key_size, const void *private_key) {
    const struct sign_scheme *scheme = scheme_of(private_key, NCCSIGN_PRIVATE);
    const unsigned set = header_in(private_key)->set;
    int status = NCCSIGN_BAD_ARGUMENT;
    if (scheme && has_room(key_size, set, NCCSIGN_PUBLIC)) {
        scheme->derive_public(key_in(key), key_in(private_key));
        status = NCCSIGN_OK;
    }
    return conclude_key(key, key_size, SIGNING_KEY, NCCSIGN_PUBLIC, set, status);
}

int nccsign_export_public(const void *key, uint8_t *bytes, size_t size) {
    const unsigned kind = header_in(key)->kind == NCCSIGN_PUBLIC ? NCCSIGN_PUBLIC : NCCSIGN_PRIVATE;
    const struct sign_scheme *scheme = scheme_of(key, kind);
    if (!scheme || size != scheme->set.public_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    memcpy(bytes, scheme->encoding(key_in(key), NCCSIGN_PUBLIC), size);
    return NCCSIGN_OK;
}

int nccsign_export(const void *key, uint8_t *bytes, size_t size) {
    const struct sign_scheme *scheme = scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme)
        return nccsign_export_public(key, bytes, size);
    if (size != scheme->set.private_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    const bool guard = enter_secret_call();
    memcpy(bytes, scheme->encoding(key_in(key), NCCSIGN_PRIVATE), size);
    return leave_secret_call(guard, NCCSIGN_OK);
}

int nccsign_sign_mu(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *mu,
                    size_t mu_size, const uint8_t *rnd, size_t rnd_size) {
    const struct sign_scheme *scheme = scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme || signature_size != scheme->set.signature_size || mu_size != MU_BYTES ||
        (rnd_size != 0 && rnd_size != SEED_BYTES))
        return NCCSIGN_BAD_ARGUMENT;
    // Two challenges for one mask would give away s1, so mu must not change between its uses.
    uint8_t steady_mu[MU_BYTES];
    memcpy(steady_mu, mu, MU_BYTES);
    const bool guard = enter_secret_call();
    const int attempts = scheme->sign(key_in(key), signature, steady_mu, rnd_size ? rnd : NULL);
    return leave_secret_call(guard, attempts);
}

int nccsign_sign(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *message,
                 size_t message_size, const uint8_t *rnd, size_t rnd_size) {
    if (!scheme_of(key, NCCSIGN_PRIVATE))
        return NCCSIGN_BAD_ARGUMENT;
    uint8_t mu[MU_BYTES];
    struct sponge stream;
    start_mu(&stream, mu, key_in(key)->tr, message, message_size);
    sponge_finish(&stream);
    return nccsign_sign_mu(key, signature, signature_size, mu, MU_BYTES, rnd, rnd_size);
}

// Verification 1, and then the rest.
static int verify(const void *key, const uint8_t *signature, size_t signature_size,
                  const uint8_t *mu, struct sponge *mu_stream) {
    const struct sign_scheme *scheme = scheme_of(key, NCCSIGN_PUBLIC);
    if (!scheme || signature_size != scheme->set.signature_size)
        return NCCSIGN_BAD_ARGUMENT;
    return scheme->verify(key_in(key), signature, mu, mu_stream);
}

int nccsign_verify_mu(const void *key, const uint8_t *signature, size_t signature_size,
                      const uint8_t *mu, size_t mu_size) {
    return mu_size == MU_BYTES ? verify(key, signature, signature_size, mu, NULL)
                               : NCCSIGN_BAD_ARGUMENT;
}

int nccsign_verify(const void *key, const uint8_t *signature, size_t signature_size,
                   const uint8_t *message, size_t message_size) {
    if (!scheme_of(key, NCCSIGN_PUBLIC))
        return NCCSIGN_BAD_ARGUMENT;
    uint8_t mu[MU_BYTES];
    struct sponge stream;
    start_mu(&stream, mu, key_in(key)->tr, message, message_size);
    return verify(key, signature, signature_size, mu, &stream);
}

#ifdef NCCSIGN_PROBES
const struct nccsign_kernel *nccsign_probe_kernel(unsigned set, unsigned index) {
    return set < NCCSIGN_SETS ? kernel_in(sign_schemes[set]->kernels, index) : NULL;
}
#endif
