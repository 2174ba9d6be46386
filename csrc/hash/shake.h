// One SHAKE stream, whose input and output come in pieces of any size. The caller wipes it.
#ifndef NCCSIGN_SHAKE_H
#define NCCSIGN_SHAKE_H

#include "common/compiler.h"

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136

// The backend chooses the order of the bits in `lanes`. One may lie in a struct nccsign_message.
struct __attribute__((may_alias)) shake {
    uint64_t lanes[25];
    uint32_t rate, position;
};

#define shake_start PREFIXED(shake_start)
void shake_start(struct shake *shake, unsigned rate);

#define shake_absorb PREFIXED(shake_absorb)
void shake_absorb(struct shake *shake, const uint8_t *bytes, size_t size);

// Ends the input.
#define shake_finish PREFIXED(shake_finish)
void shake_finish(struct shake *shake);

#define shake_squeeze PREFIXED(shake_squeeze)
void shake_squeeze(struct shake *shake, uint8_t *bytes, size_t size);

#endif
