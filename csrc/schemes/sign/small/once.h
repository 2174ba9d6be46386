// The steps of one_shot.inc where the stack is small: no key is ever loaded.
#ifndef NCCSIGN_SIGN_SMALL_ONCE_H
#define NCCSIGN_SIGN_SMALL_ONCE_H

#include "common/dead_frames.h"
#include "schemes/sign/small/keys.h"
#include "schemes/sign/small/sign.h"
#include "schemes/sign/small/verify.h"

// How deep each goes on the Cortex-M4: its polynomials, and the frames below them.
DEFINE_SMALL_STACK_WIPE(wipe_key_pair_stack, 3 * N * sizeof(int32_t) + 992)
DEFINE_SMALL_STACK_WIPE(wipe_signature_stack, sizeof(struct signing) + 640)

INLINE int keypair_once(uint8_t *public_key, uint8_t *private_key, const uint8_t *zeta,
                        const uint8_t *xi) {
    const int status = make_key_pair((struct encoded_public_key *)public_key,
                                     (struct encoded_private_key *)private_key, zeta, xi);
    wipe_key_pair_stack();
    return status;
}

INLINE int sign_once(uint8_t *signature, const uint8_t *private_key, const uint8_t *mu,
                     const uint8_t *rnd) {
    const int status = make_signature((struct encoded_signature *)signature,
                                      (const struct encoded_private_key *)private_key, mu, rnd);
    wipe_signature_stack();
    return status;
}

INLINE int verify_once(const uint8_t *signature, const uint8_t *public_key, const uint8_t *mu) {
    return verify_in_place((const struct encoded_signature *)signature,
                           (const struct encoded_public_key *)public_key, mu);
}

#endif
