// The C interface: checks every size, then hands over to the parameter set.
#include "nccsign.h"
#include "scheme/instance.h"
#include "scheme/sponge.h"

#define KEY_ALIGNMENT _Alignof(struct key_header)

static const struct instance *const instances[NCCSIGN_SETS] = {
    [NCCSIGN_1] = &nccsign_instance_1,
    [NCCSIGN_3] = &nccsign_instance_3,
    [NCCSIGN_5P] = &nccsign_instance_5p,
    [NCCSIGN_5] = &nccsign_instance_5,
};

static struct key_header *header_in(const void *memory) {
    return (struct key_header *)((const uint8_t *)memory + -(uintptr_t)memory % KEY_ALIGNMENT);
}

// The parameter set of a loaded key of this kind, or NULL if it is not one.
static const struct instance *instance_of(const void *key, unsigned kind) {
    const struct key_header *header = header_in(key);
    return header->kind == kind && header->set < NCCSIGN_SETS ? instances[header->set] : NULL;
}

static size_t encoded_size(const struct instance *instance, unsigned kind) {
    const struct nccsign_probe *sizes = &instance->probe;
    return kind == NCCSIGN_PRIVATE ? sizes->private_key_size : sizes->public_key_size;
}

size_t nccsign_key_memory(unsigned set, unsigned kind) {
    if (set >= NCCSIGN_SETS || (kind != NCCSIGN_PUBLIC && kind != NCCSIGN_PRIVATE))
        return 0;
    const struct instance *instance = instances[set];
    return KEY_ALIGNMENT - 1 +
           (kind == NCCSIGN_PRIVATE ? instance->private_memory : instance->public_memory);
}

static bool has_room(size_t key_size, unsigned set, unsigned kind) {
    return set < NCCSIGN_SETS && key_size >= nccsign_key_memory(set, kind);
}

static int conclude(void *key, size_t key_size, unsigned set, unsigned kind, int status) {
    if (status == NCCSIGN_OK) {
        header_in(key)->kind = kind;
        header_in(key)->set = set;
    } else {
        nccsign_wipe(key, key_size);
    }
    return status;
}

int nccsign_generate(void *key, size_t key_size, unsigned set, const uint8_t *zeta,
                     size_t zeta_size, const uint8_t *xi, size_t xi_size) {
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PRIVATE) && zeta_size == SEED_BYTES &&
        xi_size == SEED_BYTES)
        status = instances[set]->generate(header_in(key), zeta, xi);
    return conclude(key, key_size, set, NCCSIGN_PRIVATE, status);
}

int nccsign_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                         size_t size, int allow_weak) {
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PRIVATE) &&
        size == encoded_size(instances[set], NCCSIGN_PRIVATE))
        status = instances[set]->load_private(header_in(key), bytes, allow_weak);
    return conclude(key, key_size, set, NCCSIGN_PRIVATE, status);
}

int nccsign_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                        size_t size) {
    int status = NCCSIGN_BAD_ARGUMENT;
    if (has_room(key_size, set, NCCSIGN_PUBLIC) &&
        size == encoded_size(instances[set], NCCSIGN_PUBLIC))
        status = instances[set]->load_public(header_in(key), bytes);
    return conclude(key, key_size, set, NCCSIGN_PUBLIC, status);
}

int nccsign_derive_public(void *key, size_t key_size, const void *private_key) {
    const struct instance *instance = instance_of(private_key, NCCSIGN_PRIVATE);
    const unsigned set = header_in(private_key)->set;
    int status = NCCSIGN_BAD_ARGUMENT;
    if (instance && has_room(key_size, set, NCCSIGN_PUBLIC)) {
        instance->derive_public(header_in(key), header_in(private_key));
        status = NCCSIGN_OK;
    }
    return conclude(key, key_size, set, NCCSIGN_PUBLIC, status);
}

int nccsign_export(const void *key, uint8_t *bytes, size_t size) {
    const unsigned kind = header_in(key)->kind == NCCSIGN_PUBLIC ? NCCSIGN_PUBLIC : NCCSIGN_PRIVATE;
    const struct instance *instance = instance_of(key, kind);
    if (!instance || size != encoded_size(instance, kind))
        return NCCSIGN_BAD_ARGUMENT;
    instance->export_key(header_in(key), bytes);
    return NCCSIGN_OK;
}

int nccsign_sign_mu(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *mu,
                    size_t mu_size, const uint8_t *rnd, size_t rnd_size) {
    const struct instance *instance = instance_of(key, NCCSIGN_PRIVATE);
    if (!instance || signature_size != instance->probe.signature_size || mu_size != MU_BYTES ||
        (rnd_size != 0 && rnd_size != SEED_BYTES))
        return NCCSIGN_BAD_ARGUMENT;
    // Two challenges for one mask would give away s1, so mu must not change between its uses.
    uint8_t steady_mu[MU_BYTES];
    memcpy(steady_mu, mu, MU_BYTES);
    return instance->sign(header_in(key), signature, steady_mu, rnd_size ? rnd : NULL);
}

int nccsign_verify_mu(const void *key, const uint8_t *signature, size_t signature_size,
                      const uint8_t *mu, size_t mu_size) {
    const struct instance *instance = instance_of(key, NCCSIGN_PUBLIC);
    if (!instance || signature_size != instance->probe.signature_size || mu_size != MU_BYTES)
        return NCCSIGN_BAD_ARGUMENT;
    return instance->verify(header_in(key), signature, mu);
}

int nccsign_sign(const void *key, uint8_t *signature, size_t signature_size, const uint8_t *message,
                 size_t message_size, const uint8_t *rnd, size_t rnd_size) {
    uint8_t mu[MU_BYTES];
    shake256(mu, MU_BYTES, header_in(key)->tr, SEED_BYTES, message, message_size);
    return nccsign_sign_mu(key, signature, signature_size, mu, MU_BYTES, rnd, rnd_size);
}

int nccsign_verify(const void *key, const uint8_t *signature, size_t signature_size,
                   const uint8_t *message, size_t message_size) {
    uint8_t mu[MU_BYTES];
    shake256(mu, MU_BYTES, header_in(key)->tr, SEED_BYTES, message, message_size);
    return nccsign_verify_mu(key, signature, signature_size, mu, MU_BYTES);
}

const struct nccsign_probe *nccsign_probe(unsigned set) {
    return set < NCCSIGN_SETS ? &instances[set]->probe : NULL;
}

unsigned nccsign_probe_max_streams(void) {
    return KECCAK_MAX_GROUP;
}

void nccsign_probe_shake(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size,
                         size_t rate, unsigned streams) {
    keccak_state states[KECCAK_MAX_GROUP];
    for (unsigned i = 0; i < streams; i++)
        shake_start(&states[i], rate, NO_BYTES, 0, in + i * in_size, in_size);
    shake_squeeze(out, out_size, rate, states, streams);
}
