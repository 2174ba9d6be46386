// Masking a message: "Hashes and sampling" in docs/ntruplus.md.
#ifndef NCCSIGN_NTRUPLUS_MASKING_H
#define NCCSIGN_NTRUPLUS_MASKING_H

#include "common/constant_time.h"
#include "schemes/ntruplus/layout.h"

// SOTP, which turns the pad into m.
INLINE void mask_message(struct trits *restrict pad,
                         const uint8_t message[restrict MESSAGE_BYTES]) {
    for (size_t i = 0; i < MESSAGE_BYTES; i++)
        pad->plus[i] ^= message[i];
}

// SOTP's inverse. Returns 1 if it fails, else 0. Where m is 1 the pad's `minus` bit must be clear,
// and where m is -1 it must be set; either way u is that bit's opposite.
INLINE uint32_t unmask_message(uint8_t message[restrict MESSAGE_BYTES], const struct trits *m,
                               const struct trits *pad) {
    uint8_t misfits = 0;
    for (size_t i = 0; i < MESSAGE_BYTES; i++) {
        misfits |= (m->plus[i] & pad->minus[i]) | (m->minus[i] & ~pad->minus[i]);
        message[i] = m->plus[i] ^ m->minus[i] ^ pad->minus[i] ^ pad->plus[i];
    }
    return is_nonzero(misfits);
}

#endif
