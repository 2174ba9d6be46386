// The C interface for batches. It hashes all the messages first, so that lanes stay full whatever
// their lengths.
#include "common/guard.h"
#include "schemes/sign/scheme.h"

struct batch_scratch {
    uint8_t mu[NCCSIGN_MAX_BATCH][MU_BYTES];
    const struct sign_scheme *schemes[NCCSIGN_MAX_BATCH]; // NULL for an item that is refused.
    union {
        struct {
            struct sponge sponges[NCCSIGN_MAX_BATCH];
            struct sponge *streams[NCCSIGN_MAX_BATCH];
        };
        ALIGNED uint8_t lanes[KECCAK_MAX_LANES][LANE_MEMORY];
    };
};

size_t nccsign_batch_memory(void) {
    return MEMORY_FOR(struct batch_scratch);
}

static bool fits(size_t count, size_t scratch_size) {
    return count <= NCCSIGN_MAX_BATCH && scratch_size >= nccsign_batch_memory();
}

static struct sponge *add_stream(struct batch_scratch *work, size_t *count) {
    struct sponge *stream = &work->sponges[*count];
    return work->streams[(*count)++] = stream;
}

// Message i, given the end of the one before it, which this advances.
static const uint8_t *next_message(const uint8_t **end, const void *const *messages,
                                   const size_t *sizes, size_t i) {
    const uint8_t *message = messages[i] ? messages[i] : *end;
    *end = message + sizes[i];
    return message;
}

// Only an empty message can have none before it.
static bool can_find(size_t count, const void *const *messages, const size_t *sizes) {
    for (size_t i = 0; i < count && !messages[i]; i++)
        if (sizes[i])
            return false;
    return true;
}

int nccsign_sign_many(const void *key, uint8_t *signatures, size_t signatures_size, size_t count,
                      const void *const *messages, const size_t *message_sizes, const uint8_t *rnd,
                      size_t rnd_size, void *scratch, size_t scratch_size) {
    const struct sign_scheme *scheme = scheme_of(key, NCCSIGN_PRIVATE);
    if (!scheme || !fits(count, scratch_size) || !can_find(count, messages, message_sizes) ||
        signatures_size != count * scheme->set.signature_size ||
        (rnd_size != 0 && rnd_size != count * SEED_BYTES))
        return NCCSIGN_BAD_ARGUMENT;
    struct batch_scratch *work = aligned_within(scratch);
    const uint8_t *end = NO_BYTES;
    size_t streams = 0;
    for (size_t i = 0; i < count; i++)
        start_mu(add_stream(work, &streams), work->mu[i], key_in(key)->tr,
                 next_message(&end, messages, message_sizes, i), message_sizes[i]);
    sponge_finish_all(work->streams, streams, keccak_lanes());

    const bool guard = enter_secret_call();
    const int attempts = scheme->sign_many(key_in(key), signatures, count, (uint8_t *)work->mu,
                                           rnd_size ? rnd : NULL, work->lanes);
    return leave_secret_call(guard, attempts);
}

// Verification 1. Returns the item's set, or NULL.
static const struct sign_scheme *scheme_for(const void *key, size_t raw_key_size,
                                            size_t signature_size) {
    const struct sign_scheme *scheme = raw_key_size ? NULL : scheme_of(key, NCCSIGN_PUBLIC);
#define MATCH_RAW_KEY(number, name)                                                                \
    if (raw_key_size == number##_PUBLIC_KEY_SIZE)                                                  \
        scheme = &name;
    SIGN_SETS(MATCH_RAW_KEY)
    return scheme && signature_size == scheme->set.signature_size ? scheme : NULL;
}

// Verification 4, for every item. A raw key's tr waits where its mu will be.
static void hash_each_mu(struct batch_scratch *work, size_t count, const void *const *keys,
                         const size_t *raw_key_sizes, const void *const *messages,
                         const size_t *message_sizes) {
    size_t streams = 0;
    for (size_t i = 0; i < count; i++)
        if (work->schemes[i] && raw_key_sizes[i])
            sponge_start(add_stream(work, &streams), SHAKE256, work->mu[i], SEED_BYTES, NO_BYTES, 0,
                         keys[i], raw_key_sizes[i]);
    sponge_finish_all(work->streams, streams, keccak_lanes());

    const uint8_t *end = NO_BYTES;
    streams = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *message = next_message(&end, messages, message_sizes, i);
        if (work->schemes[i])
            start_mu(add_stream(work, &streams), work->mu[i],
                     raw_key_sizes[i] ? work->mu[i] : key_in(keys[i])->tr, message,
                     message_sizes[i]);
    }
    sponge_finish_all(work->streams, streams, keccak_lanes());
}

// Verification 2, 3, 5 and 6 for the items that have begun, one in each of `busy` lanes.
static void verify_lanes(struct batch_scratch *work, int *statuses, const size_t items[],
                         unsigned busy) {
    struct sponge *streams[KECCAK_MAX_LANES] = {0};
    size_t count = 0;
    for (unsigned lane = 0; lane < busy; lane++) {
        const size_t i = items[lane];
        statuses[i] =
            work->schemes[i]->continue_item(work->lanes[lane], work->mu[i], &streams[count]);
        count += statuses[i] == NCCSIGN_OK;
    }
    sponge_finish_all(streams, count, keccak_lanes());
    for (unsigned lane = 0; lane < busy; lane++) {
        const size_t i = items[lane];
        if (statuses[i] == NCCSIGN_OK)
            statuses[i] = work->schemes[i]->end_item(work->lanes[lane]);
    }
}

int nccsign_verify_many(int *statuses, size_t count, const void *const *keys,
                        const size_t *raw_key_sizes, const uint8_t *signatures,
                        const size_t *signature_sizes, const void *const *messages,
                        const size_t *message_sizes, void *scratch, size_t scratch_size) {
    if (!fits(count, scratch_size) || !can_find(count, messages, message_sizes))
        return NCCSIGN_BAD_ARGUMENT;
    struct batch_scratch *work = aligned_within(scratch);
    for (size_t i = 0; i < count; i++) {
        work->schemes[i] = scheme_for(keys[i], raw_key_sizes[i], signature_sizes[i]);
        statuses[i] = NCCSIGN_BAD_ARGUMENT;
    }
    hash_each_mu(work, count, keys, raw_key_sizes, messages, message_sizes);

    const unsigned width = keccak_lanes();
    for (size_t i = 0; i < count;) {
        size_t items[KECCAK_MAX_LANES], started = 0;
        struct sponge *streams[2 * KECCAK_MAX_LANES] = {0};
        unsigned busy = 0;
        for (; i < count && busy < width; signatures += signature_sizes[i++]) {
            if (!work->schemes[i])
                continue;
            const struct key *loaded = raw_key_sizes[i] ? NULL : key_in(keys[i]);
            started += work->schemes[i]->begin_item(work->lanes[busy], loaded, keys[i], signatures,
                                                    streams + started);
            items[busy++] = i;
        }
        sponge_finish_all(streams, started, width);
        verify_lanes(work, statuses, items, busy);
    }

    int failed = 0;
    for (size_t i = 0; i < count; i++)
        failed += statuses[i] != NCCSIGN_OK;
    return failed;
}
