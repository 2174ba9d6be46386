// The operations of vector/sort/ops.h, for NEON.
#ifndef NCCSIGN_NEON_SORT_INTRINSICS_H
#define NCCSIGN_NEON_SORT_INTRINSICS_H

#include "neon/types.h"

INLINE vec reverse_runs(vec a, unsigned run) {
    a = vrev64q_s32(a);
    return run == 2 ? a : vextq_s32(a, a, 2);
}

#endif
