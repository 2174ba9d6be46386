// SHAKE and SHA-3 over the backend's Keccak, one stream at a time or several that share lanes.
// States stay where the caller put them or on the stack, and the caller wipes both.
#ifndef NCCSIGN_SPONGE_H
#define NCCSIGN_SPONGE_H

#include "hash/keccak.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define NO_BYTES ((const uint8_t *)"") // An empty head or tail; memcpy forbids NULL.

struct sponge_function {
    uint8_t rate;
    uint8_t domain; // The bits that name the function, and the first of the padding.
};

#define SHAKE128 ((struct sponge_function){SHAKE128_RATE, 0x1f})
#define SHAKE256 ((struct sponge_function){SHAKE256_RATE, 0x1f})
#define SHA3_256 ((struct sponge_function){SHA3_256_RATE, 0x06})

// ---- A block at a time, for a caller that permutes

// Adds one block of input to the state, with the padding if it is short: so the last one must be.
#define sponge_add_block PREFIXED(sponge_add_block)
void sponge_add_block(keccak_state *state, struct sponge_function function, const uint8_t *block,
                      size_t size);

// ---- Streams

struct sponge {
    keccak_state state; // Ready for its next permutation, unless the stream has finished.
    const uint8_t *in;
    uint8_t *out;
    size_t in_left, out_left;
    // If set after sponge_start, this gets the output in place of `out`. It finds each block at
    // the start of the state, and returns whether it wants another.
    bool (*take_block)(struct sponge *sponge);
    struct sponge_function function;
    bool absorbing, finished;
};

// Begins to hash head || tail into `out`. The head is shorter than a block, and is read now. The
// tail must stay in place until the stream has finished, unless it too fits the first block.
#define sponge_start PREFIXED(sponge_start)
void sponge_start(struct sponge *sponge, struct sponge_function function, uint8_t *out,
                  size_t out_size, const uint8_t *head, size_t head_size, const uint8_t *tail,
                  size_t tail_size);

// Each of these three passes over a stream that has already finished.
#define sponge_finish PREFIXED(sponge_finish)
void sponge_finish(struct sponge *sponge);

// Runs up to `width` streams at once, and hands a lane the next stream as soon as it is free.
#define sponge_finish_all PREFIXED(sponge_finish_all)
void sponge_finish_all(struct sponge *const streams[], size_t count, unsigned width);

// Finishes `carrier`. Where keccak_riding allows, the first unfinished riders advance beside it.
#define sponge_finish_carrying PREFIXED(sponge_finish_carrying)
void sponge_finish_carrying(struct sponge *carrier, struct sponge *const riders[], size_t count);

// A whole hash of head || tail, with head shorter than a block.
#define sponge_hash PREFIXED(sponge_hash)
void sponge_hash(struct sponge_function function, uint8_t *out, size_t out_size,
                 const uint8_t *head, size_t head_size, const uint8_t *tail, size_t tail_size);

INLINE void shake256(uint8_t *out, size_t out_size, const uint8_t *head, size_t head_size,
                     const uint8_t *tail, size_t tail_size) {
    sponge_hash(SHAKE256, out, out_size, head, head_size, tail, tail_size);
}

#endif
