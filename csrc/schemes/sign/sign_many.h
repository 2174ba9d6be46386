// Signing a batch. Each lane makes attempts at one message, and then takes the next that waits.
#ifndef NCCSIGN_SIGN_SIGN_MANY_H
#define NCCSIGN_SIGN_SIGN_MANY_H

#include "schemes/sign/sign.h"

struct signing_lane {
    struct attempt attempt;
    struct mask mask;
    size_t message;
    unsigned kappa;
};

struct batch_workspace {
    struct sign_workspace alone; // Its response serves the lanes too.
    struct signing_lane lanes[KECCAK_MAX_LANES];
    uint8_t rho[NCCSIGN_MAX_BATCH][MU_BYTES];
};

static_assert(sizeof(struct batch_workspace) <= KECCAK_MAX_LANES * LANE_MEMORY, "it fits");

// Signing 2, for every message.
static void hash_each_rho(struct batch_workspace *work, const struct private_key *key, size_t count,
                          const uint8_t *mus, const uint8_t *rnd, unsigned width) {
    struct sponge *streams[KECCAK_MAX_LANES];
    for (size_t next = 0; next < count;) {
        unsigned busy = 0;
        for (; busy < width && next < count; busy++, next++) {
            streams[busy] = &work->lanes[busy].mask.stream;
            start_rho(streams[busy], work->rho[next], key, rnd ? rnd + next * SEED_BYTES : NULL,
                      mus + next * MU_BYTES);
        }
        sponge_finish_all(streams, busy, width);
    }
}

// Signing 3 to 6, in each of `busy` lanes.
static void make_challenges(struct signing_lane *const lanes[], unsigned busy,
                            const struct batch_workspace *work, const struct private_key *key,
                            const uint8_t *mus) {
    struct sponge *streams[KECCAK_MAX_LANES] = {0};
    ROLLED_FOR (unsigned i = 0; i < busy; i++) {
        start_mask(&lanes[i]->mask, work->rho[lanes[i]->message], lanes[i]->kappa);
        streams[i] = &lanes[i]->mask.stream;
    }
    sponge_finish_all(streams, busy, busy);
    ROLLED_FOR (unsigned i = 0; i < busy; i++) {
        commit(&lanes[i]->attempt, key, &lanes[i]->mask, mus + lanes[i]->message * MU_BYTES);
        streams[i] = &lanes[i]->attempt.commitment.stream;
    }
    sponge_finish_all(streams, busy, busy);
    ROLLED_FOR (unsigned i = 0; i < busy; i++) {
        draw_challenge(&lanes[i]->attempt);
        streams[i] = &lanes[i]->attempt.challenge.stream;
    }
    sponge_finish_all(streams, busy, busy);
}

// Signing 2 to 8, for every message.
NOINLINE int sign_many_in(const struct private_key *key, struct batch_workspace *work,
                          unsigned width, unsigned masks, struct encoded_signature *signatures,
                          size_t count, const uint8_t *mus, const uint8_t *rnd) {
    hash_each_rho(work, key, count, mus, rnd, width);
    struct signing_lane *lanes[KECCAK_MAX_LANES];
    unsigned busy = 0;
    for (; busy < width && busy < count; busy++) {
        lanes[busy] = &work->lanes[busy];
        lanes[busy]->message = busy;
        lanes[busy]->kappa = 0;
    }
    int attempts = 0;
    for (size_t waiting = busy; busy > 2 || 2 * busy > width;) {
        make_challenges(lanes, busy, work, key, mus);
        attempts += (int)busy;
        for (unsigned i = busy; i--;) {
            struct signing_lane *lane = lanes[i];
            if (!respond(&signatures[lane->message], &work->alone.response, &lane->attempt, key,
                         &lane->mask)) {
                if (++lane->kappa == MAX_ATTEMPTS)
                    return NCCSIGN_TOO_MANY_ATTEMPTS;
            } else if (waiting < count) {
                lane->message = waiting++;
                lane->kappa = 0;
            } else {
                lanes[i] = lanes[--busy];
            }
        }
    }
    // The last one or two would leave half the lanes idle, or more. One at a time, they fill those
    // with later masks.
    for (unsigned i = 0; i < busy; i++) {
        const size_t message = lanes[i]->message;
        const int made =
            make_attempts(key, &work->alone, masks, &signatures[message], mus + message * MU_BYTES,
                          work->rho[message], lanes[i]->kappa);
        if (made < 0)
            return made;
        attempts += made - (int)lanes[i]->kappa;
    }
    return attempts;
}

static int sign_many(const struct key *key, uint8_t *signatures, size_t count, const uint8_t *mus,
                     const uint8_t *rnd, void *scratch) {
    struct batch_workspace *work = scratch;
    const unsigned width = keccak_lanes(), masks = masks_at_once();
    const int attempts = sign_many_in((const struct private_key *)key, work, width, masks,
                                      (struct encoded_signature *)signatures, count, mus, rnd);
    nccsign_wipe(&work->alone, workspace_size(masks));
    nccsign_wipe(work->lanes, (count < width ? count : width) * sizeof *work->lanes);
    nccsign_wipe(work->rho, count * MU_BYTES);
    wipe_stack();
    return attempts;
}

#endif
