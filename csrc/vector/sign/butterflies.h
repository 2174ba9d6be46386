// Butterflies, each with its inverse up to a factor of its radix.
#ifndef NCCSIGN_VECTOR_SIGN_BUTTERFLIES_H
#define NCCSIGN_VECTOR_SIGN_BUTTERFLIES_H

#include "vector/sign/modular.h"

// The trinomial splits over z and 1 - z, not z and -z.
INLINE void fused_first_butterfly(vec *a, vec *b, twiddle z) {
    const vec t = times(*b, z);
    *b = vec_sub(vec_add(*a, *b), t);
    *a = vec_add(*a, t);
}

// With `scales` it multiplies by inverse_scale, which z then includes.
INLINE void fused_first_butterfly_inverse(vec *a, vec *b, twiddle z, bool scales) {
    const vec t = times(vec_sub(*a, *b), z), sum = vec_add(*a, *b);
    *a = vec_sub(scales ? times(sum, shared_twiddle(inverse_scale)) : sum, t);
    *b = vec_add(t, t);
}

INLINE void radix2_butterfly(vec *a, vec *b, twiddle z) {
    const vec t = times(*b, z);
    *b = vec_sub(*a, t);
    *a = vec_add(*a, t);
}

INLINE void radix2_butterfly_inverse(vec *a, vec *b, twiddle z) {
    const vec difference = vec_sub(*a, *b);
    *a = vec_add(*a, *b);
    *b = times(difference, z);
}

// With w^2 = -1 - w, one multiplication by the cube root w serves both rotated sums.
INLINE void radix3_butterfly(vec x[3], twiddle z1, twiddle z2) {
    const vec a = x[0], b = times(x[1], z1), c = times(x[2], z2);
    const vec t = times(vec_sub(b, c), shared_twiddle(cube_root));
    x[0] = vec_add(vec_add(a, b), c);
    x[1] = vec_add(vec_sub(a, c), t);
    x[2] = vec_sub(vec_sub(a, b), t);
}

INLINE void radix3_butterfly_inverse(vec x[3], twiddle z1, twiddle z2) {
    const vec a = x[0], b = x[1], c = x[2];
    const vec t = times(vec_sub(c, b), shared_twiddle(cube_root));
    x[0] = vec_add(vec_add(a, b), c);
    x[1] = times(vec_add(vec_sub(a, b), t), z1);
    x[2] = times(vec_sub(vec_sub(a, c), t), z2);
}

#endif
