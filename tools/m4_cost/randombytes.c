#include "randombytes.h"

// A Machine answers in its place, and a Board has its own.
__attribute__((weak)) int randombytes(uint8_t *bytes, size_t size) {
    (void)bytes, (void)size;
    return -1;
}
