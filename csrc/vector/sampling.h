// Rejection sampling: unpack candidates, compare them, and store the kept lanes side by side.

static_assert(SHAKE128_RATE + GROUP_REACH <= sizeof(keccak_state), "unpacking stays in the state");

NOINLINE size_t sample_uniform(int32_t *restrict out, const uint8_t *restrict state) {
    size_t count = 0;
    UNROLLED_FOR (size_t group = 0; group < UNIFORM_CANDIDATES / 8; group++) {
        vec x[8 / LANES], keep[8 / LANES];
        unpack8(x, state + 24 * group, 24);
        UNROLLED_FOR (size_t i = 0; i < 8 / LANES; i++) {
            if (Q_BITS < 24)
                x[i] = vec_and(x[i], vec_splat((1 << Q_BITS) - 1));
            keep[i] = vec_greater(vec_splat(Q), x[i]);
        }
        count += store_kept8(out + count, x, mask_bits8(keep));
    }
    return count;
}

NOINLINE size_t sample_secret(int32_t *restrict out, size_t wanted, const uint8_t *restrict state) {
    size_t count = 0;
    for (size_t i = 0; i < SHAKE256_RATE && count < wanted; i += 2) {
        vec x[8 / LANES], keep[8 / LANES];
        unpack8(x, state + i, 2);
        UNROLLED_FOR (size_t j = 0; j < 8 / LANES; j++) {
            keep[j] = vec_greater(vec_splat(3), x[j]);
            x[j] = vec_sub(vec_splat(1), x[j]);
        }
        // A skipped field says nothing about the fields that are kept.
        count += store_kept8(out + count, x, declassified(mask_bits8(keep)));
    }
    return count < wanted ? count : wanted;
}
