// Loaded keys: "Key generation" and "Loading a key" in docs/scheme.md.
#ifndef NCCSIGN_SIGN_KEYS_H
#define NCCSIGN_SIGN_KEYS_H

#include "common/constant_time.h"
#include "schemes/sign/sampling.h"

struct public_key {
    struct key common;
    ALIGNED int32_t a_hat[A_WORDS];
    ALIGNED struct t_operand t1;
    struct encoded_public_key encoded;
};

struct private_key {
    struct key common;
    ALIGNED int32_t a_hat[A_WORDS];
    ALIGNED struct secret_operand s1, minus_s2;
    ALIGNED struct t_operand t0;
    struct encoded_private_key encoded;
    struct encoded_public_key encoded_public;
};

struct key_workspace {
    ALIGNED int32_t s[2][N + SECRET_SLACK];
    union {
        struct a_sampler a; // It is done before t is begun.
        struct {
            ALIGNED int32_t t0[N];
            union {
                ALIGNED int32_t t1[N];
                uint8_t packed_t0[PACKED(D)];
            };
        };
    };
    uint8_t seeds[3 * SEED_BYTES];
    struct secret_sampler secrets[2];
};

// Key generation 3 to 5: from a_hat, zeta, s1 and s2, the public key, tr and work->t0.
static void complete_private_key(struct private_key *key, struct key_workspace *work) {
    int32_t *s1 = work->s[0], *s2 = work->s[1];
    ntt(work->t0, s1);
    pointwise(work->t0, key->a_hat);
    intt(work->t0);
    power2round(work->t1, work->t0, s2);

    struct encoded_public_key *pk = &key->encoded_public;
    memcpy(pk->zeta, key->encoded.zeta, SEED_BYTES);
    pack_t1(pk->t1, work->t1);
    shake256(key->common.tr, SEED_BYTES, pk->zeta, SEED_BYTES, pk->t1, sizeof pk->t1);
}

// For signing, from a_hat, s1, s2 and work->t0. It spends s2.
static void prepare_operands(struct private_key *key, struct key_workspace *work) {
    int32_t *s1 = work->s[0], *s2 = work->s[1];
    for (size_t i = 0; i < N; i += 32)
        UNROLLED_FOR (size_t j = 0; j < 32; j++)
            s2[i + j] = -s2[i + j];
    prepare_a(key->a_hat);
    prepare_secret(&key->s1, s1);
    prepare_secret(&key->minus_s2, s2);
    prepare_t(&key->t0, work->t0);
}

static void publish(struct private_key *key) {
    // The key is sound, so these are its public key and that key's hash.
    DECLASSIFY(&key->encoded_public, sizeof key->encoded_public);
    DECLASSIFY(key->common.tr, SEED_BYTES);
}

// Key generation 1 to 5, with s1 and s2 beside ExpandA.
NOINLINE int generate_in(struct private_key *key, struct key_workspace *work, const uint8_t *zeta,
                         const uint8_t *xi) {
    struct encoded_private_key *sk = &key->encoded;
    memcpy(sk->zeta, zeta, SEED_BYTES);
    DECLASSIFY(sk->zeta, SEED_BYTES); // It begins the public key, or is thrown away.
    start_a(&work->a, sk->zeta);

    struct sponge *seeds = &work->secrets[0].stream;
    sponge_start(seeds, SHAKE256, work->seeds, sizeof work->seeds, xi, SEED_BYTES, NO_BYTES, 0);
    sponge_finish_carrying(seeds, (struct sponge *[]){&work->a.stream}, 1);
    struct sponge *secrets[2];
    for (size_t i = 0; i < 2; i++) {
        start_secret(&work->secrets[i], work->s[i], work->seeds + i * SEED_BYTES);
        secrets[i] = &work->secrets[i].stream;
    }
    sponge_finish_carrying(&work->a.stream, secrets, 2);
    sponge_finish_all(secrets, 2, 2);
    if (finish_a(&work->a, key->a_hat))
        return NCCSIGN_ZETA_MEETS_ZERO;

    memcpy(sk->k, work->seeds + 2 * SEED_BYTES, SEED_BYTES);
    pack_s(sk->s1, work->s[0]);
    pack_s(sk->s2, work->s[1]);
    complete_private_key(key, work);
    if (!key->common.header.only_encoded)
        prepare_operands(key, work);
    publish(key);
    memcpy(sk->tr, key->common.tr, SEED_BYTES);
    pack_t0(sk->t0, work->t0);
    return NCCSIGN_OK;
}

