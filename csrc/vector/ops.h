// The vector operations that NEON and AVX2 provide, each with its bounds. Kernels that are written
// over these serve both. None takes a time that depends on a lane.
//
// The backend's types.h defines:
//   vec       VECTOR_BYTES, as LANES of int32_t unless an operation's name or `lane_bytes` says so
//   vec16     LANES16 of int16_t
//   wide      LANES sums of products, of 64 bits each
//   twiddle   a fixed multiplier for each lane, with its quotient by q
//
// An argument called `count`, `bits`, `lane_bytes`, `run`, `part` or `high` must be a constant.
// Memory needs no alignment.
#ifndef NCCSIGN_VECTOR_OPS_H
#define NCCSIGN_VECTOR_OPS_H

#include "types.h"

// ---- 32-bit lanes. No result may overflow, unless it says that it wraps.

INLINE vec vec_load(const void *from);
INLINE void vec_store(void *to, vec a);
INLINE vec vec_splat(int32_t a);

// A load that stays one instruction, in its place among others of its kind. Compilers disagree on
// when to pair loads, and a pair is no quicker on any Arm core.
INLINE vec vec_load_alone(const void *from);

// 64 bytes in a row.
INLINE void vec_load64(vec x[16 / LANES], const void *from);

// Stops the compiler from regrouping a long sum into more partial sums than there are registers.
INLINE void keep_in_register(vec *a);

INLINE vec vec_add(vec a, vec b);
INLINE vec vec_sub(vec a, vec b);
INLINE vec vec_and(vec a, vec b);
INLINE vec vec_or(vec a, vec b);
INLINE vec vec_xor(vec a, vec b);
INLINE vec vec_abs(vec a);
INLINE vec vec_max(vec a, vec b);
INLINE vec vec_min(vec a, vec b);
INLINE vec vec_min_unsigned(vec a, vec b);
INLINE vec vec_greater(vec a, vec b);                  // -1 where a > b, else 0
INLINE vec vec_shift_left(vec a, int count);           // It wraps. 0 <= count < 32.
INLINE vec vec_shift_right(vec a, int count);          // It keeps the sign. 0 <= count < 32.
INLINE vec vec_shift_right_unsigned(vec a, int count); // 0 <= count < 32.
INLINE vec vec_mul_sub(vec a, vec b, int32_t c);       // a - b c. It wraps.
INLINE vec vec_mul_shift(vec a, int32_t b, int count); // a b >> count, for b >= 0 and count > 32
INLINE vec vec_add_sign_bit(vec a, vec b);             // a + 1 where b < 0, else a
INLINE int32_t vec_sum(vec a);

// ---- The same vectors as bytes. They wrap, but only where a contract says WRAPS.

INLINE vec vec8_splat(int8_t a);
INLINE vec vec8_add(vec a, vec b);
INLINE vec vec8_sub(vec a, vec b);
INLINE vec vec8_mul_sign(vec a, vec b);                 // a b, where b is -1, 0 or 1
INLINE vec vec8_equal(vec a, vec b);                    // -1 where a = b, else 0
INLINE vec vec8_shift_right_unsigned(vec a, int count); // 0 < count < 8.

// ---- Between lanes of 1, 2 and 4 bytes

// The same bits, as the other type.
INLINE vec16 as_vec16(vec a);
INLINE vec as_vec(vec16 a);

// The lanes of a and then b, which are twice lane_bytes wide and hold values that fit lane_bytes.
INLINE vec vec_narrow(vec a, vec b, size_t lane_bytes);

// The 4 LANES lanes of x, which lie in [-128, 127], as bytes.
INLINE vec vec_to_bytes(const vec x[4]);

// Likewise for a b >> 47, where b >= 0 and that lies in the same range.
INLINE vec vec_mul_to_bytes(const vec a[4], int32_t b);

// The low or high half of the lanes, sign-extended to twice lane_bytes.
INLINE vec vec_widen(vec a, size_t high, size_t lane_bytes);

// a - 2^count vec_widen(b, high, 2), for count < 15.
INLINE vec vec_sub_widened(vec a, vec b, size_t high, int count);

// ---- Arithmetic modulo a q near 2^23. q_inverse is 1 / q modulo 2^32.

// Congruent to a. The magnitude is at most 2^22 + |q - 2^23| (|a| / 2^23 + 1/2), which is below q
// for |a| < 2^30.
INLINE vec reduce32_vec(vec a, int32_t q);

// 2^-32 a b, of magnitude at most |a b| / 2^32 + q / 2. Not both of a and b may be -2^31.
INLINE vec montgomery_mul(vec a, vec b, int32_t q, int32_t q_inverse);

INLINE wide wide_mul(vec a, vec b);
INLINE wide wide_mul_add(wide sum, vec a, vec b);

// 2^-32 a, of magnitude at most |a| / 2^32 + q / 2, for |a| < 2^62.
INLINE vec montgomery_reduce(wide a, int32_t q, int32_t q_inverse);

// From a multiplier w and its quotient round(w 2^k / q), where k is 31 on NEON and 32 on AVX2, with
// |w| < q / 2; or from LANES multipliers and then their quotients.
INLINE twiddle shared_twiddle(const int32_t *table);
INLINE twiddle lane_twiddles(const int32_t *table);

