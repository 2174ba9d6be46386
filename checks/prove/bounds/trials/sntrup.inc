#include "checks/prove/bounds/trials/common.inc"

static void try_narrowing(sums32 a) {
    narrow_roughly(a);
    narrow(a);
}

static void try_weighted_sum(size_t count) {
    ranged x[16];
    int16_t weights[16 + 8];
    for (size_t i = 0; i < 16; i++)
        x[i] = V16, weights[i] = C16 % Q;
    fill_tags(weights, CONSTANT_BYTE, sizeof weights);
    try_narrowing(weighted_sum(x, weights, count));
}

static void try_window_products(size_t count) {
    int16_t block[BLOCK], window[WINDOW + 1] = {0};
    ranged t[2 * BLOCK_VECTORS];
    sums32 sums[BLOCK_VECTORS];
    for (size_t i = 0; i < 2 * BLOCK_VECTORS; i++) {
        t[i] = drawn(16, AT_MOST(20000));
        vec16_store(block + i / 2 * LANES16, drawn(16, AT_MOST(20000)));
    }
    store_window(window, t);
    window_products(sums, (const int16_t *[]){block, block},
                    (const int16_t *[]){window + 1, window}, count);
    for (size_t i = 0; i < BLOCK_VECTORS; i++)
        try_narrowing(sums[i]);
}

static void try_rules(void) {
    ranged low, high;
    TRY(join_digits(&low, &high, V16, V16, C16));
    TRY(divide(V16, V16, public_radices.levels[COUNT(LEVELS)].divisor));
    TRY(centre(V16));
    TRY(try_narrowing(cross_multiply(pivot_of(V16, V16), V16, V16)));
    TRY(try_weighted_sum(1 + COUNT(16)));
    TRY(try_window_products(1 + COUNT(2)));
}
