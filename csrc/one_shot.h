// The one-shot calls, which take and give encoded bytes. Each parameter set has its own, so the
// linker drops every set and operation that a program does not call.
//
// A call returns 0, or else a negative nccsign_status and zeros in its outputs. It checks all that
// a peer sends, which therefore comes with its size, and trusts the caller's own private key.
// Buffers may lie at any address. An output must not overlap another argument, and no input may
// change during the call. A call runs in a thread with a 128 KiB stack, and wipes the secrets that
// it left there.
#ifndef NCCSIGN_ONE_SHOT_H
#define NCCSIGN_ONE_SHOT_H

#include "kem.h"
#include "nccsign.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- NCC-Sign

// A message that is signed or verified in pieces: _begin, any number of nccsign_message_add, and
// _end. The key must stay in place and unchanged until then. After a failure or an end, the
// message takes only another _begin, so the status of _end is the only one that must be checked.
struct nccsign_message {
    uint64_t opaque[28];
};

int nccsign_message_add(struct nccsign_message *message, const uint8_t *bytes, size_t size);

// Signing is deterministic if `random` is NULL. Prefer a source: see docs/security.md.
#define NCCSIGN_DECLARE_SIGNATURE(id, ID)                                                          \
    int id##_keypair(uint8_t public_key[ID##_PUBLIC_KEY_SIZE],                                     \
                     uint8_t private_key[ID##_PRIVATE_KEY_SIZE], nccsign_random *random,           \
                     void *context);                                                               \
    int id##_sign(uint8_t signature[ID##_SIGNATURE_SIZE], const uint8_t *message,                  \
                  size_t message_size, const uint8_t private_key[ID##_PRIVATE_KEY_SIZE],           \
                  nccsign_random *random, void *context);                                          \
    int id##_verify(const uint8_t *signature, size_t signature_size, const uint8_t *message,       \
                    size_t message_size, const uint8_t *public_key, size_t public_key_size);       \
                                                                                                   \
    int id##_sign_begin(struct nccsign_message *message,                                           \
                        const uint8_t private_key[ID##_PRIVATE_KEY_SIZE]);                         \
    int id##_sign_end(struct nccsign_message *message, uint8_t signature[ID##_SIGNATURE_SIZE],     \
                      nccsign_random *random, void *context);                                      \
    int id##_verify_begin(struct nccsign_message *message, const uint8_t *public_key,              \
                          size_t public_key_size);                                                 \
    int id##_verify_end(struct nccsign_message *message, const uint8_t *signature,                 \
                        size_t signature_size)

NCCSIGN_DECLARE_SIGNATURE(nccsign_sign1, NCCSIGN_1);
NCCSIGN_DECLARE_SIGNATURE(nccsign_sign3, NCCSIGN_3);
NCCSIGN_DECLARE_SIGNATURE(nccsign_sign5p, NCCSIGN_5P);
NCCSIGN_DECLARE_SIGNATURE(nccsign_sign5, NCCSIGN_5);

// ---- The KEMs

// NTRU+ answers a bad ciphertext with NCCSIGN_KEM_CIPHERTEXT_REJECTED. The other schemes answer one
// of the right size with 0 and an unrelated secret.
#define NCCSIGN_DECLARE_KEM(id, ID, public_key_bytes, private_key_bytes, ciphertext_bytes)         \
    enum {                                                                                         \
        ID##_PUBLIC_KEY_SIZE = public_key_bytes,                                                   \
        ID##_PRIVATE_KEY_SIZE = private_key_bytes,                                                 \
        ID##_CIPHERTEXT_SIZE = ciphertext_bytes                                                    \
    };                                                                                             \
    int id##_keypair(uint8_t public_key[ID##_PUBLIC_KEY_SIZE],                                     \
                     uint8_t private_key[ID##_PRIVATE_KEY_SIZE], nccsign_random *random,           \
                     void *context);                                                               \
    int id##_encapsulate(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE],                                  \
                         uint8_t ciphertext[ID##_CIPHERTEXT_SIZE], const uint8_t *public_key,      \
                         size_t public_key_size, nccsign_random *random, void *context);           \
    int id##_decapsulate(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE], const uint8_t *ciphertext,       \
                         size_t ciphertext_size, const uint8_t private_key[ID##_PRIVATE_KEY_SIZE])

NCCSIGN_DECLARE_KEM(nccsign_ntruplus768, NCCSIGN_NTRUPLUS768, 1152, 2336, 1152);
NCCSIGN_DECLARE_KEM(nccsign_ntruplus864, NCCSIGN_NTRUPLUS864, 1296, 2624, 1296);
NCCSIGN_DECLARE_KEM(nccsign_ntruplus1152, NCCSIGN_NTRUPLUS1152, 1728, 3488, 1728);
NCCSIGN_DECLARE_KEM(nccsign_sntrup653, NCCSIGN_SNTRUP653, 994, 1518, 897);
NCCSIGN_DECLARE_KEM(nccsign_sntrup761, NCCSIGN_SNTRUP761, 1158, 1763, 1039);
NCCSIGN_DECLARE_KEM(nccsign_ntruhps2048509, NCCSIGN_NTRUHPS2048509, 699, 935, 699);
NCCSIGN_DECLARE_KEM(nccsign_ntruhps2048677, NCCSIGN_NTRUHPS2048677, 930, 1234, 930);
NCCSIGN_DECLARE_KEM(nccsign_ntruhps4096821, NCCSIGN_NTRUHPS4096821, 1230, 1590, 1230);
NCCSIGN_DECLARE_KEM(nccsign_ntruhrss701, NCCSIGN_NTRUHRSS701, 1138, 1450, 1138);

#undef NCCSIGN_DECLARE_SIGNATURE
#undef NCCSIGN_DECLARE_KEM

#ifdef __cplusplus
}
#endif

#endif
