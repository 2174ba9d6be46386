// The kernels of the order of work for a small stack, which has room for one polynomial. Every
// other stays packed, at any address.
//
// Values are in the specification's order, right modulo q, and carry no factor. A polynomial lies
// on a word. Packed inputs may hold any 12-bit values, which a clause calls `unpacked`. Arguments
// do not overlap unless a kernel says that they may. No value steers a branch or an address.
// checks/prove/m4/ proves the clauses of the assembly.
#ifndef NCCSIGN_NTRUPLUS_SMALL_KERNELS_H
#define NCCSIGN_NTRUPLUS_SMALL_KERNELS_H

#include "common/contract.h"
#include "schemes/ntruplus/layout.h"

#define SLOT_BOUND (6 * Q) // Above the magnitude of what comes out of an NTT.
#define LIFT (Q / 2)       // A lifted coefficient is its centred representative plus this.

// clang-format off

// ---- Bytes

// `out` may be where `a` starts.
#define pack_values OF_SET(pack_values)
void pack_values(uint8_t out[PACKED_BYTES], const struct poly *a)
    TAKES(a->values, N, ANY)
    GIVES(unpacked(out), N, FROM_TO(0, Q - 1));

// From the bytes with which `a` starts.
#define unpack_in_place OF_SET(unpack_in_place)
void unpack_in_place(struct poly *a)
    GIVES(a->values, N, FROM_TO(0, 4095));

// ---- Transforms

// out = NTT(scale a + constant).
#define ntt_of_trits OF_SET(ntt_of_trits)
void ntt_of_trits(struct poly *out, const struct trits *a, int scale, int constant)
    TAKES(&scale, 1, FROM_TO(1, 3))
    TAKES(&constant, 1, FROM_TO(0, 1))
    GIVES(out->values, N, BELOW(SLOT_BOUND));

// a = INTT(a), lifted.
#define intt_lifted OF_SET(intt_lifted)
void intt_lifted(struct poly *a)
    TAKES(a->values, N, AT_MOST(4095))
    GIVES(a->values, N, FROM_TO(0, Q - 1));

// ---- Lifted coefficients

// Centres each modulo 3. None has both of its bits set.
#define lifted_mod3 OF_SET(lifted_mod3)
void lifted_mod3(struct trits *out, const struct poly *a)
    TAKES(a->values, N, FROM_TO(0, Q - 1));

// 0 if they are those of b, and otherwise any other number.
#define distance_from_trits OF_SET(distance_from_trits)
uint32_t distance_from_trits(const struct poly *a, const struct trits *b)
    TAKES(a->values, N, FROM_TO(0, Q - 1));

// ---- Slots

// out = a o b.
#define multiply_packed OF_SET(multiply_packed)
void multiply_packed(struct poly *out, const uint8_t a[PACKED_BYTES],
                     const uint8_t b[PACKED_BYTES])
    GIVES(out->values, N, BELOW(Q));

// a = a o b + c.
#define multiply_add_packed OF_SET(multiply_add_packed)
void multiply_add_packed(uint8_t a[PACKED_BYTES], const uint8_t b[PACKED_BYTES],
                         const struct poly *c)
    TAKES(c->values, N, BELOW(SLOT_BOUND))
    GIVES(unpacked(a), N, FROM_TO(0, Q - 1));

// Packs (a - c) o b where c starts.
#define subtract_multiply_packed OF_SET(subtract_multiply_packed)
void subtract_multiply_packed(struct poly *c, const uint8_t a[PACKED_BYTES],
                              const uint8_t b[PACKED_BYTES])
    TAKES(c->values, N, BELOW(SLOT_BOUND))
    GIVES(unpacked(c), N, FROM_TO(0, Q - 1));

// Writes what divide_packed needs to know of a, which is as secret as a. Returns the product of its
// slots' norms.
#define note_norms OF_SET(note_norms)
int32_t note_norms(uint8_t notes[PACKED_BYTES], const struct poly *a)
    TAKES(a->values, N, BELOW(SLOT_BOUND))
    GIVES(&result, 1, BELOW(Q));

// Replaces the notes on b by a / b, given the inverse of that product.
#define divide_packed OF_SET(divide_packed)
void divide_packed(uint8_t notes[PACKED_BYTES], const uint8_t a[PACKED_BYTES],
                   const uint8_t b[PACKED_BYTES], int32_t inverse)
    TAKES(&inverse, 1, BELOW(Q))
    GIVES(unpacked(notes), N, FROM_TO(0, Q - 1));

// clang-format on

#endif