// Loading a key, its rows for a private one. Each value declassified in these three, but for zeta,
// is the verdict on the key. This gives a_hat, s1 and s2, and returns whether those are in range.
static bool unpack_private(struct private_key *key, struct key_workspace *work,
                           const uint8_t *bytes) {
    struct encoded_private_key *sk = &key->encoded;
    memcpy(sk, bytes, sizeof *sk);
    DECLASSIFY(sk->zeta, SEED_BYTES); // It begins the public key.
    start_a(&work->a, sk->zeta);
    finish_a(&work->a, key->a_hat);

    unpack_s(work->s[0], sk->s1);
    unpack_s(work->s[1], sk->s2);
    return !declassified(reaches(work->s[0], 3) | reaches(work->s[1], 3));
}

// With only the check that the kernels' bounds need. It leaves out tr and the public key.
NOINLINE int trust_private_in(struct private_key *key, struct key_workspace *work,
                              const uint8_t *bytes) {
    if (!unpack_private(key, work, bytes))
        return NCCSIGN_SECRET_OUT_OF_RANGE;
    unpack_t0(work->t0, key->encoded.t0);
    prepare_operands(key, work);
    return NCCSIGN_OK;
}

NOINLINE int load_private_in(struct private_key *key, struct key_workspace *work,
                             const uint8_t *bytes, bool allow_weak) {
    const struct encoded_private_key *sk = &key->encoded;
    if (!unpack_private(key, work, bytes))
        return NCCSIGN_SECRET_OUT_OF_RANGE;
    const uint32_t weak = reaches(work->s[0], 2) | reaches(work->s[1], 2);

    complete_private_key(key, work);
    prepare_operands(key, work);
    pack_t0(work->packed_t0, work->t0);
    if (declassified(differ(work->packed_t0, sk->t0, sizeof sk->t0) |
                     differ(key->common.tr, sk->tr, SEED_BYTES)))
        return NCCSIGN_KEY_INCONSISTENT;
    if (!allow_weak && declassified(weak))
        return NCCSIGN_KEY_WEAK;
    publish(key);
    return NCCSIGN_OK;
}

static int generate(struct key *key, const uint8_t *zeta, const uint8_t *xi) {
    struct key_workspace work;
    int status = generate_in((struct private_key *)key, &work, zeta, xi);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status;
}

static int load_private(struct key *key, const uint8_t *bytes, bool allow_weak) {
    struct key_workspace work;
    int status = load_private_in((struct private_key *)key, &work, bytes, allow_weak);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status;
}

// In a frame of its own, which signing then has no need to stand on.
NOINLINE int trust_private(struct private_key *key, const uint8_t *bytes) {
    struct key_workspace work;
    int status = trust_private_in(key, &work, bytes);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status;
}

// Loading a key, its row for a public one.
NOINLINE int expand_t1(struct public_key *key) {
    ALIGNED int32_t t1[N];
    unpack_t1(t1, key->encoded.t1);
    if (reaches(t1, T1_MAX + 1))
        return NCCSIGN_T1_OUT_OF_RANGE;
    prepare_t(&key->t1, t1);
    return NCCSIGN_OK;
}

// That row, with ExpandA and Key generation 5 side by side.
static int load_public(struct key *common, const uint8_t *bytes) {
    struct public_key *key = (struct public_key *)common;
    struct encoded_public_key *pk = &key->encoded;
    memcpy(pk, bytes, sizeof *pk);

    struct a_sampler sampler;
    start_a(&sampler, pk->zeta);
    struct sponge tr;
    sponge_start(&tr, SHAKE256, common->tr, SEED_BYTES, pk->zeta, SEED_BYTES, pk->t1,
                 sizeof pk->t1);
    sponge_finish_carrying(&sampler.stream, (struct sponge *[]){&tr}, 1);
    sponge_finish(&tr);
    finish_a(&sampler, key->a_hat);
    prepare_a(key->a_hat);
    return expand_t1(key);
}

static void derive_public(struct key *common, const struct key *private_common) {
    struct public_key *key = (struct public_key *)common;
    const struct private_key *private_key = (const struct private_key *)private_common;
    memcpy(common->tr, private_common->tr, SEED_BYTES);
    memcpy(key->a_hat, private_key->a_hat, sizeof key->a_hat);
    key->encoded = private_key->encoded_public;
    expand_t1(key); // power2round made this t1, so it is in range.
}

static const void *encoding(const struct key *key, unsigned kind) {
    const struct private_key *private_key = (const struct private_key *)key;
    if (kind == NCCSIGN_PRIVATE)
        return &private_key->encoded;
    return key->header.kind == NCCSIGN_PRIVATE ? &private_key->encoded_public
                                               : &((const struct public_key *)key)->encoded;
}

#endif
