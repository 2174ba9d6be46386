// What api.c knows of a parameter set. It has checked every size before it calls these.
#ifndef NCCSIGN_INSTANCE_H
#define NCCSIGN_INSTANCE_H

#include "compiler.h"
#include "probe.h"

#define SEED_BYTES 32 // zeta, xi, K, tr, rnd and c_tilde
#define MU_BYTES 64   // mu and rho

// The start of every loaded key.
struct key_header {
    ALIGNED unsigned kind; // Set once the key has passed its checks, and zeroed if it fails them.
    unsigned set;
    uint8_t tr[SEED_BYTES];
};

struct instance {
    size_t public_memory, private_memory;
    int (*generate)(struct key_header *key, const uint8_t *zeta, const uint8_t *xi);
    int (*load_private)(struct key_header *key, const uint8_t *bytes, bool allow_weak);
    int (*load_public)(struct key_header *key, const uint8_t *bytes);
    void (*derive_public)(struct key_header *key, const struct key_header *private_key);
    void (*export_key)(const struct key_header *key, uint8_t *bytes);
    int (*sign)(const struct key_header *key, uint8_t *signature, const uint8_t *mu,
                const uint8_t *rnd); // rnd is NULL for a deterministic signature
    int (*verify)(const struct key_header *key, const uint8_t *signature, const uint8_t *mu);
    struct nccsign_probe probe;
};

extern const struct instance nccsign_instance_1, nccsign_instance_3, nccsign_instance_5p,
    nccsign_instance_5;

#endif
