// "Samplers" in docs/scheme.md. Each starts a stream, and its caller decides how that shares lanes.
#ifndef NCCSIGN_SIGN_SAMPLING_H
#define NCCSIGN_SIGN_SAMPLING_H

#include "schemes/sign/encoding.h"

// The samplers hash a seed and a 16-bit nonce.
static void start_stream(struct sponge *stream, struct sponge_function function, uint8_t *out,
                         size_t out_size, const uint8_t *seed, size_t seed_size, unsigned nonce) {
    const uint8_t le16[2] = {(uint8_t)nonce, (uint8_t)(nonce >> 8)};
    sponge_start(stream, function, out, out_size, seed, seed_size, le16, sizeof le16);
}

// ---- ExpandA

struct a_sampler {
    struct sponge stream;
    size_t count;
    int32_t kept[N + UNIFORM_CANDIDATES];
};

static_assert(UNIFORM_CANDIDATES >= SLOT_SLACK, "order_slots reads within the sampler");

static bool take_a_block(struct sponge *stream) {
    struct a_sampler *sampler = (struct a_sampler *)stream;
    sampler->count += sample_uniform(sampler->kept + sampler->count, stream->state.bytes);
    return sampler->count < N;
}

static void start_a(struct a_sampler *sampler, const uint8_t zeta[SEED_BYTES]) {
    start_stream(&sampler->stream, SHAKE128, NULL, 0, zeta, SEED_BYTES, 0);
    sampler->stream.take_block = take_a_block;
    sampler->count = 0;
}

INLINE int32_t min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// Zeros turn up in about one key in 5,000, so they are sought afterwards and not while sampling.
static bool drop_zeros(struct a_sampler *sampler) {
    const int32_t *kept = sampler->kept;
    int32_t least = Q;
    for (size_t i = 0; i < N / 4; i++)
        least = min(least,
                    min(min(kept[i], kept[i + N / 4]), min(kept[i + N / 2], kept[i + 3 * N / 4])));
    if (least > 0)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < sampler->count; i++)
        if (sampler->kept[i] != 0)
            sampler->kept[count++] = sampler->kept[i];
    sampler->count = count;
    return true;
}

// Returns whether ExpandA met a zero.
NOINLINE bool finish_a(struct a_sampler *sampler, int32_t *a_hat) {
    for (bool met_zero = false;; met_zero = true) {
        sampler->stream.finished = sampler->count >= N;
        sponge_finish(&sampler->stream);
        if (!drop_zeros(sampler)) {
            order_slots(a_hat, sampler->kept);
            return met_zero;
        }
    }
}

// ---- ExpandS

struct secret_sampler {
    struct sponge stream;
    int32_t *s; // It has room for N + SECRET_SLACK.
    size_t count;
};

static bool take_secret_block(struct sponge *stream) {
    struct secret_sampler *sampler = (struct secret_sampler *)stream;
    const size_t count = sampler->count;
    sampler->count += sample_secret(sampler->s + count, N - count, stream->state.bytes);
    return sampler->count < N;
}

static void start_secret(struct secret_sampler *sampler, int32_t *s, const uint8_t *seed) {
    start_stream(&sampler->stream, SHAKE256, NULL, 0, seed, 2 * SEED_BYTES, 0);
    sampler->stream.take_block = take_secret_block;
    sampler->s = s;
    sampler->count = 0;
}

// ---- ExpandMask, which gives the mask packed as a z is

struct mask {
    struct sponge stream;
    uint8_t bytes[PACKED(Z_BITS) + Z_SLACK];
};

static void start_mask(struct mask *mask, const uint8_t rho[MU_BYTES], unsigned kappa) {
    start_stream(&mask->stream, SHAKE256, mask->bytes, PACKED(Z_BITS), rho, MU_BYTES, kappa);
}

// ---- Challenge

// c as the positions and signs of its terms. It is public.
struct challenge_sampler {
    struct sponge stream;
    bool signs_read;
    uint32_t signs;
    unsigned terms;
    uint16_t positions[TAU];
    uint32_t taken[N / 32]; // A bit for each position.
};

// c[i] = c[j], where that is a term.
NOINLINE void move_term(struct challenge_sampler *sampler, unsigned terms, unsigned i, unsigned j) {
    ROLLED_FOR (unsigned term = 0; term < terms; term++)
        if (sampler->positions[term] == j)
            sampler->positions[term] = (uint16_t)i;
    sampler->taken[i / 32] |= 1u << i % 32;
}

static bool take_challenge_block(struct sponge *stream) {
    struct challenge_sampler *sampler = (struct challenge_sampler *)stream;
    const unsigned low_bits = N > 2048 ? 4 : 3;
    const uint8_t *next = stream->state.bytes, *end = next + SHAKE256_RATE;
    if (!sampler->signs_read) {
        sampler->signs = (uint32_t)load64(next);
        sampler->signs_read = true;
        next += sizeof sampler->signs;
    }
    unsigned term = sampler->terms;
    for (; term < TAU && next < end; next += 2) {
        const unsigned i = N - TAU + term;
        const unsigned j = (unsigned)next[0] << low_bits | (next[1] & ((1u << low_bits) - 1));
        if (j > i)
            continue;
        if (sampler->taken[j / 32] >> j % 32 & 1)
            move_term(sampler, term, i, j);
        sampler->taken[j / 32] |= 1u << j % 32;
        sampler->positions[term++] = (uint16_t)j;
    }
    sampler->terms = term;
    return term < TAU;
}

static void start_challenge(struct challenge_sampler *sampler, const uint8_t c_tilde[SEED_BYTES]) {
    sponge_start(&sampler->stream, SHAKE256, NULL, 0, c_tilde, SEED_BYTES, NO_BYTES, 0);
    sampler->stream.take_block = take_challenge_block;
    sampler->signs_read = false;
    sampler->terms = 0;
    memset(sampler->taken, 0, sizeof sampler->taken);
}

static void finish_challenge(struct challenge_sampler *sampler, struct challenge_operand *c) {
    sponge_finish(&sampler->stream);
    prepare_challenge(c, sampler->positions, sampler->signs);
}

// ---- The hash of Signing 5 and Verification 6, from mu and a packed w1

struct commitment {
    struct sponge stream;
    uint8_t w1[PACKED(W1_BITS)];
    uint8_t c_tilde[SEED_BYTES];
};

static void start_commitment(struct commitment *commitment, const uint8_t mu[MU_BYTES]) {
    sponge_start(&commitment->stream, SHAKE256, commitment->c_tilde, SEED_BYTES, mu, MU_BYTES,
                 commitment->w1, sizeof commitment->w1);
}

#endif
