// The kernels: all that a backend implements for one parameter set, besides Keccak.
//
// Results are right modulo q, and carry no Montgomery factor. Nothing needs more alignment than its
// type has. Arguments do not overlap unless a kernel says that they may. No value steers a branch
// or an address. tools/tables/ntruplus/ proves every bound here, for each backend.
#ifndef NCCSIGN_NTRUPLUS_KERNELS_H
#define NCCSIGN_NTRUPLUS_KERNELS_H

#include "schemes/ntruplus/layout.h"

// A value's magnitude is below its bound.
#define FIELD_BOUND 4096      // what 12 bits hold
#define NTT_BOUND (6 * Q)     // out of an NTT, with room for add_constant
#define PRODUCT_BOUND (2 * Q) // out of a product, a quotient or the inverse NTT

// A fixed factor, in the form that the backend multiplies by fastest.
struct multiplier {
    int16_t terms[(2 * D - 1) * SLOTS];
};

// A slot times these is its norm: u and v if D is 4, and b if it is 3.
#define COFACTORS (D == 4 ? 2 : 3)

// A polynomial to divide by, with what find_norms has noted about it.
struct divisor {
    struct poly poly;
    int16_t cofactors[COFACTORS * SLOTS], norms[SLOTS];
    int16_t earlier_norms[SLOTS], all_norms[16]; // Running products, in up to 16 chains.
};

// ---- Bytes

// Takes any values.
static void pack(uint8_t out[restrict PACKED_BYTES], const struct poly *restrict a);

// Returns 1 if any value is q or more, else 0. 0 <= out < FIELD_BOUND.
static uint32_t unpack(struct poly *restrict out, const uint8_t in[restrict PACKED_BYTES]);

// ---- Transforms

// out = NTT(a) and out = NTT(3 a). |out| < NTT_BOUND - 1.
static void ntt(struct poly *restrict out, const struct trits *restrict a);
static void ntt_tripled(struct poly *restrict out, const struct trits *restrict a);

// a = INTT(a). |a| < FIELD_BOUND, then < PRODUCT_BOUND.
static void intt(struct poly *a);

// ---- Coefficients, with |a| < PRODUCT_BOUND

// Centres each modulo q and then modulo 3. None has both of its bits set.
static void reduce_mod3(struct trits *restrict out, const struct poly *restrict a);

// 0 if each is -3, 0 or 3 modulo q, else 1.
static uint32_t is_not_tripled(const struct poly *a);

// ---- Slots

// Adds a constant polynomial, which is to add it to the first value of each slot. |constant| <= 1.
static void add_constant(struct poly *a, int16_t constant);

// 1 if any value differs modulo q, else 0. |a| < PRODUCT_BOUND; |b| < NTT_BOUND.
static uint32_t differ_mod_q(const struct poly *a, const struct poly *b);

// |a| < NTT_BOUND.
static void prepare(struct multiplier *restrict out, const struct poly *restrict a);

// out = a o m, and may be a. |a| < FIELD_BOUND; |out| < q.
static void multiply(struct poly *out, const struct poly *a, const struct multiplier *restrict m);

// a = a o m + b. |a|, |b| < NTT_BOUND; then |a| < PRODUCT_BOUND + NTT_BOUND.
static void multiply_add(struct poly *restrict a, const struct multiplier *restrict m,
                         const struct poly *restrict b);

// a = (a - b) o m. |a| < FIELD_BOUND; |b| < NTT_BOUND; then |a| < PRODUCT_BOUND.
static void subtract_multiply(struct poly *restrict a, const struct poly *restrict b,
                              const struct multiplier *restrict m);

// Fills in all but a->poly. Returns 1 if that is invertible, else 0. |a->poly| < NTT_BOUND.
static uint32_t find_norms(struct divisor *a);

// After find_norms, these replace the polynomials: a by 1 / a, and (f, g) by (g / f, f / g). The
// results are below PRODUCT_BOUND in magnitude, and mean nothing unless each was invertible.
static void invert(struct divisor *a);
static void divide_both_ways(struct divisor *restrict f, struct divisor *restrict g);

#endif
