// The operations that NTRU adds to vector/ops.h.
#ifndef NCCSIGN_VECTOR_NTRU_OPS_H
#define NCCSIGN_VECTOR_NTRU_OPS_H

#include "vector/ops.h"

// In each part, byte i is table[indices[i]], or 0 for an index of 0xff.
INLINE vec look_up(vec table, vec indices);

// Each 32-bit lane by its own count, which is below 32. Zeros come in.
INLINE vec shift_each_left(vec a, vec counts);
INLINE vec shift_each_right(vec a, vec counts);

// On 64-bit lanes, for 0 <= count < 64.
INLINE vec vec64_splat(int64_t a);
INLINE vec vec64_shift_left(vec a, int count);
INLINE vec vec64_shift_right_unsigned(vec a, int count);

#include "ntru/intrinsics.h"

// The parts lie `stride` bytes apart. If they overlap, the last one is stored last.
INLINE void store_parts(void *to, size_t stride, vec16 a) {
    UNROLLED_FOR (unsigned part = 0; part < PARTS; part++)
        store_part((uint8_t *)to + part * stride, a, part);
}

// The same 16 bytes in each part.
INLINE vec in_each_part(const void *part) {
    return as_vec(load_parts(part, 0));
}

// Keeps the compiler from regrouping sums, which costs it both registers and instructions.
INLINE vec16 settled(vec16 a) {
    vec bits = as_vec(a);
    keep_in_register(&bits);
    return as_vec16(bits);
}

INLINE vec16 scaled(vec16 a, int factor) {
    return vec16_mul(a, vec16_splat((int16_t)factor));
}

// These two read the lanes as unsigned.
INLINE uint32_t sum_of_lanes(vec16 a) {
    const vec even = vec_and(as_vec(a), vec_splat(0xffff));
    return (uint32_t)vec_sum(vec_add(even, vec_shift_right_unsigned(as_vec(a), 16)));
}

INLINE uint32_t sum_of_bytes(vec a) {
    const vec16 even = vec16_and(as_vec16(a), vec16_splat(0xff));
    return sum_of_lanes(vec16_add(even, vec16_shift_right_unsigned(as_vec16(a), 8)));
}

// The sum of each byte's low bits and its others, which is congruent to it modulo 2^bits - 1.
INLINE vec fold_bytes(vec a, int bits) {
    return vec8_add(vec8_shift_right_unsigned(a, bits),
                    vec_and(a, vec8_splat((int8_t)((1 << bits) - 1))));
}

// Each byte, as an unsigned number, modulo 3 and centred.
INLINE vec centre_bytes_mod3(vec a) {
    static const int8_t centred[16] = {0, 1, -1, 0, 1, -1, 0, 1, -1, 0};
    return look_up(in_each_part(centred), fold_bytes(fold_bytes(a, 4), 2));
}

#endif
