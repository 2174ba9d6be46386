// The harness's part of NIST's interface.
#ifndef RANDOMBYTES_H
#define RANDOMBYTES_H

#include <stddef.h>
#include <stdint.h>

int randombytes(uint8_t *bytes, size_t size);

#endif
