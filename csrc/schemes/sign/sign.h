// Signing one message. Where lanes are spare, later attempts' masks advance in them.
#ifndef NCCSIGN_SIGN_SIGN_H
#define NCCSIGN_SIGN_SIGN_H

#include "schemes/sign/attempt.h"

#ifdef VECTOR_BACKEND
#define MAX_MASKS_AT_ONCE 4 // Few signatures need more.
#else
#define MAX_MASKS_AT_ONCE 1
#endif

// A later mask may go unused, so it rides only where that is free, or where four lanes cost less
// than two single streams.
static unsigned masks_at_once(void) {
    const bool free = keccak_riding() == KECCAK_RIDERS_FREE;
    if (MAX_MASKS_AT_ONCE == 1)
        return 1;
    if (keccak_is_hybrid())
        return free ? 3 : 1;
    const unsigned lanes = keccak_lanes();
    return lanes >= 4 ? MAX_MASKS_AT_ONCE : free ? lanes : 1;
}

struct sign_workspace {
    struct attempt attempt;
    struct response response;
    uint8_t rho[MU_BYTES];
    struct mask masks[MAX_MASKS_AT_ONCE]; // Last, since only those in use are wiped.
};

// Signing 3 to 8, from attempt `first` on. Returns the number of attempts from 0, or a status.
NOINLINE int make_attempts(const struct private_key *key, struct sign_workspace *work,
                           unsigned masks, struct encoded_signature *signature, const uint8_t *mu,
                           const uint8_t *rho, unsigned first) {
    struct attempt *attempt = &work->attempt;
    // The masks form a ring. It is listed twice, so that those after any one lie in order.
    struct sponge *ring[2 * MAX_MASKS_AT_ONCE];
    for (unsigned i = 0; i < masks; i++) {
        start_mask(&work->masks[i], rho, first + i);
        ring[i] = ring[masks + i] = &work->masks[i].stream;
    }
    const unsigned beside_commitment = keccak_riding() == KECCAK_RIDERS_FREE ? masks - 1 : 0;
    for (unsigned kappa = first, at = 0; kappa < MAX_ATTEMPTS; kappa++) {
        struct mask *mask = &work->masks[at];
        struct sponge *const *later = ring + at + 1;
        sponge_finish_carrying(&mask->stream, later, masks - 1);
        commit(attempt, key, mask, mu);
        sponge_finish_carrying(&attempt->commitment.stream, later, beside_commitment);
        draw_challenge(attempt);
        if (respond(signature, &work->response, attempt, key, mask))
            return (int)kappa + 1;
        start_mask(mask, rho, kappa + masks);
        at = at + 1 < masks ? at + 1 : 0;
    }
    return NCCSIGN_TOO_MANY_ATTEMPTS;
}

// Signing 2 to 8.
NOINLINE int sign_in(const struct private_key *key, struct sign_workspace *work, unsigned masks,
                     struct encoded_signature *signature, const uint8_t *mu, const uint8_t *rnd) {
    struct sponge *stream = &work->attempt.commitment.stream;
    start_rho(stream, work->rho, key, rnd, mu);
    sponge_finish(stream);
    return make_attempts(key, work, masks, signature, mu, work->rho, 0);
}

// The part of a workspace that is in use.
INLINE size_t workspace_size(unsigned masks) {
    return offsetof(struct sign_workspace, masks) + masks * sizeof(struct mask);
}

NOINLINE int sign(const struct key *key, uint8_t *signature, const uint8_t *mu,
                  const uint8_t *rnd) {
    struct sign_workspace work;
    const unsigned masks = masks_at_once();
    const int attempts = sign_in((const struct private_key *)key, &work, masks,
                                 (struct encoded_signature *)signature, mu, rnd);
    nccsign_wipe(&work, workspace_size(masks));
    wipe_stack();
    return attempts;
}

#endif
