// ExpandA a block at a time, and products with a that need no room for it. All of a is public.
#ifndef NCCSIGN_SIGN_SMALL_TIMES_A_H
#define NCCSIGN_SIGN_SMALL_TIMES_A_H

#include "schemes/sign/small/backend.h"
#include "schemes/sign/small/fields.h"

// The samplers hash a seed and a 16-bit nonce.
static void start_stream(struct shake *stream, unsigned rate, const uint8_t *seed, size_t size,
                         unsigned nonce) {
    shake_start(stream, rate);
    shake_absorb(stream, seed, size);
    shake_absorb(stream, (const uint8_t[]){(uint8_t)nonce, (uint8_t)(nonce >> 8)}, 2);
    shake_finish(stream);
}

struct a_sampler {
    struct shake stream;
    _Alignas(uint32_t) uint8_t block[SHAKE128_RATE];
};

INLINE void start_a(struct a_sampler *sampler, const uint8_t zeta[SEED_BYTES]) {
    start_stream(&sampler->stream, SHAKE128_RATE, zeta, SEED_BYTES, 0);
}

INLINE size_t next_slots(struct a_sampler *sampler, int32_t out[UNIFORM_CANDIDATES]) {
    shake_squeeze(&sampler->stream, sampler->block, SHAKE128_RATE);
    return keep_uniform(out, sampler->block);
}

// Whether a zero comes before the block's first `wanted` slots are all there.
INLINE bool meets_zero(const uint8_t block[SHAKE128_RATE], size_t wanted) {
    for (const uint8_t *group = block; group < block + SHAKE128_RATE; group += 24) {
        UNROLLED_FOR (unsigned i = 0; i < 8; i++) {
            if (bits_from(group, 24, i, Q_BITS) << (32 - Q_BITS))
                continue;
            size_t before = 0;
            for (const uint8_t *at = block; at < group + 3 * i; at += 3)
                before += (word_at(at) & ((1u << Q_BITS) - 1)) < Q;
            return before < wanted;
        }
    }
    return false;
}

// f = a f. If it is to watch for zeros, it stops at one and returns false.
INLINE bool times_a_from(int32_t f[N], const uint8_t zeta[SEED_BYTES], bool watch_for_zeros) {
    struct a_sampler sampler;
    int32_t kept[SLOT_GROUP - 1 + UNIFORM_CANDIDATES];
    start_a(&sampler, zeta);
    to_slots(f);
    for (size_t done = 0, waiting = 0; done < N;) {
        const size_t wanted = N - done - waiting;
        waiting += next_slots(&sampler, kept + waiting);
        if (watch_for_zeros && meets_zero(sampler.block, wanted))
            return false;
        // waiting / 3 without a division, for waiting < 128.
        const size_t whole = SLOT_GROUP == 3 ? (waiting * 43 >> 7) * 3 : waiting & ~(size_t)3;
        const size_t count = whole < N - done ? whole : N - done;
        if (count)
            multiply_slots(f, kept, done, count);
        done += count;
        waiting -= whole;
        UNROLLED_FOR (size_t i = 0; i < SLOT_GROUP - 1; i++)
            if (i < waiting)
                kept[i] = kept[whole + i];
    }
    from_slots(f);
    return true;
}

#endif
