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
    unsigned carried = 2 * j + negative;
    uint16_t *at = c->terms, *const end = at + count;
    while (at < end && *at < 2 * j)
        at++;
    if (at < end && *at >> 1 == j) {
        *end = (uint16_t)(2 * i + (*at & 1));
        *at = (uint16_t)carried;
        return;
    }
    for (; at < end; at++) {
        const unsigned next = *at;
        *at = (uint16_t)carried;
        carried = next;
    }
    *end = (uint16_t)carried;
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
    int bits, least, most;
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

// Whether any sum of that many terms fits an int16_t.
INLINE bool sums_fit(struct operand_kind kind, int positive, int negative) {
    return positive * kind.most - negative * kind.least <= INT16_MAX &&
           negative * kind.most - positive * kind.least <= INT16_MAX;
}

// f += c times the operand, times its kernel's multiple.
//
// From chunk to chunk, the terms join in their order, and then leave in it. So those that fill a
// chunk are always neighbours, and stay the same until the next one joins or leaves.
INLINE void add_product(int32_t f[N], const struct challenge *c, const struct operand *operand,
                        struct operand_kind kind) {
    add_ends(f, c, operand);
    struct term terms[TAU + 1];
    for (size_t i = 0; i < TAU; i++) {
        const int32_t start = -(c->terms[i] >> 1) * kind.bits;
        terms[i] = (struct term){kind.readers[2 * (start & 7) + (c->terms[i] & 1)], start >> 3};
    }
    terms[TAU] = (struct term){0};

    int first = 0, end = 0, negative = 0;
    for (size_t chunk = 0; first < TAU;) {
        const bool joins = end < TAU;
        const unsigned term = c->terms[joins ? end : first];
        const size_t next = (term >> 1) / WINDOW + (joins ? 1 : N / WINDOW);
        const int at_once =
            sums_fit(kind, end - first - negative, negative) ? TAU : INT16_MAX / kind.most;
        for (int i = first; chunk < next && i < end; i += at_once)
            kind.kernel(f, operand->fields, terms + i,
                        (size_t)(end - i < at_once ? end - i : at_once), chunk, next);
        chunk = next;
        end += joins;
        first += !joins;
        negative += (int)(term & 1) * (joins ? 1 : -1);
    }
}

#endif
