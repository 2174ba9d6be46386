// "Key generation" in docs/ntruplus.md, for a small stack. The two quotients are computed where
// they belong, over the notes on their divisors.
#ifndef NCCSIGN_NTRUPLUS_SMALL_KEYS_H
#define NCCSIGN_NTRUPLUS_SMALL_KEYS_H

#include "common/constant_time.h"
#include "common/secrets.h"
#include "schemes/ntruplus/small/backend.h"
#include "schemes/ntruplus/small/hashes.h"

// Barrett's method. Operands and result are below q in magnitude.
INLINE int32_t multiply_mod_q(int32_t a, int32_t b) {
    const int32_t product = a * b, reciprocal = (INT64_C(1) << 32) / Q;
    return product - Q * (int32_t)(((int64_t)product * reciprocal + (INT64_C(1) << 31)) >> 32);
}

NOINLINE int32_t invert_mod_q(int32_t a) {
    int32_t inverse = 1;
    for (unsigned exponent = Q - 2; exponent; exponent >>= 1) {
        if (exponent & 1)
            inverse = multiply_mod_q(inverse, a);
        a = multiply_mod_q(a, a);
    }
    return inverse;
}

struct generation_workspace {
    union room room;
    struct trits candidate;
};

NOINLINE int make_keys(uint8_t public_key[PACKED_BYTES], struct encoded_private_key *key,
                       nccsign_random *random, void *context) {
    struct generation_workspace work;
    union room *const room = &work.room;
    int32_t norm_of_f = 0, norm_of_g = 0;
    bool has_f = false;

    // Steps 1 and 2
    for (unsigned candidates = 0;; candidates++) {
        uint8_t *const seed = room->packed;
        if (candidates == MAX_CANDIDATES)
            return NCCSIGN_KEM_SOURCE_STUCK;
        if (random(context, seed, SEED_BYTES))
            return NCCSIGN_RANDOM_FAILED;
        shake_start(&room->shake, SHAKE256_RATE);
        shake_absorb(&room->shake, seed, SEED_BYTES);
        end_hash(&room->shake, &work.candidate, TRITS_BYTES);
        ntt_of_trits(&room->poly, &work.candidate, 3, !has_f);
        const int32_t norm = note_norms(has_f ? key->h_inverse : public_key, &room->poly);
        if (!declassified(is_nonzero((uint32_t)norm))) // Whether it is invertible is public.
            continue;
        if (has_f) {
            norm_of_g = norm;
            break;
        }
        pack_values(key->f, &room->poly);
        norm_of_f = norm;
        has_f = true;
    }

    // Steps 3 and 4
    const uint8_t *const g = room->packed;
    pack_values(room->packed, &room->poly);
    divide_packed(public_key, g, key->f, invert_mod_q(norm_of_f));
    DECLASSIFY(public_key, PACKED_BYTES); // It is the public key.
    divide_packed(key->h_inverse, key->f, g, invert_mod_q(norm_of_g));
    hash_public_key(key->tag, public_key, &room->shake);
    return NCCSIGN_OK;
}

#endif
