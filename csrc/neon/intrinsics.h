// The operations of vector/ops.h, for plain ARMv8.0.
#ifndef NCCSIGN_NEON_INTRINSICS_H
#define NCCSIGN_NEON_INTRINSICS_H

#include "neon/bits.h"
#include "neon/lanes.h"
#include "neon/lanes16.h"
#include "neon/lanes8.h"
#include "neon/modular.h"
#include "neon/shuffle.h"

#endif
