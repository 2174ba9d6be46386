// The kernels of the small-stack order, besides those that it takes from ref: see backend.h.
//
// The rules of schemes/sign/kernels.h hold. Bytes may lie at any address, unless a kernel says
// otherwise. checks/prove/m4/ proves the clauses of the assembly.
#ifndef NCCSIGN_SIGN_SMALL_KERNELS_H
#define NCCSIGN_SIGN_SMALL_KERNELS_H

#include "common/contract.h"
#include "schemes/sign/kernels.h"

// ---- Products with a

// With no division at any level of optimisation, for a count below 2^16.
INLINE size_t third_of(size_t count) {
    return count * 43691 >> 17;
}

// clang-format off

// f = NTT(f), in the specification's order. A backend may scale each factor's remainder, if
// from_slots undoes that.
#define to_slots OF_SET(to_slots)
void to_slots(int32_t f[N])
    TAKES(f, N, BELOW(Q))
    GIVES(f, N, BELOW(NTT_BOUND));

// f = 2^32 INTT(f).
#define from_slots OF_SET(from_slots)
void from_slots(int32_t f[N])
    TAKES(f, N, BELOW(Q))
    GIVES(f, N, BELOW(INTT_BOUND));

// f_hat[first + i] = 2^-32 a_hat[i] o f_hat[first + i], for i < count. Both numbers are multiples
// of 3 for cubic factors, else of 4, and count > 0.
#define multiply_slots OF_SET(multiply_slots)
void multiply_slots(int32_t f_hat[N], const int32_t *a_hat, size_t first, size_t count)
    TAKES(f_hat + first, count, BELOW(NTT_BOUND))
    TAKES(a_hat, count, FROM_TO(0, Q - 1))
    GIVES(f_hat + first, count, BELOW(Q));

// From a block of SHAKE128 that starts on a word, keeps the candidates t with 0 < t < q. Returns
// their number. They are public. `out` has room for UNIFORM_CANDIDATES.
#define keep_uniform OF_SET(keep_uniform)
size_t keep_uniform(int32_t *out, const uint8_t *block)
    GIVES_TESTED(out, result, FROM_TO(1, Q - 1));

// The last two in one, for linear factors: multiplies as many slots as the block has candidates to
// keep, and returns their number.
#define multiply_by_block OF_SET(multiply_by_block)
size_t multiply_by_block(int32_t *f_hat, const uint8_t *block)
    TAKES(f_hat, UNIFORM_CANDIDATES + 1, BELOW(NTT_BOUND))
    GIVES(f_hat, result, BELOW(Q));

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
// int16_t. terms[count] exists, and is changed only for the time of the call.
typedef void windows_kernel(int32_t f[N], const uint8_t *fields, struct term *terms, size_t count,
                            size_t first, size_t end)
    TAKES(f, N, BELOW(1 << 30))
    WRAPS(16);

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
bool unpack_short_z(int32_t z[N], const uint8_t packed[PACKED(Z_BITS)])
    GIVES_TESTED(z, result ? N : 0, BELOW(GAMMA1 - BETA));

// Replaces the start of w with the packed w1 of Decompose(w mod q).
#define pack_high_bits OF_SET(pack_high_bits)
void pack_high_bits(int32_t w[N])
    TAKES(w, N, ANY);

// clang-format on

#endif
