// The vector operations that only Streamlined NTRU Prime needs, on top of vector/ops.h.
//
// The backend's sntrup/types.h defines:
//   sums32        LANES16 sums of products, of 32 bits each
//   pivot         the two multipliers of a division step
//   WINDOW        how many values a prepared block takes
//   NARROW_SCALES whether `narrow` also divides by 2^16
#ifndef NCCSIGN_VECTOR_SNTRUP_OPS_H
#define NCCSIGN_VECTOR_SNTRUP_OPS_H

#include "schemes/sntrup/params.h"
#include "sntrup/types.h"
#include "vector/ops.h"

#include VECTOR_TABLES

#define BLOCK 16
#define BLOCK_VECTORS (BLOCK / LANES16)

// ---- Across lanes

INLINE vec16 first_lane(vec16 a);              // in every lane
INLINE vec16 load_bytes(const uint8_t *from);  // LANES16 of them, unsigned
INLINE void store_bytes(uint8_t *to, vec16 a); // the low byte of each lane
INLINE void interleave(vec16 *a, vec16 *b);    // a0 b0 a1 b1 ..., running on from a into b

// ---- Numbers under 2^31, as their low and high 16 bits

// Of the lanes of a and then b, each even one plus `radix` times the next. None is negative.
INLINE void join_digits(vec16 *low, vec16 *high, vec16 a, vec16 b, int16_t radix);

// The quotient must be under 2^15.
INLINE vec16 divide(vec16 low, vec16 high, struct divisor divisor);

// ---- Modulo q. A sums32 is below 2^31 - 2^15 q in magnitude.

INLINE vec16 centre(vec16 a);          // a mod q
INLINE vec16 narrow(sums32 a);         // a mod q, or 2^-16 a mod q if NARROW_SCALES
INLINE vec16 narrow_roughly(sums32 a); // 2^-16 a, of magnitude at most q / 2 + |a| / 2^16

// alpha g - beta f, where alpha and beta are lane 0 of the pivot's f and g.
INLINE pivot pivot_of(vec16 f, vec16 g);
INLINE sums32 cross_multiply(pivot by, vec16 f, vec16 g);

// The sum of x[i] weights[i], once arrange_terms has been applied to x. `count` is a constant up
// to 16, and x has room for an even number. Up to 7 more weights are read.
INLINE void arrange_terms(vec16 x[], size_t count);
INLINE sums32 weighted_sum(const vec16 x[], const int16_t *weights, size_t count);

// Prepares a block b for products modulo x^16 - z. `t` is z b and then b. It and the blocks that
// it meets are below 2^14 in magnitude.
INLINE void store_window(int16_t window[WINDOW], const vec16 t[2 * BLOCK_VECTORS]);

// The sum of `count` products of a block and a window. `count` is a constant, 1 or 2. A window's
// pointer is one past its start, or at its start to multiply by x as well.
INLINE void window_products(sums32 out[BLOCK_VECTORS], const int16_t *const blocks[],
                            const int16_t *const windows[], size_t count);

#include "sntrup/intrinsics.h"

// Walks over `count` lanes, at least a vector of them: the last vector overlaps the one before.
INLINE size_t vector_start(size_t next, size_t count) {
    return next < count - LANES16 ? next : count - LANES16;
}

// Congruent to a w, of magnitude at most q / 2 + q |a| / 2^16, from w and round(2^15 w / q).
INLINE vec16 times_constant(vec16 a, const int16_t w[2]) {
    return vec16_mul_sub(vec16_mul(a, vec16_splat(w[0])), vec16_mul_round(a, vec16_splat(w[1])),
                         vec16_splat(Q));
}

#endif
