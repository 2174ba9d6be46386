#include "checks/prove/bounds/trials/common.inc"

#define TWIDDLES (sizeof forward_leaf_twiddles / sizeof(int32_t[2 * LANES]))

static void try_rules(void) {
    try_32_bits();
    try_bytes();
    TRY(reduce32_vec(V32, Q));
    TRY(montgomery_mul(V32, V32, Q, Q_INVERSE));
    TRY(montgomery_reduce(wide_mul_add(wide_mul(V32, V32), V32, V32), Q, Q_INVERSE));
    TRY(barrett_mul(V32, shared_twiddle(forward_twiddles + 2 * COUNT(FIRST_WIDTH)), Q));
    TRY(barrett_mul(V32, lane_twiddles(forward_leaf_twiddles + 2 * LANES * COUNT(TWIDDLES)), Q));
}
