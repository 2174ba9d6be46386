// Wiping the stack under SMALL_STACK, where a wipe may go no deeper than the work did.
#ifndef NCCSIGN_DEAD_FRAMES_H
#define NCCSIGN_DEAD_FRAMES_H

#include "common/secrets.h"
#include "config.h"

#ifdef BACKEND_M4

// Zeroes s0 to s15, then that many bytes below the caller's frame, rounded up to a multiple of 8.
// It has no frame of its own.
void nccsign_wipe_stack(size_t bytes);

#define DEFINE_SMALL_STACK_WIPE(name, bytes)                                                       \
    INLINE void name(void) {                                                                       \
        nccsign_wipe_stack((bytes) + NCCSIGN_STACK_MARGIN);                                        \
    }

#else

#define DEFINE_SMALL_STACK_WIPE(name, bytes) DEFINE_STACK_WIPE(name, (bytes) + NCCSIGN_STACK_MARGIN)

#endif

#endif
