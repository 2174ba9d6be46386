// The kernels: all that a backend implements for one parameter set, besides Keccak.
//
// Results are right modulo q, and carry no Montgomery factor. Nothing needs more alignment than its
// type has. Arguments do not overlap unless a kernel says that they may. No value steers a branch
// or an address.
#ifndef NCCSIGN_NTRUPLUS_KERNELS_H
#define NCCSIGN_NTRUPLUS_KERNELS_H

#include "common/contract.h"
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

// clang-format off

// ---- Bytes

static void pack(uint8_t out[restrict PACKED_BYTES], const struct poly *restrict a)
    TAKES(a->values, N, ANY);

// Returns 1 if any value is q or more, else 0.
static uint32_t unpack(struct poly *restrict out, const uint8_t in[restrict PACKED_BYTES])
    TAKES(in, PACKED_BYTES, ANY)
    GIVES(out->values, N, FROM_TO(0, FIELD_BOUND - 1));

// ---- Transforms

// out = NTT(a) and out = NTT(3 a).
static void ntt(struct poly *restrict out, const struct trits *restrict a)
    GIVES(out->values, N, BELOW(NTT_BOUND - 1));
static void ntt_tripled(struct poly *restrict out, const struct trits *restrict a)
    GIVES(out->values, N, BELOW(NTT_BOUND - 1));

// a = INTT(a).
static void intt(struct poly *a)
    TAKES(a->values, N, BELOW(FIELD_BOUND))
    GIVES(a->values, N, BELOW(PRODUCT_BOUND));

// ---- Coefficients

// Centres each modulo q and then modulo 3. None has both of its bits set.
static void reduce_mod3(struct trits *restrict out, const struct poly *restrict a)
    TAKES(a->values, N, BELOW(PRODUCT_BOUND));

// 0 if each is -3, 0 or 3 modulo q, else 1.
static uint32_t is_not_tripled(const struct poly *a)
    TAKES(a->values, N, BELOW(PRODUCT_BOUND));

// ---- Slots

// Adds a constant polynomial, which is to add it to the first value of each slot. |constant| <= 1.
// No sum may overflow, which is proved of each call.
static void add_constant(struct poly *a, int16_t constant);

// 1 if any value differs modulo q, else 0.
static uint32_t differ_mod_q(const struct poly *a, const struct poly *b)
    TAKES(a->values, N, BELOW(PRODUCT_BOUND))
    TAKES(b->values, N, BELOW(NTT_BOUND));

static void prepare(struct multiplier *restrict out, const struct poly *restrict a)
    TAKES(a->values, N, BELOW(NTT_BOUND));

// out = a o m, and may be a.
static void multiply(struct poly *out, const struct poly *a, const struct multiplier *restrict m)
    TAKES(a->values, N, BELOW(FIELD_BOUND))
    GIVES(out->values, N, BELOW(Q));

// a = a o m + b.
static void multiply_add(struct poly *restrict a, const struct multiplier *restrict m,
                         const struct poly *restrict b)
    TAKES(a->values, N, BELOW(NTT_BOUND))
    TAKES(b->values, N, BELOW(NTT_BOUND))
    GIVES(a->values, N, BELOW(PRODUCT_BOUND + NTT_BOUND));

// a = (a - b) o m.
static void subtract_multiply(struct poly *restrict a, const struct poly *restrict b,
                              const struct multiplier *restrict m)
    TAKES(a->values, N, BELOW(FIELD_BOUND))
    TAKES(b->values, N, BELOW(NTT_BOUND))
    GIVES(a->values, N, BELOW(PRODUCT_BOUND));

// Fills in all but a->poly. Returns 1 if that is invertible, else 0.
static uint32_t find_norms(struct divisor *a)
    TAKES(a->poly.values, N, BELOW(NTT_BOUND));

// After find_norms, these replace the polynomials: a by 1 / a, and (f, g) by (g / f, f / g). The
// results mean nothing unless each was invertible.
static void invert(struct divisor *a)
    TAKES(a->poly.values, N, BELOW(NTT_BOUND))
    GIVES(a->poly.values, N, BELOW(PRODUCT_BOUND));
static void divide_both_ways(struct divisor *restrict f, struct divisor *restrict g)
    TAKES(f->poly.values, N, BELOW(NTT_BOUND))
    TAKES(g->poly.values, N, BELOW(NTT_BOUND))
    GIVES(f->poly.values, N, BELOW(PRODUCT_BOUND))
    GIVES(g->poly.values, N, BELOW(PRODUCT_BOUND));

// clang-format on

#endif
