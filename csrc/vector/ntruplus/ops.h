// The vector operations that only NTRU+ needs, each with its bounds. See also vector/ops.h.
//
// A polynomial is GROUPS groups of D vectors. Vector j of a group holds value j of LANES16 slots,
// or the coefficients of X^(D i + j) for as many i, so only the transforms and packing mix lanes.
#ifndef NCCSIGN_VECTOR_NTRUPLUS_OPS_H
#define NCCSIGN_VECTOR_NTRUPLUS_OPS_H

#include "schemes/ntruplus/tables/vector.h"
#include "vector/ops.h"

#define GROUPS (SLOTS / LANES16)
#define GROUP_VALUES (D * LANES16)
#define GROUP_BIT_BYTES (GROUP_VALUES / 8)

// ---- Arithmetic

// The integer nearest to a / q, for |a| < PRODUCT_BOUND.
INLINE vec16 nearest_quotient(vec16 a);

// 2^-16 s modulo q, where s is the sum of a[i] b[i] for i below a constant count of 2 to 4. With
// |s| < 2^31 - 2^15 q, the magnitude is at most |s| / 2^16 + q / 2.
INLINE vec16 montgomery_dot(const vec16 a[], const vec16 b[], unsigned count);

// The same for one product. Products with the same b share some of the work.
INLINE vec16 montgomery_product(vec16 a, vec16 b);

// ---- Moving lanes and bits

// Copies a group's GROUP_BIT_BYTES into the lanes, so that the table `plane_bits` marks each
// coefficient's bit in its own lane. It may load two bytes more.
INLINE vec16 spread_bits(const uint8_t *bytes);

// The reverse, for lanes that hold no other bits. It stores no more.
INLINE void gather_bits(uint8_t *bytes, vec16 a);

// Moves the last 3 D bytes of each part to its start.
INLINE vec16 keep_last_row(vec16 a);

#include "ntruplus/intrinsics.h"

#endif
