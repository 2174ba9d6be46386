// Wiping secrets, and declaring a value public.
#ifndef NCCSIGN_SECRETS_H
#define NCCSIGN_SECRETS_H

#include "common/compiler.h"
#include "library.h"

// Marks a value that came from secrets as fit to steer branches and addresses. Under Valgrind,
// any other use of a secret for those is an error. Every use gives its reason.
#ifdef NCCSIGN_VALGRIND
void nccsign_declassify(const void *memory, size_t size); // The checks define it.
#define DECLASSIFY(memory, size) nccsign_declassify(memory, size)
#else
#define DECLASSIFY(memory, size) ((void)(memory), (void)(size))
#endif

// The barrier also keeps the compiler from branching early on the parts of `value`.
INLINE uint32_t declassified(uint32_t value) {
    OPAQUE(value);
    DECLASSIFY(&value, sizeof value);
    return value;
}

// nccsign_wipe, under a name by which the checks tell a wipe of the stack from any other.
#define wipe_dead_frames PREFIXED(wipe_dead_frames)
void wipe_dead_frames(void *memory, size_t size);

// Defines `void name(void)`, which zeroes `bytes` of the stack below its caller, where that
// function's callees kept their locals and spilled registers.
#define DEFINE_STACK_WIPE(name, bytes)                                                             \
    NOINLINE void name(void) {                                                                     \
        uint8_t dead_frames[bytes];                                                                \
        wipe_dead_frames(dead_frames, sizeof dead_frames);                                         \
    }

#endif
