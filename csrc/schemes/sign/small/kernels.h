// The kernels of the small-stack order, besides those that it takes from ref: see backend.h.
//
// The rules of schemes/sign/kernels.h hold. Bytes may lie at any address, unless a kernel says
// otherwise.
#ifndef NCCSIGN_SIGN_SMALL_KERNELS_H
#define NCCSIGN_SIGN_SMALL_KERNELS_H

#include "schemes/sign/params.h"

// ---- Products with a

// With no division at any level of optimisation, for a count below 2^16.
INLINE size_t third_of(size_t count) {
    return count * 43691 >> 17;
}

// f = NTT(f), in the specification's order. A backend may scale each factor's remainder, if
// from_slots undoes that. |f| < q, then < NTT_BOUND.
#define to_slots OF_SET(to_slots)
void to_slots(int32_t f[N]);

// f = 2^32 INTT(f). |f| < q, then < INTT_BOUND.
#define from_slots OF_SET(from_slots)
void from_slots(int32_t f[N]);

// f_hat[first + i] = 2^-32 a_hat[i] o f_hat[first + i], for i < count. Both numbers are multiples
// of 3 for cubic factors, else of 4, and count > 0. 0 <= a_hat < q; |f_hat| < NTT_BOUND, then < q.
#define multiply_slots OF_SET(multiply_slots)
void multiply_slots(int32_t f_hat[N], const int32_t *a_hat, size_t first, size_t count);

// From a block of SHAKE128 that starts on a word, keeps the candidates t with 0 < t < q. Returns
// their number. They are public. `out` has room for UNIFORM_CANDIDATES.
#define keep_uniform OF_SET(keep_uniform)
size_t keep_uniform(int32_t *out, const uint8_t *block);

// The last two in one, for linear factors: multiplies as many slots as the block has candidates to
// keep, and returns their number. f_hat has UNIFORM_CANDIDATES + 1 slots.
#define multiply_by_block OF_SET(multiply_by_block)
size_t multiply_by_block(int32_t *f_hat, const uint8_t *block);

// ---- Products with the challenge

#define WINDOW 16

// A term +-X^p of the challenge, ready for packed fields of one width. It is public.
struct term {
    uint32_t reader; // readers[2 * (-p * width mod 8) + (1 if it is negative)]
    int32_t offset;  // floor(-p * width / 8)
};

// Before it is reduced, a term times the fields has 2n coefficients. Chunk k is the WINDOW of them
// from k * WINDOW on. For the chunks from `first` to `end` - 1, these sum `count` terms, and add
// a multiple of the sum to f, in the ring and over the integers.
//
// first < end. Every term has a field for each of those coefficients, and every sum fits an
// int16_t. |f| < 2^30. terms[count] exists, and is changed only for the time of the call.
typedef void windows_kernel(int32_t f[N], const uint8_t *fields, struct term *terms, size_t count,
                            size_t first, size_t end);

// The fields have T1_BITS, and the multiple is -2^d.
#define t1_windows OF_SET(t1_windows)
#define t1_readers OF_SET(t1_readers)
windows_kernel t1_windows;
extern const uint32_t t1_readers[16];

// The fields are int16_t, and the multiple is 1.
#define secret_windows OF_SET(secret_windows)
#define secret_readers OF_SET(secret_readers)
windows_kernel secret_windows;
extern const uint32_t secret_readers[16];

// ---- Verification's first and last pass. Nothing in them is secret.

// z = gamma1 - unpack(packed). Returns whether |z| < gamma1 - beta, and if not leaves any values.
#define unpack_short_z OF_SET(unpack_short_z)
bool unpack_short_z(int32_t z[N], const uint8_t packed[PACKED(Z_BITS)]);

// Replaces the start of w with the packed w1 of Decompose(w mod q), for any w.
#define pack_high_bits OF_SET(pack_high_bits)
void pack_high_bits(int32_t w[N]);

#endif
