// Stands in for vector.c, with the fault that the environment variable FAULT names.
// Valid keys and signatures set off none of them, so the fuzzer has to find each.
#include "library.h"

#include <stdlib.h>
#include <string.h>

static int planted(const char *fault) {
    const char *chosen = getenv("FAULT");
    return chosen && strcmp(chosen, fault) == 0;
}

static int verify(const void *key, const uint8_t *signature, size_t size, const uint8_t *message,
                  size_t message_size) {
    const int status = nccsign_verify(key, signature, size, message, message_size);
    if (planted("uncounted-hints") && status == NCCSIGN_TOO_MANY_HINTS)
        return NCCSIGN_HASH_DIFFERS;
    if (planted("read-past-signature") && status == NCCSIGN_HASH_DIFFERS)
        (void)*(const volatile uint8_t *)(signature + size);
    return status;
}

// Only the comparison of commitments can see this one.
static void use_hints(int32_t *w1, const int32_t *w0, const uint8_t *hints) {
    nccsign_probe(NCCSIGN_1)->use_hints(w1, w0, hints);
    w1[0] ^= 1;
}

static const struct nccsign_probe *probe(unsigned set) {
    static struct nccsign_probe patched;
    patched = *nccsign_probe(set);
    if (planted("wrong-commitment") && set == NCCSIGN_1)
        patched.use_hints = use_hints;
    return &patched;
}

static int load_public(void *key, size_t key_size, unsigned set, const uint8_t *bytes,
                       size_t size) {
    const int status = nccsign_load_public(key, key_size, set, bytes, size);
    return planted("unchecked-t1") && status == NCCSIGN_T1_OUT_OF_RANGE ? NCCSIGN_OK : status;
}

static int load_private(void *key, size_t key_size, unsigned set, const uint8_t *bytes, size_t size,
                        int allow_weak) {
    const int status = nccsign_load_private(key, key_size, set, bytes, size,
                                            allow_weak || planted("weak-key-accepted"));
    if (planted("signed-overflow") && status == NCCSIGN_KEY_INCONSISTENT)
        return INT32_MIN + status;
    return status;
}

struct library vector_library(void) {
    struct library library = linked_library();
    library.verify = verify;
    library.probe = probe;
    library.load_public = load_public;
    library.load_private = load_private;
    return library;
}
