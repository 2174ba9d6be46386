// The kernels: all that a backend implements for one parameter set, besides Keccak.
//
// A polynomial is N int32_t, with no further alignment. Arguments do not overlap unless a kernel
// says that they may. No kernel reads or writes outside the sizes given here, and none lets a
// coefficient steer a branch or an address, except where it says that a value is public.
#ifndef NCCSIGN_SIGN_KERNELS_H
#define NCCSIGN_SIGN_KERNELS_H

#include "common/secrets.h"
#include "config.h"
#include "hash/sponge.h"
#include "schemes/sign/params.h"

// tools/tables/sign/growth.py proves the first two for every backend.
#define NTT_BOUND (16 * Q)
#define INTT_BOUND (7 * Q)

#ifndef SMALL_STACK // which has the products of small/kernels.h instead

// ---- The NTT. Each backend keeps the slots in an order of its own.

// Moves slots from the specification's order into the backend's.
static void order_slots(int32_t *restrict out, const int32_t *restrict in);

// One pass over memory, of NTT_STAGES. Stage 0 may read another polynomial than it writes.
static void ntt_stage(int32_t *out, const int32_t *in, unsigned stage);
static void intt_stage(int32_t *f, unsigned stage);

// out = NTT(in), which may be the same polynomial. |in| < q; |out| < NTT_BOUND.
static void ntt(int32_t *out, const int32_t *in);

// f = 2^32 INTT(f), which cancels the factor that pointwise leaves. |f| < q, then < INTT_BOUND.
static void intt(int32_t *f);

// f_hat = 2^-32 a_hat o f_hat. |a_hat| < q; |f_hat| < NTT_BOUND, then < q.
static void pointwise(int32_t *restrict f_hat, const int32_t *restrict a_hat);

// Packed z's are followed by this many bytes that may be read.
#define Z_SLACK 32

// w = a y, for y packed as a z is: unpack, ntt, pointwise and intt in one. |w| < INTT_BOUND.
static void times_a(int32_t *restrict w, const uint8_t *restrict y, const int32_t *restrict a_hat);

// ---- Products with the challenge. Each backend defines the form that their operands take.

struct challenge_operand;
struct secret_operand;
struct t_operand;

// c is the sum of X^positions[i] for i < tau, negated where bit i of signs is set. It is public.
// The positions are distinct and below n.
static void prepare_challenge(struct challenge_operand *c, const uint16_t *positions,
                              uint32_t signs);

// |s| <= 2, which admits weak keys.
static void prepare_secret(struct secret_operand *restrict out, const int32_t *restrict s);

// t is a t0, with |t| <= T0_MAX, or a t1, with 0 <= t <= T1_MAX.
static void prepare_t(struct t_operand *restrict out, const int32_t *restrict t);

// f += c s, over the integers, for |f| <= gamma1. Returns reaches(f, bound) of the sum.
static uint32_t add_secret_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                                   const struct secret_operand *restrict s, int32_t bound);

// f += c t0, over the integers. |f| <= gamma1.
static void add_t0_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                           const struct t_operand *restrict t0);

// With (r1, r0) = Decompose(a z - c t1 2^d mod q), writes N bytes of 2 r1, plus 1 where r0 > 0: all
// that UseHint needs. z is packed. Returns 1 if any |z[i]| >= gamma1 - beta, else 0. Nothing in it
// is secret.
static uint32_t recover_w1(uint8_t *restrict halves, const uint8_t *restrict z,
                           const int32_t *restrict a_hat,
                           const struct challenge_operand *restrict c,
                           const struct t_operand *restrict t1);

#endif

// ---- Rounding

// On entry t0 holds a s1, with |t0| < INTT_BOUND; |s2| <= 2. Forms t as key generation does,
// adding q only where it is negative, and splits it.
static void power2round(int32_t *restrict t1, int32_t *restrict t0, const int32_t *restrict s2);

// (w1, w) = Decompose(w mod q), with w1 in N bytes. |w| < INTT_BOUND.
static void decompose(uint8_t *restrict w1, int32_t *restrict w);

// 1 if any |f[i]| >= bound, else 0. |f| < 2^30 and 0 < bound < 2^30.
static uint32_t reaches(const int32_t *f, int32_t bound);

// Packs the hints in N / 8 bytes, and returns their number. |v| < 2 gamma2; 0 <= w1 < W1_VALUES.
static uint32_t make_hints(uint8_t *restrict hints, const int32_t *restrict v,
                           const uint8_t *restrict w1);

// ---- Rejection sampling, from the block at the start of a 200-byte Keccak state

#define UNIFORM_CANDIDATES (SHAKE128_RATE / 3)
#define SECRET_SLACK 8

// Keeps the candidates below q, zero included, and returns their number. They are public.
// `out` has room for UNIFORM_CANDIDATES.
static size_t sample_uniform(int32_t *restrict out, const uint8_t *restrict state);

// Returns the number of coefficients sampled, stopping at `wanted`. Which fields it skips is
// public. `out` has room for wanted + SECRET_SLACK.
static size_t sample_secret(int32_t *restrict out, size_t wanted, const uint8_t *restrict state);

// ---- Packing, in PACKED(bits) bytes, for constant bits and top

// Each field holds f[i] if top is 0, and otherwise top - f[i]. That value fits in `bits`.
INLINE void pack(uint8_t *restrict out, const int32_t *restrict f, unsigned bits, int32_t top);
INLINE void unpack(int32_t *restrict f, const uint8_t *restrict in, unsigned bits, int32_t top);

// Each field holds the W1_BITS bits of a byte from bit `lowest` up, which is 0 or 1.
INLINE void pack_bytes(uint8_t *restrict out, const uint8_t *restrict bytes, unsigned lowest);

#endif
