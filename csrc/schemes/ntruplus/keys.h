// Making and loading keys: "Key generation" and "Loading keys" in docs/ntruplus.md.
#ifndef NCCSIGN_NTRUPLUS_KEYS_H
#define NCCSIGN_NTRUPLUS_KEYS_H

#include "common/constant_time.h"
#include "schemes/kem/scheme.h"
#include "schemes/ntruplus/hashes.h"

struct public_key {
    struct key_header header;
    struct multiplier h;
    uint8_t encoded[PACKED_BYTES], tag[TAG_BYTES];
};

// What key generation keeps from one request to the next.
struct progress {
    struct divisor f;
    uint8_t seed[SEED_BYTES];
    bool has_f, has_seed;
};

struct private_key {
    struct key_header header;
    struct multiplier f;
    union {
        ALIGNED struct multiplier h_inverse;
        struct progress progress;
    };
    struct encoded_private_key encoded;
    uint8_t public_key[PACKED_BYTES];
};

// ---- Key generation

struct generation_workspace {
    union {
        ALIGNED struct divisor g;
        struct sponge sponges[2];
    };
    struct trits candidates[2];
};

// The bits of a candidate for `seed`, after one for the seed that waits, if any. Returns how many.
static unsigned expand_candidates(struct generation_workspace *work, struct progress *progress,
                                  const uint8_t seed[SEED_BYTES]) {
    const unsigned count = progress->has_seed ? 2 : 1;
    struct sponge *const streams[] = {&work->sponges[0], &work->sponges[1]};
    for (unsigned i = 0; i < count; i++)
        sponge_start(streams[i], SHAKE256, (uint8_t *)&work->candidates[i], TRITS_BYTES, NO_BYTES,
                     0, i + 1 < count ? progress->seed : seed, SEED_BYTES);
    sponge_finish_carrying(streams[0], streams + 1, count - 1);
    sponge_finish(streams[count - 1]);
    progress->has_seed = false;
    return count;
}

// Steps 1 and 2, for one candidate. Returns whether it is invertible, which is public.
static bool try_candidate(struct divisor *out, const struct trits *bits, bool as_f) {
    ntt_tripled(&out->poly, bits);
    if (as_f)
        add_constant(&out->poly, 1);
    return declassified(find_norms(out));
}

// Steps 3 and 4.
static void complete_key(struct private_key *key, struct divisor *g) {
    struct divisor *f = &key->progress.f;
    pack(key->encoded.f, &f->poly);
    if (!key->header.only_encoded)
        prepare(&key->f, &f->poly);
    divide_both_ways(f, g);
    const struct poly *h = &f->poly, *h_inverse = &g->poly;
    pack(key->public_key, h);
    DECLASSIFY(key->public_key, PACKED_BYTES); // It is the public key.
    pack(key->encoded.h_inverse, h_inverse);
    nccsign_wipe(&key->progress, sizeof key->progress); // What follows covers only part of it.
    if (!key->header.only_encoded)
        prepare(&key->h_inverse, h_inverse);
    hash_public_key(key->encoded.tag, key->public_key);
}

// Returns whether the key is complete.
NOINLINE bool use_seeds(struct private_key *key, const uint8_t seed[SEED_BYTES],
                        struct generation_workspace *work) {
    struct progress *progress = &key->progress;
    const unsigned count = expand_candidates(work, progress, seed);
    for (unsigned i = 0; i < count; i++) {
        if (!progress->has_f) {
            progress->has_f = try_candidate(&progress->f, &work->candidates[i], true);
        } else if (try_candidate(&work->g, &work->candidates[i], false)) {
            complete_key(key, &work->g);
            return true;
        }
    }
    return false;
}

