// The types of vector/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_TYPES_H
#define NCCSIGN_AVX2_TYPES_H

#include "common/compiler.h"

#include <immintrin.h>

#define VECTOR_BYTES 32
#define PARTS 2
#define LANES 8
#define LOG2_LANES 3
#define LANES16 16

typedef __m256i vec;
typedef __m256i vec16;

typedef struct {
    vec even, odd;
} wide;

typedef struct {
    vec value, even_quotient, odd_quotient;
} twiddle;

#endif
