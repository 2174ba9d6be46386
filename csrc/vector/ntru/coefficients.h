// The vector kernels that work coefficient by coefficient.
#ifndef NCCSIGN_VECTOR_NTRU_COEFFICIENTS_H
#define NCCSIGN_VECTOR_NTRU_COEFFICIENTS_H

#include "schemes/ntru/scalars.h"
#include "vector/ntru/ops.h"

INLINE vec16 widened(vec bytes, size_t half) {
    return as_vec16(vec_widen(bytes, half, 1));
}

INLINE vec narrowed_less_one(const vec16 halves[2]) {
    return vec8_sub(vec_narrow(as_vec(halves[0]), as_vec(halves[1]), 1), vec8_splat(1));
}

KERNEL void widen(poly *out, const ternary *a) {
    for (size_t i = 0; i < POLY_ROOM; i += VECTOR_BYTES) {
        const vec bytes = vec_load(a->c + i);
        UNROLLED_FOR (size_t half = 0; half < 2; half++)
            vec16_store(out->c + i + half * LANES16, widened(bytes, half));
    }
}

KERNEL void add_multiple(poly *out, const poly *a, int factor, const poly *b) {
    for (size_t i = 0; i < POLY_ROOM; i += 2 * LANES16) {
        vec16 sums[2];
        UNROLLED_FOR (size_t j = 0; j < 2; j++)
            sums[j] = vec16_add(vec16_load(a->c + i + j * LANES16),
                                scaled(vec16_load(b->c + i + j * LANES16), factor));
        vec16_store(out->c + i, sums[0]);
        vec16_store(out->c + i + LANES16, sums[1]);
    }
}

INLINE void add_bytes(uint16_t *to, vec bytes, int sign) {
    bytes = vec8_mul_sign(bytes, vec8_splat((int8_t)sign));
    const vec16 sums[2] = {vec16_add(vec16_load(to), widened(bytes, 0)),
                           vec16_add(vec16_load(to + LANES16), widened(bytes, 1))};
    vec16_store(to, sums[0]);
    vec16_store(to + LANES16, sums[1]);
}

// Bytes that are congruent modulo 3 to the running sums of m[i] + t, where t is the sum of all
// m[i]. The bits 5 of a coefficient are congruent to it, and multiplying by `ones` sums eight
// bytes.
INLINE void running_sums(uint8_t sums[POLY_ROOM], const ternary *m) {
    vec totals = vec8_splat(0);
    for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES)
        totals = vec8_add(totals, vec_and(vec_load(m->c + i), vec8_splat(5)));
    static_assert(!HRSS || 5 * (DEGREE / VECTOR_BYTES + 1) < 256, "a total fits its byte");
    uint64_t ones = 0x0101010101010101, carry = 0;
    OPAQUE(ones);
    const uint64_t t = mod3(sum_of_bytes(totals)) * ones;
    for (size_t i = 0; i < POLY_ROOM; i += 8) {
        const uint64_t terms = (load64((const uint8_t *)m->c + i) & 0x0505050505050505) + t;
        store64(sums + i, (terms + carry) * ones);
        carry += terms * ones >> 56;
        carry = (carry >> 4) + (carry & 15); // Below 20.
    }
}

KERNEL void add_lift(poly *a, const ternary *m, int sign) {
    if (!HRSS) {
        for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES)
            add_bytes(a->c + i, vec_load(m->c + i), sign);
        return;
    }
    ALIGNED uint8_t room[VECTOR_BYTES + POLY_ROOM], *minus_b = room + VECTOR_BYTES;
    running_sums(minus_b, m);
    for (size_t i = 0; i < N; i += VECTOR_BYTES)
        vec_store(minus_b + i, centre_bytes_mod3(vec_load(minus_b + i)));
    memset(minus_b - 1, 0, 1);
    for (size_t i = 0; i < N; i += VECTOR_BYTES)
        add_bytes(a->c + i, vec8_sub(vec_load(minus_b + i), vec_load(minus_b + i - 1)), sign);
    CLEAR_FROM(a, N);
}

// For u < 2^13 and k < 3, the top two bits of 21846 u + 21845 k are (u + k) mod 3.
KERNEL void reduce_mod3(ternary *out, const poly *a, unsigned bits) {
    // Each u is its centred value plus `half`, which drops out of the difference.
    const int16_t half = (int16_t)(1 << (bits - 1)), mask = (int16_t)(2 * half - 1);
    const int16_t k = (int16_t)(21845 * mod3(1 + 2u * (uint16_t)((a->c[DEGREE] ^ half) & mask)));
    for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES) {
        vec16 plus_one[2];
        UNROLLED_FOR (size_t j = 0; j < 2; j++) {
            const vec16 x = vec16_load(a->c + i + j * LANES16);
            const vec16 u = vec16_and(vec16_xor(x, vec16_splat(half)), vec16_splat(mask));
            plus_one[j] =
                vec16_shift_right_unsigned(vec16_add(scaled(u, 21846), vec16_splat(k)), 14);
        }
        vec_store(out->c + i, narrowed_less_one(plus_one));
    }
    CLEAR_FROM(out, DEGREE);
}

// Returns lanes that are below 4 only if both of their coefficients are -1, 0 or 1.
INLINE vec16 narrow_differences(int8_t *out, const uint16_t *a, vec16 last_less_one) {
    vec16 plus_one[2];
    UNROLLED_FOR (size_t j = 0; j < 2; j++)
        plus_one[j] =
            vec16_and(vec16_sub(vec16_load(a + j * LANES16), last_less_one), vec16_splat(Q - 1));
    vec_store(out, narrowed_less_one(plus_one));
    return vec16_or(vec16_add(plus_one[0], vec16_splat(1)), vec16_add(plus_one[1], vec16_splat(1)));
}

KERNEL uint32_t reduce_to_ternary(ternary *out, const poly *a) {
    const size_t last = DEGREE - VECTOR_BYTES;
    const vec16 offset = vec16_splat((int16_t)(a->c[DEGREE] - 1));
    vec16 seen = narrow_differences(out->c + last, a->c + last, offset);
    for (size_t i = 0; i < last; i += VECTOR_BYTES)
        seen = vec16_or(seen, narrow_differences(out->c + i, a->c + i, offset));
    CLEAR_FROM(out, DEGREE);
    return is_nonzero(sum_of_lanes(vec16_shift_right_unsigned(seen, 2)));
}

KERNEL uint32_t weight_differs(const ternary *a) {
    vec plus = vec8_splat(0), minus = plus;
    for (size_t i = 0; i < DEGREE; i += VECTOR_BYTES) {
        plus = vec8_sub(plus, vec8_equal(vec_load(a->c + i), vec8_splat(1)));
        minus = vec8_sub(minus, vec8_equal(vec_load(a->c + i), vec8_splat(-1)));
    }
    return is_nonzero((sum_of_bytes(plus) ^ WEIGHT / 2) | (sum_of_bytes(minus) ^ WEIGHT / 2));
}

#endif
