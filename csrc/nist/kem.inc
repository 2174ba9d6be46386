// NIST's functions for the KEM that an api.h has chosen. Each returns an nccsign_status.
#include "random.inc"

static inline int crypto_kem_keypair(uint8_t *pk, uint8_t *sk) {
    return NCCSIGN_NIST(keypair)(pk, sk, nccsign_nist_random, NULL);
}

static inline int crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) {
    return NCCSIGN_NIST(encapsulate)(ss, ct, pk, CRYPTO_PUBLICKEYBYTES, nccsign_nist_random, NULL);
}

static inline int crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) {
    return NCCSIGN_NIST(decapsulate)(ss, ct, CRYPTO_CIPHERTEXTBYTES, sk);
}