static int generate(struct key_header *header, const uint8_t *seed, void *no_scratch) {
    (void)no_scratch;
    struct private_key *key = (struct private_key *)header;
    struct progress *progress = &key->progress;
    if (header->draws == 0)
        progress->has_f = progress->has_seed = false;

    // Until there is an f, another seed is sure to be needed, so the two can share Keccak's lanes.
    if (!progress->has_f && !progress->has_seed) {
        memcpy(progress->seed, seed, SEED_BYTES);
        progress->has_seed = true;
    } else {
        struct generation_workspace work;
        const bool complete = use_seeds(key, seed, &work);
        nccsign_wipe(&work, sizeof work);
        wipe_stack();
        if (complete)
            return NCCSIGN_OK;
    }
    return header->draws + 1 < MAX_CANDIDATES ? SEED_BYTES : NCCSIGN_KEM_SOURCE_STUCK;
}

// ---- Loading a private key

struct loading_workspace {
    ALIGNED struct divisor h;
    uint8_t tag[TAG_BYTES];
};

// Checks 1 and 2: fills the key from its bytes. Leaves 1 / h in `spare`.
static int unpack_private(struct private_key *key, struct poly *spare, uint32_t *damaged) {
    *damaged = unpack(spare, key->encoded.f);
    prepare(&key->f, spare);
    // Anyone can compute this part from the public key.
    if (declassified(unpack(spare, key->encoded.h_inverse)))
        return NCCSIGN_KEM_KEY_OUT_OF_RANGE;
    prepare(&key->h_inverse, spare);
    return NCCSIGN_OK;
}

// Check 3: recovers the public key from 1 / h. Returns 1 if that fails or the tag is another's.
static uint32_t recover_public_key(struct private_key *key, struct loading_workspace *work) {
    const uint32_t invertible = find_norms(&work->h);
    invert(&work->h);
    pack(key->public_key, &work->h.poly);
    hash_public_key(work->tag, key->public_key);
    return (invertible ^ 1) | differ(work->tag, key->encoded.tag, TAG_BYTES);
}

// Check 4: 0 if f - 1 and g = f h are both candidates, else 1.
static uint32_t is_misshapen(const struct private_key *key, struct poly *spare) {
    unpack(spare, key->encoded.f);
    add_constant(spare, -1);
    intt(spare);
    const uint32_t wrong_f = is_not_tripled(spare);
    unpack(spare, key->public_key);
    multiply(spare, spare, &key->f);
    intt(spare);
    return wrong_f | is_not_tripled(spare);
}

NOINLINE int check_private(struct private_key *key, struct loading_workspace *work) {
    uint32_t damaged;
    const int status = unpack_private(key, &work->h.poly, &damaged);
    if (status != NCCSIGN_OK)
        return status;
    damaged |= recover_public_key(key, work);
    damaged |= is_misshapen(key, &work->h.poly);
    if (declassified(damaged)) // The one verdict on the secret part.
        return NCCSIGN_KEM_KEY_DAMAGED;
    DECLASSIFY(key->public_key, PACKED_BYTES); // It is the public key.
    return NCCSIGN_OK;
}

static int load_private(struct key_header *header, const uint8_t *bytes, void *no_scratch) {
    (void)no_scratch;
    struct private_key *key = (struct private_key *)header;
    struct loading_workspace work;
    memcpy(&key->encoded, bytes, sizeof key->encoded);
    const int status = check_private(key, &work);
    nccsign_wipe(&work, sizeof work);
    wipe_stack();
    return status;
}

// ---- Loading a public key

// Check 1. Returns whether the bytes are in range.
static bool unpack_public(struct public_key *key, const uint8_t bytes[PACKED_BYTES]) {
    ALIGNED struct poly h;
    memcpy(key->encoded, bytes, PACKED_BYTES);
    const bool in_range = !unpack(&h, key->encoded);
    prepare(&key->h, &h);
    return in_range;
}

static int load_public(struct key_header *header, const uint8_t *bytes) {
    struct public_key *key = (struct public_key *)header;
    if (!unpack_public(key, bytes))
        return NCCSIGN_KEM_KEY_OUT_OF_RANGE;
    hash_public_key(key->tag, key->encoded);
    return NCCSIGN_OK;
}

static void derive_public(struct key_header *header, const struct key_header *private_header) {
    struct public_key *key = (struct public_key *)header;
    const struct private_key *private_key = (const struct private_key *)private_header;
    unpack_public(key, private_key->public_key);
    memcpy(key->tag, private_key->encoded.tag, TAG_BYTES);
}

#endif
