// The one-shot calls of the set ID, as a contender offers them: under NIST's names, on the
// operating system's random bytes, and with deterministic signatures.
#include "one_shot.h"

#define JOINED(id, call) nccsign_##id##_##call
#define NAMED(id, call) JOINED(id, call)
#define OURS(call) NAMED(ID, call)
#define EXPORTED __attribute__((visibility("default"))) int

#ifdef CIPHERTEXT_SIZE

EXPORTED crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    return OURS(keypair)(pk, sk, nccsign_system_random, NULL);
}

EXPORTED crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return OURS(encapsulate)(ss, ct, pk, PUBLIC_KEY_SIZE, nccsign_system_random, NULL);
}

EXPORTED crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return OURS(decapsulate)(ss, ct, CIPHERTEXT_SIZE, sk);
}

#else

EXPORTED crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    return OURS(keypair)(pk, sk, nccsign_system_random, NULL);
}

EXPORTED crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                               const uint8_t *sk) {
    *siglen = SIGNATURE_SIZE;
    return OURS(sign)(sig, m, mlen, sk, NULL, NULL);
}

EXPORTED crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m, size_t mlen,
                            const uint8_t *pk) {
    return OURS(verify)(sig, siglen, m, mlen, pk, PUBLIC_KEY_SIZE);
}

#endif
