// Vector packing. Modulo q, a part's eight coefficients fill LOG_Q bytes.
#ifndef NCCSIGN_VECTOR_NTRU_PACKING_H
#define NCCSIGN_VECTOR_NTRU_PACKING_H

#include "schemes/ntru/scalars.h"
#include "vector/ntru/ops.h"

// The bits of `low` that the mask has, among the other bits of `high`.
INLINE vec splice(vec low, vec high, vec mask) {
    return vec_xor(high, vec_and(vec_xor(low, high), mask));
}

INLINE vec first_fields(int count) {
    return vec64_splat(((int64_t)1 << count * LOG_Q) - 1);
}

// Moves the four fields of each 64-bit lane together.
INLINE vec close_gaps(vec a) {
    const vec twos = splice(a, vec_shift_right_unsigned(a, 16 - LOG_Q), vec_splat(Q - 1));
    return splice(twos, vec64_shift_right_unsigned(twos, 32 - 2 * LOG_Q), first_fields(2));
}

KERNEL void pack_q(uint8_t out[PACKED_ROOM], const poly *a) {
    uint8_t *to = out;
    for (size_t i = 0; i < DEGREE; i += 2 * LANES16, to += 2 * PARTS * LOG_Q) {
        vec x = close_gaps(vec_load(a->c + i)), y = close_gaps(vec_load(a->c + i + LANES16));
        exchange_lanes(&x, &y, 2);
        x = splice(x, vec64_shift_left(y, 4 * LOG_Q), first_fields(4));
        y = vec64_shift_right_unsigned(y, 64 - 4 * LOG_Q);
        exchange_lanes(&x, &y, 2);
        store_parts(to, LOG_Q, as_vec16(x));
        store_parts(to + PARTS * LOG_Q, LOG_Q, as_vec16(y));
    }
    out[PACKED_BYTES - 1] &= (uint8_t)~PADDING_MASK;
}

#define EACH_FIELD(F) {F(0), F(1), F(2), F(3), F(4), F(5), F(6), F(7)}
#define FIRST_BYTE(i) (0xff00 | LOG_Q * i / 8)
#define NEXT_BYTES(i) (0x0201 + 0x0101 * (LOG_Q * i / 8))
#define TO_NINTH_BIT(i) (256 >> LOG_Q * i % 8)

// A field lies within three bytes. AVX2 cannot shift lanes by different counts, so this multiplies.
INLINE vec16 unpack_vector(const uint8_t *in) {
    static const uint16_t first[8] = EACH_FIELD(FIRST_BYTE), next[8] = EACH_FIELD(NEXT_BYTES);
    static const uint16_t shifts[8] = EACH_FIELD(TO_NINTH_BIT);
    const vec bytes = as_vec(load_parts(in, LOG_Q));
    const vec16 low = as_vec16(look_up(bytes, in_each_part(first)));
    const vec16 high = as_vec16(look_up(bytes, in_each_part(next)));
    const vec16 by = as_vec16(in_each_part(shifts));
    return vec16_mul_add(vec16_shift_right_unsigned(vec16_mul(low, by), 8), high, by);
}

KERNEL uint32_t unpack_q(poly *out, const uint8_t in[PACKED_ROOM]) {
    const size_t last = DEGREE / LANES16 * LANES16;
    vec16 sums = vec16_splat(0);
    for (size_t i = 0; i < last; i += LANES16, in += PARTS * LOG_Q) {
        const vec16 fields = unpack_vector(in);
        vec16_store(out->c + i, fields);
        sums = vec16_add(sums, fields);
    }
    vec16_store(out->c + last, unpack_vector(in));
    CLEAR_FROM(out, DEGREE);
    return sum_of_lanes(vec16_add(sums, vec16_load(out->c + last))) & (Q - 1);
}

// Vectors make the digits. One multiplication then sums five of them, with no carry between bytes,
// which is quicker than gathering them into lanes.
KERNEL void pack_3(uint8_t out[TERNARY_BYTES], const ternary *a) {
    uint8_t digits[POLY_ROOM + 8];
    for (size_t i = 0; i < POLY_ROOM; i += VECTOR_BYTES) {
        const vec centred = vec_load(a->c + i);
        const vec odd = vec_and(centred, vec8_splat(1));
        vec_store(digits + i, vec8_add(odd, vec8_shift_right_unsigned(centred, 7)));
    }
    memset(digits + POLY_ROOM, 0, 8);
    uint64_t powers = 0x0103091b51;
    OPAQUE(powers);
    const uint8_t *from = digits;
    static_assert(TERNARY_BYTES % 2 == 0, "the bytes go in pairs");
    ROLLED_FOR (const uint8_t *end = out + TERNARY_BYTES; out < end; out += 2, from += 10) {
        out[0] = (uint8_t)(load64(from) * powers >> 32);
        OPAQUE(from); // Or the compiler gathers them after all.
        out[1] = (uint8_t)(load64(from + 5) * powers >> 32);
    }
}

#endif
