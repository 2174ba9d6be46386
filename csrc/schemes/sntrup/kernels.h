// What a backend provides for Streamlined NTRU Prime. No kernel branches on a coefficient or
// indexes by one. docs/sntrup.md defines the terms.
#ifndef NCCSIGN_SNTRUP_KERNELS_H
#define NCCSIGN_SNTRUP_KERNELS_H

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

// Coefficients are at most HALF in magnitude, and those of a or those of b at most 3.
// The product is modulo q. `out` may be b.
static void prepare(struct multiplier *out, const poly *a);
static void multiply(poly *out, const struct multiplier *a, const poly *b);

// 1/a modulo q, where a is not 0 and has coefficients of at most 3. `out` is not a.
static void invert_mod_q(poly *out, const poly *a, struct inversion_memory *memory);

// In these, `out` may be a. Inputs and results are under Q in magnitude.
static void scale_and_add(poly *out, const poly *a, int16_t scale, int16_t addend);
static void nearest_thirds(poly *out, const poly *a, int16_t addend); // round(a / 3) + addend
static void reduce_mod3(poly *out, const poly *a);

// Short, from SAMPLE_BYTES at any alignment.
static void sample_short(poly *out, const uint8_t *random);

// Leaves a small r alone if it is short, and otherwise makes it WEIGHT ones followed by zeros.
static void force_short(poly *r);

// PackSmall and its inverse, on SMALL_BYTES. A field of 3 gives 2, and spare bits are ignored.
static void pack_small(uint8_t *out, const poly *a);
static void unpack_small(poly *out, const uint8_t *bytes);

// One level of Encode or of Decode, for its first `pairs` pairs, which do not include its last
// value. Values are below their radices, `bytes` has level->shed for each pair, and no two arrays
// overlap.
static void join_pairs(int16_t *upper, uint8_t *bytes, const int16_t *values, size_t pairs,
                       const struct level *level);
static void split_pairs(int16_t *values, const uint8_t *bytes, const int16_t *upper, size_t pairs,
                        const struct level *level);

#endif
