// The operations of vector/ops.h, for AVX2.
#ifndef NCCSIGN_AVX2_INTRINSICS_H
#define NCCSIGN_AVX2_INTRINSICS_H

#include "avx2/bits.h"
#include "avx2/lanes.h"
#include "avx2/lanes16.h"
#include "avx2/lanes8.h"
#include "avx2/modular.h"
#include "avx2/shuffle.h"

#endif
