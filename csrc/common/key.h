// The start of every loaded key, and finding it in the caller's memory.
#ifndef NCCSIGN_KEY_H
#define NCCSIGN_KEY_H

#include "common/compiler.h"
#include "library.h"

// A key of one library must not pass for a key of the other.
enum key_family {
    SIGNING_KEY = 0x6e676973,
    KEM_KEY = 0x206d656b
};

// The C interfaces write it once the key has passed its checks, and zero it if the key fails them.
struct key_header {
    ALIGNED unsigned kind; // an nccsign_kind
    unsigned set;
    enum key_family family;
    // While a KEM key is made: the requests so far, and the next one's size.
    unsigned draws, wanted;
    // While any key is made: nothing but its encodings will be read, so it prepares no operands.
    bool only_encoded;
};

// What the caller adds to the size of a key or of scratch memory, so that it may lie anywhere.
#define ALIGNMENT_SLACK (_Alignof(struct key_header) - 1)
#define MEMORY_FOR(type) (sizeof(type) + ALIGNMENT_SLACK)

INLINE void *aligned_within(const void *memory) {
    return (void *)((const uint8_t *)memory + (-(uintptr_t)memory & ALIGNMENT_SLACK));
}

INLINE struct key_header *header_in(const void *memory) {
    return aligned_within(memory);
}

INLINE bool is_key(const void *memory, enum key_family family, unsigned kind, unsigned sets) {
    const struct key_header *header = header_in(memory);
    return header->family == family && header->kind == kind && header->set < sets;
}

// Ends a call that fills a key: marks it as loaded or, after a failure, wipes it.
INLINE int conclude_key(void *memory, size_t size, enum key_family family, unsigned kind,
                        unsigned set, int status) {
    if (status == NCCSIGN_OK)
        *header_in(memory) = (struct key_header){.kind = kind, .set = set, .family = family};
    else
        nccsign_wipe(memory, size);
    return status;
}

#endif
