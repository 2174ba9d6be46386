// The NEON backend, for plain ARMv8.0.
#include "tables/keep.h"
#include "tables/neon.h"
#include "tables/neon_keep.h"
#include "vector/fields.h"

#include "neon/lanes.h"

#include "neon/bits.h"
#include "neon/modular.h"
#include "neon/shuffle.h"

#include "vector/kernels.h"
