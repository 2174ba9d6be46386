// What a backend provides for Streamlined NTRU Prime. No kernel branches on a coefficient or
// indexes by one. docs/sntrup.md defines the terms.
#ifndef NCCSIGN_SNTRUP_KERNELS_H
#define NCCSIGN_SNTRUP_KERNELS_H

#include "common/contract.h"
#include "schemes/sntrup/params.h"
#include "schemes/sort/sort.h"

static_assert(PADDED == SORT_ROOM(P), "the sort has room");

// Coefficients from P on are 0, on the way into every kernel and on the way out.
typedef struct {
    int16_t c[PADDED];
} poly;

INLINE void clear_padding(poly *a) {
    memset(a->c + P, 0, (PADDED - P) * sizeof *a->c);
}

// Word i of a sampler's bytes.
INLINE uint32_t word_at(const uint8_t *random, size_t i) {
    const uint8_t *bytes = random + 4 * i;
    return (uint32_t)bytes[3] << 24 | (uint32_t)(bytes[2] << 16 | bytes[1] << 8 | bytes[0]);
}

// Each backend defines these.
struct multiplier;       // One side of a product, made ready for any number of them.
struct inversion_memory; // Needs no initial contents, and is left holding secrets.

// The largest value of a level, and of the one above it.
#define LARGEST_DIGIT(level) ((level)->divisor.radix - 1)
#define LARGEST_PAIR(level)                                                                        \
    (((level)->divisor.radix * (level)->divisor.radix - 1) >> 8 * (level)->shed)

// clang-format off

// The product is modulo q. `out` may be b. For `ref`, one factor has coefficients of at most 3.
static void prepare(struct multiplier *out, const poly *a)
    TAKES(a->c, P, AT_MOST(HALF))
    SCALARS(AT_MOST(2 * HALF));
static void multiply(poly *out, const struct multiplier *a, const poly *b)
    TAKES(b->c, P, AT_MOST(HALF))
    SCALARS(AT_MOST(HALF))
    GIVES(out->c, P, AT_MOST(HALF));

// 1/a modulo q, where a is not 0. `out` is not a.
static void invert_mod_q(poly *out, const poly *a, struct inversion_memory *memory)
    TAKES(a->c, P, AT_MOST(3))
    SCALARS(AT_MOST(HALF))
    GIVES(out->c, P, AT_MOST(HALF));

// In these three, `out` may be a. The first centres digits, makes digits, or triples a small a.
static void scale_and_add(poly *out, const poly *a, int16_t scale, int16_t addend)
    TAKES(a->c, P, addend < 0 ? FROM_TO(0, 2 * HALF / scale) : AT_MOST(scale == 1 ? HALF : 1));
static void nearest_thirds(poly *out, const poly *a, int16_t addend) // round(a / 3) + addend
    TAKES(a->c, P, AT_MOST(HALF))
    GIVES(out->c, P, FROM_TO(addend - HALF / 3, addend + HALF / 3));
static void reduce_mod3(poly *out, const poly *a)
    TAKES(a->c, P, BELOW(Q))
    GIVES(out->c, P, AT_MOST(1));

// Short, from SAMPLE_BYTES at any alignment.
static void sample_short(poly *out, const uint8_t *random)
    TAKES(random, SAMPLE_BYTES, ANY)
    GIVES_TESTED(out->c, P, AT_MOST(1));

// Leaves r alone if it is short, and otherwise makes it WEIGHT ones followed by zeros.
static void force_short(poly *r)
    TAKES(r->c, P, AT_MOST(1))
    GIVES(r->c, P, AT_MOST(1));

// PackSmall and its inverse, on SMALL_BYTES. A field of 3 gives 2, and spare bits are ignored.
static void pack_small(uint8_t *out, const poly *a)
    TAKES(a->c, P, AT_MOST(1));
static void unpack_small(poly *out, const uint8_t *bytes)
    GIVES(out->c, P, FROM_TO(-1, 2));

// One level of Encode or of Decode, for its first `pairs` pairs, which do not include its last
// value. `bytes` has level->shed for each pair, and no two arrays overlap.
static void join_pairs(int16_t *upper, uint8_t *bytes, const int16_t *values, size_t pairs,
                       const struct level *level)
    TAKES(values, 2 * pairs, FROM_TO(0, LARGEST_DIGIT(level)))
    GIVES_TESTED(upper, pairs, FROM_TO(0, LARGEST_PAIR(level)));
static void split_pairs(int16_t *values, const uint8_t *bytes, const int16_t *upper, size_t pairs,
                        const struct level *level)
    TAKES(bytes, pairs * level->shed, ANY)
    TAKES(upper, pairs, FROM_TO(0, LARGEST_PAIR(level)))
    GIVES_TESTED(values, 2 * pairs, FROM_TO(0, LARGEST_DIGIT(level)));

// clang-format on

#endif
