// One set's api.h as functions that an emulator can call by name.
#include "api.h"
#include "randombytes.h"

#ifdef CRYPTO_CIPHERTEXTBYTES

int nist_keygen(uint8_t *public_key, uint8_t *private_key) {
    return crypto_kem_keypair(public_key, private_key);
}

int nist_encapsulate(uint8_t *ciphertext, uint8_t *secret, const uint8_t *public_key) {
    return crypto_kem_enc(ciphertext, secret, public_key);
}

int nist_decapsulate(uint8_t *secret, const uint8_t *ciphertext, const uint8_t *private_key) {
    return crypto_kem_dec(secret, ciphertext, private_key);
}

#else

int nist_keygen(uint8_t *public_key, uint8_t *private_key) {
    return crypto_sign_keypair(public_key, private_key);
}

int nist_sign(uint8_t *signature, const uint8_t *message, size_t size, const uint8_t *private_key) {
    size_t signature_size;
    return crypto_sign_signature(signature, &signature_size, message, size, private_key);
}

int nist_verify(const uint8_t *signature, size_t signature_size, const uint8_t *message,
                size_t size, const uint8_t *public_key) {
    return crypto_sign_verify(signature, signature_size, message, size, public_key);
}

#endif

int from_randombytes(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    return randombytes(bytes, size);
}
