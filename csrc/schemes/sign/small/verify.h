// "Verification" in docs/scheme.md, in one polynomial. The key and the signature stay where they
// are. Nothing in it is secret.
#ifndef NCCSIGN_SIGN_SMALL_VERIFY_H
#define NCCSIGN_SIGN_SMALL_VERIFY_H

#include "schemes/sign/small/challenge.h"
#include "schemes/sign/small/times_a.h"
#include "schemes/sign/small/turns.h"

// Two fields at a time. One is too large if its top bit is set and the rest of it, raised by what
// the largest t1 lacks to be all ones, carries into that bit.
NOINLINE bool t1_in_range(const uint8_t *t1) {
    static_assert(T1_MAX >> (T1_BITS - 1) == 1, "the largest t1 has its top bit set");
    const bool top_is_rare = T1_MAX >> (T1_BITS - 2) == 2;
    const uint32_t both = 1 | 1 << T1_BITS, top = both << (T1_BITS - 1);
    const uint32_t lack = both * ((1 << T1_BITS) - 1 - T1_MAX);
    uint32_t carries = 0;
    for (const uint8_t *end = t1 + PACKED(T1_BITS); t1 != end; t1 += T1_BITS) {
        uint32_t pairs[4];
        UNROLLED_FOR (unsigned i = 0; i < 4; i++)
            pairs[i] = bits_from(t1, T1_BITS, 2 * i, 2 * T1_BITS);
        if (top_is_rare &&
            __builtin_expect(!((pairs[0] | pairs[1] | pairs[2] | pairs[3]) & top), 1))
            continue;
        UNROLLED_FOR (unsigned i = 0; i < 4; i++)
            carries |= ((pairs[i] & ~top) + lack) & pairs[i];
    }
    return !(carries & top);
}

NOINLINE void times_public_a(int32_t f[N + A_SLACK], const uint8_t zeta[SEED_BYTES]) {
    times_a_from(f, zeta, false);
}

NOINLINE void subtract_t1_product(int32_t w[N], const struct challenge *c, const uint8_t *t1) {
    struct operand operand;
    operand.fields = t1;
    ROLLED_FOR (unsigned group = 0; group < 2 * WINDOW / 8; group++) {
        const bool head = group < WINDOW / 8;
        const uint8_t *bytes = t1 + T1_BITS * (head ? group : N / 8 - 2 * WINDOW / 8 + group);
        int32_t *out = (head ? operand.head : operand.tail) + 8 * group % WINDOW;
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            out[i] = field_at(bytes, T1_BITS, i) * -(1 << D);
    }
    const struct operand_kind kind = {t1_windows, t1_readers, T1_BITS, INT16_MAX / T1_MAX, false};
    add_product(w, c, &operand, kind);
}

// Verification 3, and UseHint: a hint moves a value over the nearer edge of its w1. Hints are few,
// so it visits those and not the coefficients.
NOINLINE bool use_few_hints(int32_t w[N], const uint8_t *hints) {
    unsigned count = 0;
    for (size_t start = 0; start < N; start += 32) {
        for (uint32_t bits = word_at(hints + start / 8); bits; bits &= bits - 1) {
            if (++count > OMEGA)
                return false;
            int32_t *r = w + start + __builtin_ctz(bits);
            const int32_t half = (int32_t)(turn_of(*r) >> (31 - W1_BITS));
            *r = ((half + 2 * (half & 1) - 1) >> 1) * (2 * GAMMA2);
        }
    }
    return true;
}

NOINLINE int verify_in_place(const struct encoded_signature *signature,
                             const struct encoded_public_key *key, const uint8_t mu[MU_BYTES]) {
    int32_t w[N + A_SLACK];
    if (!t1_in_range(key->t1))
        return NCCSIGN_T1_OUT_OF_RANGE;
    if (!unpack_short_z(w, signature->z))
        return NCCSIGN_Z_OUT_OF_RANGE;
    times_public_a(w, key->zeta);

    uint8_t claimed[SEED_BYTES], found[SEED_BYTES]; // Memory outside may change between readings.
    struct challenge c;
    memcpy(claimed, signature->c_tilde, SEED_BYTES);
    sample_challenge(&c, claimed);
    subtract_t1_product(w, &c, key->t1);
    if (!use_few_hints(w, signature->hints))
        return NCCSIGN_TOO_MANY_HINTS;
    pack_high_bits(w);
    commit_to(found, mu, w);
    uint32_t difference = 0;
    ROLLED_FOR (size_t i = 0; i < SEED_BYTES; i += sizeof difference)
        difference |= word_at(found + i) ^ word_at(claimed + i);
    return difference ? NCCSIGN_HASH_DIFFERS : NCCSIGN_OK;
}

#endif
