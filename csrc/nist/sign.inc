// NIST's functions for the set of NCC-Sign that an api.h has chosen. Each returns an
// nccsign_status. Signatures are deterministic, as in the official records.
#include "random.inc"

#include <string.h>

static inline int crypto_sign_keypair(uint8_t *pk, uint8_t *sk) {
    return NCCSIGN_NIST(keypair)(pk, sk, nccsign_nist_random, NULL);
}

static inline int crypto_sign_signature(uint8_t *sig, size_t *siglen, const uint8_t *m, size_t mlen,
                                        const uint8_t *sk) {
    const int status = NCCSIGN_NIST(sign)(sig, m, mlen, sk, NULL, NULL);
    *siglen = status ? 0 : CRYPTO_BYTES;
    return status;
}

static inline int crypto_sign_verify(const uint8_t *sig, size_t siglen, const uint8_t *m,
                                     size_t mlen, const uint8_t *pk) {
    return NCCSIGN_NIST(verify)(sig, siglen, m, mlen, pk, CRYPTO_PUBLICKEYBYTES);
}

// A signed message is the signature and then the message. `m` and `sm` may overlap.
static inline int crypto_sign(uint8_t *sm, size_t *smlen, const uint8_t *m, size_t mlen,
                              const uint8_t *sk) {
    if (mlen)
        memmove(sm + CRYPTO_BYTES, m, mlen);
    const int status = crypto_sign_signature(sm, smlen, sm + CRYPTO_BYTES, mlen, sk);
    *smlen += status ? 0 : mlen;
    return status;
}

// It writes to `m` only what has verified.
static inline int crypto_sign_open(uint8_t *m, size_t *mlen, const uint8_t *sm, size_t smlen,
                                   const uint8_t *pk) {
    *mlen = 0;
    if (smlen < CRYPTO_BYTES)
        return NCCSIGN_BAD_ARGUMENT;
    const size_t size = smlen - CRYPTO_BYTES;
    const int status = crypto_sign_verify(sm, CRYPTO_BYTES, sm + CRYPTO_BYTES, size, pk);
    if (status == NCCSIGN_OK && size)
        memmove(m, sm + CRYPTO_BYTES, *mlen = size);
    return status;
}

// NIST's own harness keeps its lengths in unsigned long long, and most later ones in size_t. The
// three functions that give a length take either.
#define NCCSIGN_NIST_WIDENED(name, call)                                                           \
    static inline int name(uint8_t *out, unsigned long long *outlen, const uint8_t *in,            \
                           size_t inlen, const uint8_t *key) {                                     \
        size_t size;                                                                               \
        const int status = call(out, &size, in, inlen, key);                                       \
        *outlen = size;                                                                            \
        return status;                                                                             \
    }

#ifdef __cplusplus

NCCSIGN_NIST_WIDENED(crypto_sign_signature, crypto_sign_signature)
NCCSIGN_NIST_WIDENED(crypto_sign, crypto_sign)
NCCSIGN_NIST_WIDENED(crypto_sign_open, crypto_sign_open)

#else

NCCSIGN_NIST_WIDENED(nccsign_wide_crypto_sign_signature, crypto_sign_signature)
NCCSIGN_NIST_WIDENED(nccsign_wide_crypto_sign, crypto_sign)
NCCSIGN_NIST_WIDENED(nccsign_wide_crypto_sign_open, crypto_sign_open)

// clang-format off
#define NCCSIGN_NIST_EITHER(name, out, outlen, ...) \
    __extension__ _Generic(outlen, unsigned long long *: nccsign_wide_##name, default: name)( \
        out, outlen, __VA_ARGS__)
// clang-format on
#define crypto_sign_signature(...) NCCSIGN_NIST_EITHER(crypto_sign_signature, __VA_ARGS__)
#define crypto_sign(...) NCCSIGN_NIST_EITHER(crypto_sign, __VA_ARGS__)
#define crypto_sign_open(...) NCCSIGN_NIST_EITHER(crypto_sign_open, __VA_ARGS__)

#endif
