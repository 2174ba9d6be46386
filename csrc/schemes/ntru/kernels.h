// What a backend provides to NTRU. No kernel's time or addresses depend on a coefficient or a byte.
//
// Both kinds of polynomial are 0 from coefficient N on: kernels rely on it, and keep it so.
// Nothing needs alignment. A backend also defines the multiplier: a factor, prepared for products.
#ifndef NCCSIGN_NTRU_KERNELS_H
#define NCCSIGN_NTRU_KERNELS_H

#include "common/contract.h"
#include "config.h"
#include "schemes/ntru/params.h"

#define KERNEL NOINLINE __attribute__((unused))

// Modulo q and X^N - 1. Any 16 bits stand for a coefficient, so the high ones mean nothing.
typedef struct {
    uint16_t c[POLY_ROOM];
} poly;

// Coefficients of -1, 0 or 1. Coefficient N - 1 is 0 too.
typedef struct {
    int8_t c[POLY_ROOM];
} ternary;

struct multiplier;

// clang-format off

// ---- Sampling

KERNEL void sample_ternary(ternary *out, const uint8_t random[DEGREE])
    TAKES(random, DEGREE, ANY)
    GIVES(out->c, DEGREE, AT_MOST(1));

// HPS only: the words that Fixed sorts, in any order.
KERNEL void fixed_words(int32_t words[DEGREE], const uint8_t random[FIXED_BYTES])
    TAKES(random, FIXED_BYTES, ANY);

// Centres the low two bits of each byte, of which none is 3. It reads DEGREE bytes of `a`.
KERNEL void centre_tags(ternary *a)
    TAKES(a->c, DEGREE, ANY)
    GIVES(a->c, DEGREE, AT_MOST(1));

// The sum of a[i] a[i + 1].
KERNEL int32_t correlation(const ternary *a)
    TAKES(a->c, DEGREE, AT_MOST(1));

// Negates a[0], a[2] and so on if the mask is all ones, and nothing if it is 0.
KERNEL void negate_even_if(ternary *a, uint32_t mask)
    TAKES(a->c, DEGREE, AT_MOST(1))
    WRAPS(8)
    GIVES_TESTED(a->c, DEGREE, AT_MOST(1));

// ---- Packing

// Packing modulo q may touch this much, but only the first PACKED_BYTES mean anything.
#define PACKED_ROOM (POLY_ROOM / 8 * LOG_Q + 16)

KERNEL void pack_q(uint8_t out[PACKED_ROOM], const poly *a)
    TAKES(a->c, N, ANY);

// Sets coefficient N - 1 to 0, and returns the sum of the others modulo q.
KERNEL uint32_t unpack_q(poly *out, const uint8_t in[PACKED_ROOM])
    TAKES(in, PACKED_BYTES, ANY)
    WRAPS(16);

KERNEL void pack_3(uint8_t out[TERNARY_BYTES], const ternary *a)
    TAKES(a->c, DEGREE, AT_MOST(1));

// ---- Coefficient by coefficient

// Any int8_t is taken as it is, coefficient N - 1 included.
KERNEL void widen(poly *out, const ternary *a)
    TAKES(a->c, N, ANY);

// out = a + factor b. `out` may be either.
KERNEL void add_multiple(poly *out, const poly *a, int factor, const poly *b)
    WRAPS(16);

// a += sign Lift(m), for a sign of 1 or -1.
KERNEL void add_lift(poly *a, const ternary *m, int sign)
    TAKES(m->c, DEGREE, AT_MOST(1))
    WRAPS(16);

// reduce(centre(a, 2^bits), 3), for up to 13 bits.
KERNEL void reduce_mod3(ternary *out, const poly *a, unsigned bits)
    WRAPS(16)
    GIVES_TESTED(out->c, DEGREE, AT_MOST(1));

// reduce(a, q), and 0, if that is ternary. If not, any bytes below N - 1, and 1. Other
// kernels may be given those, and then give nothing that means anything.
KERNEL uint32_t reduce_to_ternary(ternary *out, const poly *a)
    WRAPS(8 | 16)
    GIVES_TESTED(out->c, DEGREE, result ? ANY : AT_MOST(1));

// 0 if WEIGHT / 2 coefficients are 1 and as many are -1, else 1.
KERNEL uint32_t weight_differs(const ternary *a)
    TAKES(a->c, DEGREE, ANY);

// ---- Products. `out` may be `b`.

KERNEL void prepare(struct multiplier *out, const poly *a)
    WRAPS(16);
KERNEL void multiply(poly *out, const struct multiplier *a, const poly *b)
    WRAPS(16);

// The same, but only right modulo 2^TERNARY_PRODUCT_BITS. Where q leaves few bits to lose, vectors
// have a quicker plan for that.
#if HRSS && defined(VECTOR_BACKEND)
KERNEL void prepare_ternary(struct multiplier *out, const poly *a)
    WRAPS(16);
KERNEL void multiply_ternary(poly *out, const struct multiplier *a, const poly *b)
    WRAPS(16);
#else
#define prepare_ternary prepare
#define multiply_ternary multiply
#endif

// clang-format on

#endif
