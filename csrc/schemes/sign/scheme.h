// What the C interface knows of a parameter set. It has checked every size before it calls these.
#ifndef NCCSIGN_SIGN_SCHEME_H
#define NCCSIGN_SIGN_SCHEME_H

#include "common/key.h"
#include "hash/sponge.h"
#include "nccsign.h"
#include "probe.h"
#include "schemes/sign/sets.h"

#define SEED_BYTES 32 // zeta, xi, K, tr, rnd and c_tilde
#define MU_BYTES 64   // mu and rho

// The most that a set may take of a batch's scratch memory, for each lane.
#define LANE_MEMORY (52 * 1024)

// The start of a loaded key of either kind.
struct key {
    struct key_header header;
    uint8_t tr[SEED_BYTES];
};

struct sign_scheme {
    struct nccsign_set_info set;
    int (*generate)(struct key *key, const uint8_t *zeta, const uint8_t *xi);
    int (*load_private)(struct key *key, const uint8_t *bytes, bool allow_weak);
    int (*load_public)(struct key *key, const uint8_t *bytes);
    void (*derive_public)(struct key *key, const struct key *private_key);
    const void *(*encoding)(const struct key *key, unsigned kind);

    // rnd is NULL for deterministic signatures.
    int (*sign)(const struct key *key, uint8_t *signature, const uint8_t *mu, const uint8_t *rnd);
    int (*sign_many)(const struct key *key, uint8_t *signatures, size_t count, const uint8_t *mus,
                     const uint8_t *rnd, void *scratch);

    // mu_stream, if it is not NULL, has yet to write mu.
    int (*verify)(const struct key *key, const uint8_t *signature, const uint8_t *mu,
                  struct sponge *mu_stream);

    // One verification in three steps, between which the caller finishes the streams that it was
    // given. The first takes a loaded key or else a raw one, and returns its number of streams: at
    // most two. A status other than NCCSIGN_OK ends the verification.
    size_t (*begin_item)(void *item, const struct key *key, const uint8_t *raw_key,
                         const uint8_t *signature, struct sponge **streams);
    int (*continue_item)(void *item, const uint8_t *mu, struct sponge **stream);
    int (*end_item)(void *item);

    const struct nccsign_kernel *kernels;
};

#define DECLARE_SCHEME(number, name) extern const struct sign_scheme name;
SIGN_SETS(DECLARE_SCHEME)

#define sign_schemes PREFIXED(sign_schemes)
extern const struct sign_scheme *const sign_schemes[NCCSIGN_SETS];

INLINE struct key *key_in(const void *memory) {
    return aligned_within(memory);
}

// The parameter set of a loaded key of this kind, or NULL if it is not one.
INLINE const struct sign_scheme *scheme_of(const void *key, unsigned kind) {
    return is_key(key, SIGNING_KEY, kind, NCCSIGN_SETS) ? sign_schemes[header_in(key)->set] : NULL;
}

// Signing 1 and Verification 4.
INLINE void start_mu(struct sponge *stream, uint8_t mu[MU_BYTES], const uint8_t tr[SEED_BYTES],
                     const uint8_t *message, size_t size) {
    sponge_start(stream, SHAKE256, mu, MU_BYTES, tr, SEED_BYTES, size ? message : NO_BYTES, size);
}

#endif
