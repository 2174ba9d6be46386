// A backend's C interface as a table. Every backend uses the same symbol names, so `ref` is linked
// into the program, and the vector backend into a shared library that exports only its table.
#ifndef FUZZ_LIBRARY_H
#define FUZZ_LIBRARY_H

#include "nccsign.h"
#include "probe.h"

#define FOR_EACH_FUNCTION(X)                                                                       \
    X(key_memory)                                                                                  \
    X(load_private)                                                                                \
    X(load_public)                                                                                 \
    X(derive_public)                                                                               \
    X(export)                                                                                      \
    X(sign)                                                                                        \
    X(verify)                                                                                      \
    X(keccak_path)                                                                                 \
    X(use_keccak_path)                                                                             \
    X(probe)

#define MEMBER(name) __typeof__(nccsign_##name) *name;
#define INITIALIZER(name) .name = nccsign_##name,

struct library {
    FOR_EACH_FUNCTION(MEMBER)
};

static inline struct library linked_library(void) {
    return (struct library){FOR_EACH_FUNCTION(INITIALIZER)};
}

__attribute__((visibility("default"))) struct library vector_library(void);

#endif
