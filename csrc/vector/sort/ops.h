// The operations that the sort adds to vector/ops.h.
#ifndef NCCSIGN_VECTOR_SORT_OPS_H
#define NCCSIGN_VECTOR_SORT_OPS_H

#include "vector/ops.h"

// Reverses each run of lanes. `run` is a constant power of two, from 2 to LANES.
INLINE vec reverse_runs(vec a, unsigned run);

#include "sort/intrinsics.h"

#endif
