// SHA-512 (FIPS 180-4). Only the KEM libraries have it.
#ifndef NCCSIGN_SHA512_H
#define NCCSIGN_SHA512_H

#include "common/compiler.h"

// `out` may overlap `in`. Parts of both stay below the caller's frame, for it to wipe.
#define sha512 PREFIXED(sha512)
void sha512(uint8_t out[64], const uint8_t *in, size_t size);

#endif