// Congruent to a w, for any a. NEON rounds the quotient, which gives a magnitude of at most
// q / 2 + q |a| / 2^32. AVX2 truncates one with another bit, which gives q + q |a| / 2^33.
INLINE vec barrett_mul(vec a, twiddle w, int32_t q);

// ---- Moving 32-bit lanes

// Value 3i + p goes to lane i of x[p], and back.
INLINE void load_stride3(vec x[3], const int32_t *from);
INLINE void store_stride3(int32_t *to, const vec x[3]);

// Swaps the odd runs of `run` lanes in a with the even runs in b. It is its own inverse.
// `run` is a power of two below LANES.
INLINE void exchange_lanes(vec *a, vec *b, unsigned run);

// ---- Between 32-bit lanes and little-endian strings of bits

// Packing and unpacking touch up to this many bytes from the start of a group of eight fields.
#define GROUP_REACH 32

// Eight fields of up to 24 bits.
INLINE void unpack8(vec x[8 / LANES], const uint8_t *in, unsigned bits);

// 32 fields of up to 20 bits, which each lane fits. Any bytes may follow them.
INLINE void pack32(uint8_t *out, const vec x[32 / LANES], unsigned bits);

// The low `bits` of each of 4 LANES bytes, for bits <= 5. Any bytes may follow them.
INLINE void pack_low_bits(uint8_t *out, vec bytes, unsigned bits);

// One bit for each lane of the masks, which is 0 or -1.
INLINE uint32_t mask_bits8(const vec masks[8 / LANES]);
INLINE uint32_t mask_bits32(const vec masks[32 / LANES]);

// Stores the lanes that the 8 bits of `keep` name side by side, and returns their number. Writes up
// to 8 values. `keep` steers addresses, so it must be public.
INLINE size_t store_kept8(int32_t *out, const vec x[8 / LANES], uint32_t keep);

// Likewise for 1 - t, of the eight 2-bit fields t in two bytes.
INLINE size_t store_kept_secrets(int32_t *out, const uint8_t *in, uint32_t keep);

// ---- 16-bit lanes. They wrap, but a sum or a product may do so only where a contract says WRAPS,
// under vec16_wrapped, or on its way to a vec16_mul_add or vec16_mul_sub that brings it back.

INLINE vec16 vec16_load(const void *from);
INLINE void vec16_store(void *to, vec16 a);
INLINE vec16 vec16_splat(int16_t a);
INLINE void vec16_keep_in_register(vec16 *a);

INLINE vec16 vec16_add(vec16 a, vec16 b);
INLINE vec16 vec16_sub(vec16 a, vec16 b);
INLINE vec16 vec16_mul(vec16 a, vec16 b);
INLINE vec16 vec16_mul_add(vec16 a, vec16 b, vec16 c); // a + b c
INLINE vec16 vec16_mul_sub(vec16 a, vec16 b, vec16 c); // a - b c
INLINE vec16 vec16_min_unsigned(vec16 a, vec16 b);
INLINE vec16 vec16_max_unsigned(vec16 a, vec16 b);
INLINE vec16 vec16_and(vec16 a, vec16 b);
INLINE vec16 vec16_or(vec16 a, vec16 b);
INLINE vec16 vec16_xor(vec16 a, vec16 b);
INLINE vec16 vec16_greater(vec16 a, vec16 b); // -1 where a > b, else 0
INLINE vec16 vec16_equal(vec16 a, vec16 b);   // -1 where a = b, else 0

// -1 where a has the one bit that `bit` has, else 0.
INLINE vec16 vec16_has_bit(vec16 a, vec16 bit);

// Each lane of the mask is -1 or 0.
INLINE vec16 vec16_select(vec16 mask, vec16 if_set, vec16 otherwise);

// a b / 2^15, rounded with halves up. Not both may be -2^15.
INLINE vec16 vec16_mul_round(vec16 a, vec16 b);

// 0 <= count < 16.
INLINE vec16 vec16_shift_left(vec16 a, int count);
INLINE vec16 vec16_shift_right(vec16 a, int count); // It keeps the sign.
INLINE vec16 vec16_shift_right_unsigned(vec16 a, int count);

// low | high << count, for a count of 4, 8 or 12 and low < 2^count.
INLINE vec16 vec16_join(vec16 low, vec16 high, int count);

INLINE uint32_t vec16_largest(vec16 a); // All lanes are read as unsigned.
INLINE int32_t vec16_sum(vec16 a);      // It must fit 16 bits.

// ---- Moving 16-bit lanes. A vector has PARTS parts of 16 bytes: one on NEON, and two on AVX2.

// As exchange_lanes, where `run` is below LANES16.
INLINE void vec16_exchange(vec16 *a, vec16 *b, unsigned run);

// By one lane. Lane 0 of `above` becomes the last.
INLINE vec16 shift_down(vec16 a, vec16 above);

// The parts lie `stride` bytes apart.
INLINE vec16 load_parts(const void *from, size_t stride);
INLINE void store_part(void *to, vec16 a, unsigned part);

// In each part, swaps lane j of x[i] with lane i of x[j].
INLINE void transpose_parts(vec16 x[8]);

// Marks a value that has wrapped on purpose.
INLINE vec16 vec16_wrapped(vec16 a) {
    return a;
}

#include "intrinsics.h"

#endif
