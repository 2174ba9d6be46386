// An nccsign_random that gives out bytes which Python chose, and records the requests.
#include "driver.h"

#include <string.h>

#define RECORDED 16
#define PATIENCE 100000 // A call that would ask a stuck source for ever fails instead.

struct script {
    const uint8_t *bytes;
    size_t size;
    size_t is_stuck; // Every answer then starts from the first byte.
    size_t requests, sizes[RECORDED];
};

// Like a real source, it may fail after it has written a part of its answer.
int scripted_random(void *context, uint8_t *bytes, size_t size) {
    struct script *script = context;
    const size_t given = size < script->size ? size : script->size;
    if (script->requests < RECORDED)
        script->sizes[script->requests] = size;
    memcpy(bytes, script->bytes, given);
    if (!script->is_stuck) {
        script->bytes += given;
        script->size -= given;
    }
    return ++script->requests > PATIENCE || given < size;
}
