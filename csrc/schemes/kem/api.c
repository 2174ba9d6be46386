// The KEMs' C interface: checks every size, then hands over to the parameter set.
#include "common/guard.h"
#include "common/kernel_table.h"
#include "schemes/kem/scheme.h"

#include "schemes/ntru/sets.h"
#include "schemes/ntruplus/sets.h"
#include "schemes/sntrup/sets.h"

#define EACH_SET(SET) NTRUPLUS_SETS(SET) SNTRUP_SETS(SET) NTRU_SETS(SET)
#define DECLARE(name) extern const struct kem_scheme name;
#define ADDRESS(name) &name,

EACH_SET(DECLARE)
static const struct kem_scheme *const schemes[] = {EACH_SET(ADDRESS)};
static const unsigned sets = sizeof schemes / sizeof *schemes;

enum {
    UNFINISHED = NCCSIGN_PRIVATE + 1 // The kind of a key that is being generated.
};

static const struct kem_scheme *scheme_number(unsigned set) {
    return set < sets ? schemes[set] : NULL;
}

const struct kem_scheme *kem_scheme_of(const void *key, unsigned kind) {
    return is_key(key, KEM_KEY, kind, sets) ? schemes[header_in(key)->set] : NULL;
}

static bool fits_private_key(const struct kem_scheme *scheme, size_t key_size,
                             size_t scratch_size) {
    return scheme && key_size >= scheme->set.private_memory &&
           scratch_size >= scheme->set.scratch_size;
}

static void *scratch_for(const struct kem_scheme *scheme, void *scratch) {
    return scheme->set.scratch_size ? aligned_within(scratch) : NULL;
}

static int refuse_key(void *key, size_t key_size) {
    nccsign_wipe(key, key_size);
    return NCCSIGN_BAD_ARGUMENT;
}

const struct nccsign_kem_set *nccsign_kem_set(unsigned set) {
    const struct kem_scheme *scheme = scheme_number(set);
    return scheme ? &scheme->set : NULL;
}

int nccsign_kem_begin(void *key, size_t key_size, unsigned set) {
    const struct kem_scheme *scheme = scheme_number(set);
    if (!scheme || key_size < scheme->set.private_memory)
        return refuse_key(key, key_size);
    conclude_key(key, key_size, KEM_KEY, UNFINISHED, set, NCCSIGN_OK);
    header_in(key)->wanted = scheme->first_request;
    return (int)scheme->first_request;
}

int nccsign_kem_generate(void *key, size_t key_size, const uint8_t *random, size_t random_size,
                         void *scratch, size_t scratch_size) {
    if (key_size < MEMORY_FOR(struct key_header))
        return refuse_key(key, key_size);
    struct key_header *header = header_in(key);
    const struct kem_scheme *scheme = kem_scheme_of(key, UNFINISHED);
    if (!fits_private_key(scheme, key_size, scratch_size) || random_size != header->wanted)
        return refuse_key(key, key_size);

    const unsigned set = header->set;
    const bool guard = enter_secret_call();
    const int status = scheme->generate(header, random, scratch_for(scheme, scratch));
    if (status > 0) {
        header->draws++;
        header->wanted = (unsigned)status;
    } else {
        conclude_key(key, key_size, KEM_KEY, NCCSIGN_PRIVATE, set, status);
    }
    return leave_secret_call(guard, status);
}

int nccsign_kem_generate_from(void *key, size_t key_size, unsigned set, nccsign_random *random,
                              void *context, void *scratch, size_t scratch_size) {
    const struct kem_scheme *scheme = scheme_number(set);
    if (!fits_private_key(scheme, key_size, scratch_size) || !random)
        return refuse_key(key, key_size);
    struct key_header *header = header_in(key);
    *header = (struct key_header){0};
    const int status = generate_from(scheme, header, random, context, scratch_for(scheme, scratch));
    return conclude_key(key, key_size, KEM_KEY, NCCSIGN_PRIVATE, set, status);
}

