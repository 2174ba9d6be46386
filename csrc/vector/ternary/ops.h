// The operations that the inversions add to vector/ops.h.
//
// A plane is a vector of bits. With W lanes of 64 bits, its position p is bit p / W of lane p mod
// W, so that a shift by one position turns the lanes round and shifts only one of them.
#ifndef NCCSIGN_VECTOR_TERNARY_OPS_H
#define NCCSIGN_VECTOR_TERNARY_OPS_H

#include "vector/ops.h"

// By one position. A zero comes in.
INLINE vec plane_up(vec a);
INLINE vec plane_down(vec a);

// All ones if position 0 is set, else all zeros.
INLINE vec spread_first_bit(vec a);

// `new` where the mask is all ones, and `old` where it is all zeros. If it is all ones, then
// `difference` is old ^ new.
INLINE vec replace_if(vec mask, vec old, vec new, vec difference);

#include "ternary/intrinsics.h"

#endif
