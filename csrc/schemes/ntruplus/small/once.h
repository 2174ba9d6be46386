// NTRU+ from bytes to bytes in the room of one polynomial: the steps under the one-shot calls.
#ifndef NCCSIGN_NTRUPLUS_SMALL_ONCE_H
#define NCCSIGN_NTRUPLUS_SMALL_ONCE_H

#include "common/dead_frames.h"
#include "schemes/ntruplus/small/exchange.h"
#include "schemes/ntruplus/small/keys.h"

// The most stack that a step uses besides its workspace. It is 140 with gcc 12 at -O2.
#define FRAME_BYTES 168

DEFINE_SMALL_STACK_WIPE(wipe_generation, sizeof(struct generation_workspace) + FRAME_BYTES)
DEFINE_SMALL_STACK_WIPE(wipe_encapsulation, sizeof(struct encapsulation_workspace) + FRAME_BYTES)
DEFINE_SMALL_STACK_WIPE(wipe_decapsulation, sizeof(struct decapsulation_workspace) + FRAME_BYTES)

INLINE int keypair_once(uint8_t *public_key, uint8_t *private_key, nccsign_random *random,
                        void *context) {
    const int status =
        make_keys(public_key, (struct encoded_private_key *)private_key, random, context);
    wipe_generation();
    return status;
}

INLINE int encapsulate_once(uint8_t *secret, uint8_t *ciphertext, const uint8_t *public_key,
                            const uint8_t *coins) {
    const int status = make_ciphertext(secret, ciphertext, public_key, coins);
    wipe_encapsulation();
    return status;
}

INLINE int decapsulate_once(uint8_t *secret, const uint8_t *ciphertext,
                            const uint8_t *private_key) {
    const uint32_t rejected =
        open_ciphertext(secret, ciphertext, (const struct encoded_private_key *)private_key);
    wipe_decapsulation();
    // With no branch, so that both verdicts take the same time.
    return (int)select32(mask_if_nonzero(rejected), (uint32_t)NCCSIGN_KEM_CIPHERTEXT_REJECTED,
                         NCCSIGN_OK);
}

#endif
