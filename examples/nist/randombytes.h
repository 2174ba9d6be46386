// The generator of NIST's known-answer files. It is for tests: its output is as public as its seed.
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

enum {
    RANDOMBYTES_SEED_SIZE = 48
};

void randombytes_init(const uint8_t seed[RANDOMBYTES_SEED_SIZE]);
int randombytes(uint8_t *bytes, size_t size);

#endif
