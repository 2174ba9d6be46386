// The types of vector/ops.h, for NEON.
#ifndef NCCSIGN_NEON_TYPES_H
#define NCCSIGN_NEON_TYPES_H

#include "common/compiler.h"

#include <arm_neon.h>

#define VECTOR_BYTES 16
#define PARTS 1
#define LANES 4
#define LOG2_LANES 2
#define LANES16 8

typedef int32x4_t vec;
typedef int16x8_t vec16;

typedef struct {
    int64x2_t low, high;
} wide;

// A multiplier that all lanes share takes a single register.
typedef struct {
    bool shared;
    int32x2_t both;
    vec value, quotient;
} twiddle;

#endif
