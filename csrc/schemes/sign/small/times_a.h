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

INLINE const uint8_t *next_block(struct a_sampler *sampler) {
    shake_squeeze(&sampler->stream, sampler->block, SHAKE128_RATE);
    return sampler->block;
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

// f_hat = 2^-32 a_hat o f_hat. If it is to watch for zeros, it stops at one and returns false.
#if SLOT_DEGREE == 1

#define A_SLACK UNIFORM_CANDIDATES // The last block goes on past the polynomial.

INLINE bool multiply_by_stream(int32_t *f_hat, struct a_sampler *sampler, bool watch_for_zeros) {
    for (size_t i = N; i < N + A_SLACK; i++) {
        f_hat[i] = 0;
        KEEP_ORDER(); // Or it is a call of memset, which a verifier does not otherwise need.
    }
    for (size_t done = 0; done < N;) {
        const uint8_t *block = next_block(sampler);
        if (watch_for_zeros && meets_zero(block, N - done))
            return false;
        done += multiply_by_block(f_hat + done, block);
    }
    return true;
}

#else

#define A_SLACK 0

// Up to two slots of a cubic wait for the next block.
INLINE bool multiply_by_stream(int32_t *f_hat, struct a_sampler *sampler, bool watch_for_zeros) {
    int32_t kept[2 + UNIFORM_CANDIDATES];
    for (size_t done = 0, waiting = 0; done < N;) {
        const uint8_t *block = next_block(sampler);
        if (watch_for_zeros && meets_zero(block, N - done - waiting))
            return false;
        waiting += keep_uniform(kept + waiting, block);
        const size_t whole = 3 * third_of(waiting < N - done ? waiting : N - done);
        if (whole)
            multiply_slots(f_hat, kept, done, whole);
        done += whole;
        waiting -= whole;
        for (size_t i = 0; i < 2 && i < waiting; i++)
            kept[i] = kept[whole + i];
    }
    return true;
}

#endif

// f = a f, likewise.
INLINE bool times_a_from(int32_t f[N + A_SLACK], const uint8_t zeta[SEED_BYTES],
                         bool watch_for_zeros) {
    struct a_sampler sampler;
    start_a(&sampler, zeta);
    to_slots(f);
    if (!multiply_by_stream(f, &sampler, watch_for_zeros))
        return false;
    from_slots(f);
    return true;
}

#endif
