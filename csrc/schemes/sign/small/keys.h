// "Key generation" in docs/scheme.md.
#ifndef NCCSIGN_SIGN_SMALL_KEYS_H
#define NCCSIGN_SIGN_SMALL_KEYS_H

#include "schemes/sign/small/times_a.h"

// ExpandS, into s and into the private key.
NOINLINE void expand_secret(int32_t s[N + SECRET_SLACK], uint8_t *packed, const uint8_t *seed) {
    struct shake stream;
    uint8_t block[SHAKE256_RATE];
    start_stream(&stream, SHAKE256_RATE, seed, 2 * SEED_BYTES, 0);
    for (size_t count = 0; count < N; count += sample_secret(s + count, N - count, block))
        shake_squeeze(&stream, block, sizeof block);
    pack(packed, s, S_BITS, 1);
}

NOINLINE void hash_to(uint8_t *out, size_t out_size, const void *in, size_t in_size) {
    struct shake stream;
    shake_start(&stream, SHAKE256_RATE);
    shake_absorb(&stream, in, in_size);
    shake_finish(&stream);
    shake_squeeze(&stream, out, out_size);
}

NOINLINE bool times_new_a(int32_t f[N + A_SLACK], const uint8_t zeta[SEED_BYTES]) {
    return times_a_from(f, zeta, true);
}

// Key generation 1 to 6.
NOINLINE int make_key_pair(struct encoded_public_key *pk, struct encoded_private_key *sk,
                           const uint8_t *zeta, const uint8_t *xi) {
    int32_t t0[N + SECRET_SLACK + A_SLACK], s2[N + SECRET_SLACK], t1[N];
    uint8_t seeds[3 * SEED_BYTES];
    memcpy(pk->zeta, zeta, SEED_BYTES);
    DECLASSIFY(pk->zeta, SEED_BYTES); // It begins the public key, or is thrown away.
    hash_to(seeds, sizeof seeds, xi, SEED_BYTES);
    expand_secret(t0, sk->s1, seeds);
    if (!times_new_a(t0, pk->zeta))
        return NCCSIGN_ZETA_MEETS_ZERO;
    expand_secret(s2, sk->s2, seeds + SEED_BYTES);
    power2round(t1, t0, s2);

    pack(pk->t1, t1, T1_BITS, 0);
    DECLASSIFY(pk, sizeof *pk); // It is finished.
    memcpy(sk->zeta, pk->zeta, SEED_BYTES);
    memcpy(sk->k, seeds + 2 * SEED_BYTES, SEED_BYTES);
    hash_to(sk->tr, SEED_BYTES, pk, sizeof *pk);
    pack(sk->t0, t0, D, T0_MAX);
    return NCCSIGN_OK;
}

#endif
