// "Verification" in docs/scheme.md, in the pieces between its hashes. Nothing in it is secret.
#ifndef NCCSIGN_SIGN_VERIFY_H
#define NCCSIGN_SIGN_VERIFY_H

#include "schemes/sign/keys.h"

struct verification {
    const struct public_key *key;
    const struct encoded_signature *signature;
    uint8_t c_tilde[SEED_BYTES];
    struct challenge_sampler challenge;
    struct commitment commitment;
};

// For Verification 3.
static unsigned count_hints(const uint8_t *hints) {
    unsigned count = 0;
    for (size_t i = 0; i < PACKED(1); i += 8)
        count += (unsigned)__builtin_popcountll(load64(hints + i));
    return count;
}

// UseHint, on what recover_w1 gives: a hint moves a value over its nearer edge. Hints are few, so
// it visits those and not the coefficients.
NOINLINE void use_hints(uint8_t *halves, const uint8_t *hints) {
    for (size_t start = 0; start < N; start += 64) {
        for (uint64_t bits = load64(hints + start / 8); bits; bits &= bits - 1) {
            uint8_t *half = halves + start + __builtin_ctzll(bits);
            *half = (uint8_t)(*half + 2 * (*half & 1) - 1);
        }
    }
}

// The start of Verification 5: the challenge's stream.
static void begin_verification(struct verification *work, const struct public_key *key,
                               const uint8_t *signature) {
    work->key = key;
    work->signature = (const struct encoded_signature *)signature;
    memcpy(work->c_tilde, work->signature->c_tilde, SEED_BYTES);
    start_challenge(&work->challenge, work->c_tilde);
}

// Verification 2, 3 and 5, and the start of 6.
NOINLINE int continue_verification(struct verification *work, const uint8_t mu[MU_BYTES]) {
    ALIGNED struct challenge_operand c;
    ALIGNED uint8_t halves[N];
    uint8_t hints[PACKED(1)];
    finish_challenge(&work->challenge, &c);
    if (recover_w1(halves, work->signature->z, work->key->a_hat, &c, &work->key->t1))
        return NCCSIGN_Z_OUT_OF_RANGE;
    memcpy(hints, work->signature->hints, sizeof hints);
    if (count_hints(hints) > OMEGA)
        return NCCSIGN_TOO_MANY_HINTS;
    use_hints(halves, hints);
    pack_halves(work->commitment.w1, halves);
    start_commitment(&work->commitment, mu);
    return NCCSIGN_OK;
}

// Verification 6.
static int end_verification(struct verification *work) {
    sponge_finish(&work->commitment.stream);
    const bool wrong = differ(work->commitment.c_tilde, work->c_tilde, SEED_BYTES);
    return wrong ? NCCSIGN_HASH_DIFFERS : NCCSIGN_OK;
}

// Verification 2 to 6, with mu beside the challenge.
static int verify(const struct key *key, const uint8_t *signature, const uint8_t *mu,
                  struct sponge *mu_stream) {
    struct verification work;
    begin_verification(&work, (const struct public_key *)key, signature);
    if (mu_stream)
        sponge_finish_all((struct sponge *[]){&work.challenge.stream, mu_stream}, 2,
                          keccak_lanes());
    const int status = continue_verification(&work, mu);
    return status == NCCSIGN_OK ? end_verification(&work) : status;
}

// ---- The same three pieces for an item of a batch, which may have to load its key

struct item {
    struct verification verification;
    struct a_sampler a;
    struct public_key own_key; // Without its header and tr, which nothing here reads.
};

static_assert(sizeof(struct item) <= LANE_MEMORY, "it fits");

static size_t begin_item(void *memory, const struct key *key, const uint8_t *raw_key,
                         const uint8_t *signature, struct sponge **streams) {
    struct item *item = memory;
    size_t count = 0;
    if (!key) {
        key = &item->own_key.common;
        memcpy(&item->own_key.encoded, raw_key, sizeof item->own_key.encoded);
        start_a(&item->a, item->own_key.encoded.zeta);
        streams[count++] = &item->a.stream;
    }
    begin_verification(&item->verification, (const struct public_key *)key, signature);
    streams[count++] = &item->verification.challenge.stream;
    return count;
}

static int continue_item(void *memory, const uint8_t *mu, struct sponge **stream) {
    struct item *item = memory;
    if (item->verification.key == &item->own_key) {
        finish_a(&item->a, item->own_key.a_hat);
        prepare_a(item->own_key.a_hat);
        const int status = expand_t1(&item->own_key);
        if (status != NCCSIGN_OK)
            return status;
    }
    *stream = &item->verification.commitment.stream;
    return continue_verification(&item->verification, mu);
}

static int end_item(void *memory) {
    return end_verification(&((struct item *)memory)->verification);
}

#endif
