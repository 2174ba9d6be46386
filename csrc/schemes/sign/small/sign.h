// "Signing" in docs/scheme.md, straight from the encoded private key.
#ifndef NCCSIGN_SIGN_SMALL_SIGN_H
#define NCCSIGN_SIGN_SMALL_SIGN_H

#include "common/constant_time.h"
#include "schemes/sign/small/challenge.h"
#include "schemes/sign/small/times_a.h"

struct signing {
    int32_t a_hat[N + UNIFORM_CANDIDATES];
    int32_t w[N]; // w, then w0, r0 and v in turn
    int32_t z[N]; // y, then z
    uint8_t w1[N];
    union { // Each is used up before another is made.
        uint8_t mask[PACKED(Z_BITS)];
        uint8_t packed_w1[PACKED(W1_BITS)];
        int16_t secret[N];
        uint8_t hints[PACKED(1)];
    };
    uint8_t rho[MU_BYTES], c_tilde[SEED_BYTES];
    struct challenge c;
};

// The one check of a private key, as in sign/keys.h: no field of s1 or s2 has its top bit set.
NOINLINE bool secrets_in_range(const struct encoded_private_key *key) {
    const uint8_t *at = (const uint8_t *)key + offsetof(struct encoded_private_key, s1);
    const uint32_t tops = 0x24924924; // of the fields in the first of three words
    uint32_t found = 0;
    for (const uint8_t *end = at + 2 * PACKED(S_BITS); at != end; at += 12)
        found |= (word_at(at) & tops) | (word_at(at + 4) & (tops << 1 | 1)) |
                 (word_at(at + 8) & (tops << 2 | 2));
    return !declassified(is_nonzero(found)); // It is the verdict on the key.
}

NOINLINE void expand_a(int32_t a_hat[N + UNIFORM_CANDIDATES], const uint8_t *key_zeta) {
    struct a_sampler sampler;
    uint8_t zeta[SEED_BYTES];
    memcpy(zeta, key_zeta, SEED_BYTES);
    DECLASSIFY(zeta, SEED_BYTES); // It begins the public key.
    start_a(&sampler, zeta);
    for (size_t count = 0; count < N;)
        count += keep_uniform(a_hat + count, next_block(&sampler));
}

// Signing 2. rnd is NULL for a deterministic signature.
NOINLINE void find_rho(uint8_t rho[MU_BYTES], const uint8_t *k, const uint8_t *rnd,
                       const uint8_t mu[MU_BYTES]) {
    struct shake stream;
    shake_start(&stream, SHAKE256_RATE);
    shake_absorb(&stream, k, SEED_BYTES);
    if (rnd)
        shake_absorb(&stream, rnd, SEED_BYTES);
    shake_absorb(&stream, mu, MU_BYTES);
    shake_finish(&stream);
    shake_squeeze(&stream, rho, MU_BYTES);
}

// Signing 3, into both w and z.
NOINLINE void expand_mask(struct signing *work, unsigned kappa) {
    struct shake stream;
    start_stream(&stream, SHAKE256_RATE, work->rho, MU_BYTES, kappa);
    shake_squeeze(&stream, work->mask, sizeof work->mask);
    const uint8_t *group = work->mask;
    for (size_t start = 0; start < N; start += 8, group += Z_BITS)
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            work->w[start + i] = work->z[start + i] = GAMMA1 - field_at(group, Z_BITS, i);
}

// Signing 4 to 6.
NOINLINE void commit(struct signing *work, const uint8_t mu[MU_BYTES]) {
    to_slots(work->w);
    multiply_slots(work->w, work->a_hat, 0, N);
    from_slots(work->w);
    decompose(work->w1, work->w);
    pack_bytes(work->packed_w1, work->w1, 0);
    commit_to(work->c_tilde, mu, work->packed_w1);
    DECLASSIFY(work->c_tilde, SEED_BYTES); // A hash of a w1 that cannot be guessed.
    sample_challenge(&work->c, work->c_tilde);
}

// f += c secret, where `limit` of its coefficients surely sum to an int16_t.
NOINLINE void add_secret_times_c(int32_t f[N], const struct signing *work, int limit) {
    struct operand operand;
    operand.fields = (const uint8_t *)work->secret;
    for (size_t i = 0; i < WINDOW; i++) {
        operand.head[i] = work->secret[i];
        operand.tail[i] = work->secret[N - WINDOW + i];
    }
    const struct operand_kind kind = {secret_windows, secret_readers, 16, limit, true};
    add_product(f, &work->c, &operand, kind);
}

// secret = sign (top - field), for constant bits, top and sign.
INLINE void unpack_secret(int16_t *secret, const uint8_t *group, unsigned bits, int top, int sign) {
    for (const int16_t *end = secret + N; secret != end; secret += 8, group += bits)
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            secret[i] = (int16_t)(sign * (top - field_at(group, bits, i)));
}

// Signing 7. Whether a check rejects is public, as in ML-DSA: it says nothing of which coefficient
// failed. The check on r0 comes first because it rejects most often.
NOINLINE bool respond(struct signing *work, const struct encoded_private_key *key) {
    unpack_secret(work->secret, key->s2, S_BITS, 1, -1);
    add_secret_times_c(work->w, work, TAU);
    if (declassified(reaches(work->w, GAMMA2 - BETA)))
        return false;
    unpack_secret(work->secret, key->s1, S_BITS, 1, 1);
    add_secret_times_c(work->z, work, TAU);
    if (declassified(reaches(work->z, GAMMA1 - BETA)))
        return false;
    unpack_secret(work->secret, key->t0, D, T0_MAX, 1);
    add_secret_times_c(work->w, work, INT16_MAX / T0_MAX);
    return !declassified(make_hints(work->hints, work->w, work->w1) > OMEGA);
}

// Signing 2 to 8. Only an attempt that passes is written.
NOINLINE int make_signature(struct encoded_signature *signature,
                            const struct encoded_private_key *key, const uint8_t mu[MU_BYTES],
                            const uint8_t *rnd) {
    struct signing work;
    if (!secrets_in_range(key))
        return NCCSIGN_SECRET_OUT_OF_RANGE;
    expand_a(work.a_hat, key->zeta);
    find_rho(work.rho, key->k, rnd, mu);
    for (unsigned kappa = 0; kappa < MAX_ATTEMPTS; kappa++) {
        expand_mask(&work, kappa);
        commit(&work, mu);
        if (!respond(&work, key))
            continue;
        memcpy(signature->c_tilde, work.c_tilde, SEED_BYTES);
        pack(signature->z, work.z, Z_BITS, GAMMA1);
        memcpy(signature->hints, work.hints, sizeof work.hints);
        DECLASSIFY(signature, sizeof *signature); // It is finished.
        return NCCSIGN_OK;
    }
    return NCCSIGN_TOO_MANY_ATTEMPTS;
}

#endif
