// Handling secrets: comparing, wiping, and declaring a value public.
#ifndef NCCSIGN_SECRETS_H
#define NCCSIGN_SECRETS_H

#include "compiler.h"
#include "nccsign.h"

// Marks a value that came from secrets as fit to steer branches and addresses. Under Valgrind,
// any other use of a secret for those is an error. Every use gives its reason.
#ifdef NCCSIGN_VALGRIND
#include <valgrind/memcheck.h>
#define DECLASSIFY(memory, size) ((void)VALGRIND_MAKE_MEM_DEFINED(memory, size))
#else
#define DECLASSIFY(memory, size) ((void)(memory), (void)(size))
#endif

// The barrier also keeps the compiler from branching early on the parts of `value`.
INLINE uint32_t declassified(uint32_t value) {
    OPAQUE(value);
    DECLASSIFY(&value, sizeof value);
    return value;
}

// 1 if the two differ, else 0.
INLINE uint32_t differ(const uint8_t *a, const uint8_t *b, size_t size) {
    uint8_t difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= a[i] ^ b[i];
    return (difference + 255u) >> 8;
}

// Zeroes the stack below the caller, where its callees kept their locals and spilled registers.
void wipe_stack(void);

#endif
