// What becomes of the inverse NTT's coefficients.
#ifndef NCCSIGN_VECTOR_NTRUPLUS_COEFFICIENTS_H
#define NCCSIGN_VECTOR_NTRUPLUS_COEFFICIENTS_H

#include "vector/ntruplus/modular.h"

static_assert(Q % 3 == 1, "taking t q from a value takes t from it modulo 3");
static_assert(3 * THIRD == 0xffff, "-THIRD is the inverse of 3 modulo 2^16");

NOINLINE void reduce_mod3(struct trits *restrict out, const struct poly *restrict a) {
    ROLLED_FOR (size_t group = 0; group < GROUPS; group++) {
        vec16 x[D], plus = vec16_splat(0), minus = plus;
        load_vectors(x, a->values, group, D);
        UNROLLED_FOR (size_t j = 0; j < D; j++) {
            // The product wraps, to near THIRD times the residue modulo 3.
            const vec16 residue =
                vec16_wrapped(vec16_mul(vec16_sub(x[j], nearest_quotient(x[j])), factor(THIRD)));
            const vec16 bit = vector_at(plane_bits, j);
            plus = vec16_or(plus, vec16_and(bit, vec16_greater(residue, vec16_splat(THIRD / 2))));
            minus =
                vec16_or(minus, vec16_and(bit, vec16_greater(vec16_splat(-THIRD / 2), residue)));
        }
        gather_bits(out->plus + group * GROUP_BIT_BYTES, plus);
        gather_bits(out->minus + group * GROUP_BIT_BYTES, minus);
    }
}

NOINLINE uint32_t is_not_tripled(const struct poly *a) {
    vec16 largest = vec16_splat(0);
    for (size_t i = 0; i < N / LANES16; i++) {
        const vec16 x = vector_at(a->values, i);
        const vec16 centred = vec16_mul_add(x, nearest_quotient(x), factor(-Q));
        // Only -3, 0 and 3 become 0, 1 and 2.
        const vec16 third = vec16_wrapped(vec16_mul_add(vec16_splat(1), centred, factor(-THIRD)));
        largest = vec16_max_unsigned(largest, third);
    }
    return any_above(largest, 2);
}

#endif
