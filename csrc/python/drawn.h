// The end of a call that drew random bytes onto its stack.
#ifndef NCCSIGN_PYTHON_DRAWN_H
#define NCCSIGN_PYTHON_DRAWN_H

#include "common/guard.h"
#include "library.h"

// After a failure, the registers too may still hold what the source left there.
INLINE int forget_drawn(uint8_t *drawn, size_t size, int result) {
    nccsign_wipe(drawn, size);
    return leave_secret_call(false, result);
}

#endif
