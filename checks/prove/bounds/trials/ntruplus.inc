#include "checks/prove/bounds/trials/common.inc"

static void try_rules(void) {
    ranged a;
    try_16_bits();
    TRY(a = V16, vec16_mul_sub(a, nearest_quotient(a), vec16_splat(Q)));
    TRY(montgomery_product(V16, V16));
    TRY(montgomery_dot((ranged[]){V16, V16, V16, V16}, (ranged[]){V16, V16, V16, V16},
                       2 + COUNT(3)));
}