int nccsign_kem_load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                             size_t size, void *scratch, size_t scratch_size) {
    const struct kem_scheme *scheme = scheme_number(set);
    if (!fits_private_key(scheme, key_size, scratch_size) || size != scheme->set.private_key_size)
        return refuse_key(key, key_size);
    const bool guard = enter_secret_call();
    const int status = scheme->load_private(header_in(key), bytes, scratch_for(scheme, scratch));
    conclude_key(key, key_size, KEM_KEY, NCCSIGN_PRIVATE, set, status);
    return leave_secret_call(guard, status);
}

int nccsign_kem_load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                            size_t size) {
    const struct kem_scheme *scheme = scheme_number(set);
    if (!scheme || key_size < scheme->set.public_memory || size != scheme->set.public_key_size)
        return refuse_key(key, key_size);
    const int status = scheme->load_public(header_in(key), bytes);
    return conclude_key(key, key_size, KEM_KEY, NCCSIGN_PUBLIC, set, status);
}

int nccsign_kem_derive_public(void *key, size_t key_size, const void *private_key) {
    const struct kem_scheme *scheme = kem_scheme_of(private_key, NCCSIGN_PRIVATE);
    if (!scheme || key_size < scheme->set.public_memory)
        return refuse_key(key, key_size);
    const struct key_header *source = header_in(private_key);
    scheme->derive_public(header_in(key), source);
    return conclude_key(key, key_size, KEM_KEY, NCCSIGN_PUBLIC, source->set, NCCSIGN_OK);
}

int nccsign_kem_export_public(const void *key, uint8_t *bytes, size_t size) {
    const struct kem_scheme *public_key = kem_scheme_of(key, NCCSIGN_PUBLIC);
    const struct kem_scheme *scheme = public_key ? public_key : kem_scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme || size != scheme->set.public_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    const size_t at = public_key ? scheme->public_encoding : scheme->public_encoding_in_private;
    if (at == 0) // A set that left this out would give away the start of its private key.
        return NCCSIGN_BAD_ARGUMENT;
    memcpy(bytes, (const uint8_t *)header_in(key) + at, size);
    return NCCSIGN_OK;
}

int nccsign_kem_export(const void *key, uint8_t *bytes, size_t size) {
    const struct kem_scheme *scheme = kem_scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme)
        return nccsign_kem_export_public(key, bytes, size);
    if (size != scheme->set.private_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    const bool guard = enter_secret_call();
    memcpy(bytes, (const uint8_t *)header_in(key) + scheme->private_encoding, size);
    return leave_secret_call(guard, NCCSIGN_OK);
}

static bool fits_exchange(const struct kem_scheme *scheme, size_t secret_size,
                          size_t ciphertext_size) {
    return scheme && secret_size == scheme->set.shared_secret_size &&
           ciphertext_size == scheme->set.ciphertext_size;
}

int nccsign_kem_encapsulate(const void *key, uint8_t *secret, size_t secret_size,
                            uint8_t *ciphertext, size_t ciphertext_size, const uint8_t *random,
                            size_t random_size) {
    const struct kem_scheme *scheme = kem_scheme_of(key, NCCSIGN_PUBLIC);
    if (!fits_exchange(scheme, secret_size, ciphertext_size) ||
        random_size != scheme->set.encapsulation_random_size)
        return NCCSIGN_BAD_ARGUMENT;
    const bool guard = enter_secret_call();
    scheme->encapsulate(header_in(key), secret, ciphertext, random);
    return leave_secret_call(guard, NCCSIGN_OK);
}

int nccsign_kem_decapsulate(const void *key, uint8_t *secret, size_t secret_size,
                            const uint8_t *ciphertext, size_t ciphertext_size) {
    const struct kem_scheme *scheme = kem_scheme_of(key, NCCSIGN_PRIVATE);
    if (!fits_exchange(scheme, secret_size, ciphertext_size))
        return NCCSIGN_BAD_ARGUMENT;
    const bool guard = enter_secret_call();
    return leave_secret_call(guard, scheme->decapsulate(header_in(key), secret, ciphertext));
}

#ifdef NCCSIGN_PROBES
const struct nccsign_kernel *nccsign_probe_kernel(unsigned set, unsigned index) {
    const struct kem_scheme *scheme = scheme_number(set);
    return scheme ? kernel_in(scheme->kernels, index) : NULL;
}
#endif
