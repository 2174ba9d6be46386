// The challenge, and products with it that need no NTT. The challenge is public.
#ifndef NCCSIGN_SIGN_SMALL_CHALLENGE_H
#define NCCSIGN_SIGN_SMALL_CHALLENGE_H

#include "schemes/sign/small/backend.h"

// For each term, in rising order: twice its position, plus 1 if it is negative.
struct challenge {
    uint16_t terms[TAU];
};

// Signing 5 and Verification 6.
NOINLINE void commit_to(uint8_t c_tilde[SEED_BYTES], const uint8_t mu[MU_BYTES], const void *w1) {
    struct shake stream;
    shake_start(&stream, SHAKE256_RATE);
    shake_absorb(&stream, mu, MU_BYTES);
    shake_absorb(&stream, w1, PACKED(W1_BITS));
    shake_finish(&stream);
    shake_squeeze(&stream, c_tilde, SEED_BYTES);
}

// c[i] = c[j], and then c[j] = +-1. The `count` terms so far are all below i.
INLINE void insert_term(struct challenge *c, unsigned count, unsigned i, unsigned j,
                        unsigned negative) {
    uint16_t *const end = c->terms + count, *at = end;
    for (; at != c->terms && at[-1] >= 2 * j; at--)
        at[0] = at[-1];
    if (at != end && at[1] >> 1 == j) {
        const unsigned moved = 2 * i + (at[1] & 1);
        for (uint16_t *later = at + 1; later != end; later++) {
            later[0] = later[1];
            KEEP_ORDER(); // Or it is a call of memmove, which firmware may not otherwise need.
        }
        *end = (uint16_t)moved;
    }
    *at = (uint16_t)(2 * j + negative);
}

NOINLINE void sample_challenge(struct challenge *c, const uint8_t c_tilde[SEED_BYTES]) {
    const unsigned low_bits = N > 2048 ? 4 : 3;
    struct shake stream;
    uint8_t block[SHAKE256_RATE];
    shake_start(&stream, SHAKE256_RATE);
    shake_absorb(&stream, c_tilde, SEED_BYTES);
    shake_finish(&stream);
    shake_squeeze(&stream, block, sizeof block);
    uint32_t signs;
    memcpy(&signs, block, sizeof signs);
    for (unsigned count = 0, at = sizeof signs; count < TAU; at += 2) {
        if (at == sizeof block) {
            shake_squeeze(&stream, block, sizeof block);
            at = 0;
        }
        const unsigned i = N - TAU + count;
        const unsigned j =
            (unsigned)block[at] << low_bits | (block[at + 1] & ((1u << low_bits) - 1));
        if (j <= i) {
            insert_term(c, count, i, j, signs >> count & 1);
            count++;
        }
    }
}

// ---- Products

// What the challenge multiplies: N packed fields.
struct operand {
    const uint8_t *fields;
    // The first and last WINDOW of them, each times the kernel's multiple.
    int32_t head[WINDOW], tail[WINDOW];
};

// The constants of a kind of operand.
struct operand_kind {
    windows_kernel *kernel;
    const uint32_t *readers;
    int bits;
    int limit; // How many of the largest fields sum to an int16_t.
    bool is_signed;
};

INLINE void add_values(int32_t *f, const int32_t *values, size_t count, int32_t sign) {
    for (const int32_t *end = values + count; values != end;)
        *f++ += sign * *values++;
}

// f += sign X^at values, for values within one chunk. With Y = X^(n/2), Y^2 = Y - 1 and Y^3 = -1.
INLINE void add_in_ring(int32_t f[N], size_t at, const int32_t *values, size_t count,
                        int32_t sign) {
    if (at < N + N / 2)
        add_values(f + (at < N ? at : at - N / 2), values, count, sign);
    if (at >= N)
        add_values(f + (at < N + N / 2 ? at - N : at - N - N / 2), values, count, -sign);
}

// Each term's first and last chunk, which its fields need not fill.
NOINLINE void add_ends(int32_t f[N], const struct challenge *c, const struct operand *operand) {
    for (size_t i = 0; i < TAU; i++) {
        const size_t position = c->terms[i] >> 1, over = position % WINDOW;
        const int32_t sign = 1 - 2 * (c->terms[i] & 1);
        add_values(f + position, operand->head, WINDOW - over, sign);
        add_in_ring(f, position + N - over, operand->tail + WINDOW - over, over, sign);
    }
}

// How many terms, at most `count`, surely sum to an int16_t. Of the first i, negatives[i] -
// negatives[0] are negative. Unsigned fields allow as many terms again of the other sign.
INLINE int terms_at_once(struct operand_kind kind, const uint8_t *negatives, int count) {
    const int limit = kind.limit;
    if (kind.is_signed)
        return count < limit ? count : limit;
    for (count = count < 2 * limit ? count : 2 * limit;; count--) {
        const int negative = negatives[count] - negatives[0];
        if (negative <= limit && count - negative <= limit)
            return count;
    }
}

// f += c times the operand, times its kernel's multiple.
//
// From chunk to chunk, the terms join in their order, and then leave in it. So those that fill a
// chunk are always neighbours, and stay the same until the next one joins or leaves.
INLINE void add_product(int32_t f[N], const struct challenge *c, const struct operand *operand,
                        struct operand_kind kind) {
    add_ends(f, c, operand);
    struct term terms[TAU + 1];
    uint8_t negatives[TAU + 1];
    negatives[0] = 0;
    for (size_t i = 0; i < TAU; i++) {
        const int negative = c->terms[i] & 1, start = -(c->terms[i] >> 1) * kind.bits;
        terms[i] = (struct term){kind.readers[2 * (start & 7) + negative], start >> 3};
        negatives[i + 1] = (uint8_t)(negatives[i] + negative);
    }
    terms[TAU] = (struct term){0};

    size_t chunk = 0;
    for (int event = 0; event < 2 * TAU; event++) {
        const bool joins = event < TAU;
        const int first = joins ? 0 : event - TAU, end = joins ? event : TAU;
        const size_t next =
            (c->terms[joins ? end : first] >> 1) / WINDOW + (joins ? 1 : N / WINDOW);
        for (int i = first, count; chunk < next && i < end; i += count) {
            count = terms_at_once(kind, negatives + i, end - i);
            kind.kernel(f, operand->fields, terms + i, (size_t)count, chunk, next);
        }
        chunk = next;
    }
}

#endif
