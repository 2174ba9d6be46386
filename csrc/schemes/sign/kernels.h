// The kernels: all that a backend implements for one parameter set, besides Keccak.
//
// A polynomial is N int32_t, with no further alignment. Arguments do not overlap unless a kernel
// says that they may. No kernel reads or writes outside the sizes given here, and none lets a
// coefficient steer a branch or an address, except where it says that a value is public.
#ifndef NCCSIGN_SIGN_KERNELS_H
#define NCCSIGN_SIGN_KERNELS_H

#include "common/contract.h"
#include "common/secrets.h"
#include "config.h"
#include "hash/sponge.h"
#include "schemes/sign/params.h"

#define NTT_BOUND (16 * Q)
#define INTT_BOUND (7 * Q)
#define A_BOUND (3 * Q)

// clang-format off

#ifndef SMALL_STACK // which has the products of small/kernels.h instead

// ---- The NTT. Each backend keeps the slots in an order of its own.

// Moves slots from the specification's order into the backend's. It may read so many more.
#define SLOT_SLACK 8
static void order_slots(int32_t *restrict out, const int32_t *restrict in);

// One pass over memory, of NTT_STAGES. Stage 0 may read another polynomial than it writes.
static void ntt_stage(int32_t *out, const int32_t *in, unsigned stage);
static void intt_stage(int32_t *f, unsigned stage);

// out = NTT(in), which may be the same polynomial.
static void ntt(int32_t *out, const int32_t *in)
    TAKES(in, N, BELOW(Q))
    GIVES(out, N, BELOW(NTT_BOUND));

// f = 2^32 INTT(f), which cancels the factor that pointwise leaves.
static void intt(int32_t *f)
    TAKES(f, N, BELOW(Q))
    GIVES(f, N, BELOW(INTT_BOUND));

// f_hat = 2^-32 a_hat o f_hat.
static void pointwise(int32_t *restrict f_hat, const int32_t *restrict a_hat)
    TAKES(a_hat, N, BELOW(Q))
    TAKES(f_hat, N, BELOW(NTT_BOUND))
    GIVES(f_hat, N, BELOW(Q));

// Turns the slots of a into the a_hat of times_a and recover_w1, whose NTT may stop a layer sooner.
// Each backend has its own A_WORDS, from N up.
static void prepare_a(int32_t *a_hat)
    TAKES(a_hat, N, BELOW(Q))
    GIVES(a_hat, A_WORDS, BELOW(A_BOUND));

// Packed z's are followed by this many bytes that may be read.
#define Z_SLACK 32

// w = a y, for y packed as a z is: unpack, ntt, pointwise and intt in one.
static void times_a(int32_t *restrict w, const uint8_t *restrict y, const int32_t *restrict a_hat)
    TAKES(a_hat, A_WORDS, BELOW(A_BOUND))
    GIVES(w, N, BELOW(INTT_BOUND));

// ---- Products with the challenge. Each backend defines the form that their operands take.

struct challenge_operand;
struct secret_operand;
struct t_operand;

// c is the sum of X^positions[i] for i < tau, negated where bit i of signs is set. It is public.
static void prepare_challenge(struct challenge_operand *c, const uint16_t *positions,
                              uint32_t signs)
    TAKES(positions, TAU, FROM_TO(0, N - 1))
    GIVES_IN_DEBUG(are_distinct(positions));

// It admits weak keys.
static void prepare_secret(struct secret_operand *restrict out, const int32_t *restrict s)
    TAKES(s, N, AT_MOST(2));

// t is a t1 or a t0.
static void prepare_t(struct t_operand *restrict out, const int32_t *restrict t)
    TAKES_EITHER(t, N, FROM_TO(0, T1_MAX), AT_MOST(T0_MAX));

// f += c s, over the integers. Returns reaches(f, bound) of the sum.
static uint32_t add_secret_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                                   const struct secret_operand *restrict s, int32_t bound)
    TAKES(f, N, AT_MOST(GAMMA1))
    READS_ANYWHERE(s->runs, RUNS * HALF)
    GIVES(f, N, AT_MOST(GAMMA1 + 4 * TAU))
    GIVES_TESTED(f, N, result ? ANY : BELOW(bound))
    GIVES_IN_DEBUG(!result || !IS_WITHIN(f, N, BELOW(bound)));

// f += c t0, over the integers.
static void add_t0_product(int32_t *restrict f, const struct challenge_operand *restrict c,
                           const struct t_operand *restrict t0)
    TAKES(f, N, BELOW(GAMMA2))
    READS_ANYWHERE(t0->runs, RUNS * HALF)
    GIVES(f, N, BELOW(GAMMA2 + 2 * TAU * T0_MAX));

// With (r1, r0) = Decompose(a z - c t1 2^d mod q), writes N bytes of 2 r1, plus 1 where r0 > 0: all
// that UseHint needs. z is packed. Returns 1 if any |z[i]| >= gamma1 - beta, else 0. Nothing in it
// is secret.
static uint32_t recover_w1(uint8_t *restrict halves, const uint8_t *restrict z,
                           const int32_t *restrict a_hat,
                           const struct challenge_operand *restrict c,
                           const struct t_operand *restrict t1)
    TAKES(a_hat, A_WORDS, BELOW(A_BOUND))
    READS_ANYWHERE(t1->runs, RUNS * HALF)
    GIVES(halves, N, FROM_TO(0, 2 * W1_VALUES - 1));

#endif

// ---- Rounding

// On entry t0 holds a s1. Forms t as key generation does, adding q only where it is negative, and
// splits it.
static void power2round(int32_t *restrict t1, int32_t *restrict t0, const int32_t *restrict s2)
    TAKES(t0, N, BELOW(INTT_BOUND))
    TAKES(s2, N, AT_MOST(2))
    GIVES(t1, N, FROM_TO(0, T1_MAX))
    GIVES(t0, N, FROM_TO(1 - T0_MAX, T0_MAX));

// (w1, w) = Decompose(w mod q), with w1 in N bytes.
static void decompose(uint8_t *restrict w1, int32_t *restrict w)
    TAKES(w, N, BELOW(INTT_BOUND))
    GIVES(w1, N, FROM_TO(0, W1_VALUES - 1))
    GIVES(w, N, FROM_TO(-GAMMA2, GAMMA2 + 1))
    GIVES_TESTED(w, N, AT_MOST(GAMMA2));

// 1 if any |f[i]| >= bound, else 0.
static uint32_t reaches(const int32_t *f, int32_t bound)
    TAKES(f, N, BELOW(1 << 30))
    GIVES_TESTED(f, N, result ? ANY : BELOW(bound))
    GIVES_IN_DEBUG(!result || !IS_WITHIN(f, N, BELOW(bound)))
    GIVES_IN_DEBUG(0 < bound && bound < 1 << 30);

// Packs the hints in N / 8 bytes, and returns their number.
static uint32_t make_hints(uint8_t *restrict hints, const int32_t *restrict v,
                           const uint8_t *restrict w1)
    TAKES(v, N, BELOW(2 * GAMMA2))
    TAKES(w1, N, FROM_TO(0, W1_VALUES - 1))
    GIVES_IN_DEBUG(result <= N);

// ---- Rejection sampling, from the block at the start of a 200-byte Keccak state

#define UNIFORM_CANDIDATES (SHAKE128_RATE / 3)
#define SECRET_SLACK 8

// Keeps the candidates below q, zero included, and returns their number. They are public.
// `out` has room for UNIFORM_CANDIDATES.
static size_t sample_uniform(int32_t *restrict out, const uint8_t *restrict state)
    GIVES_IN_DEBUG(result <= UNIFORM_CANDIDATES)
    GIVES_TESTED(out, result, FROM_TO(0, Q - 1));

// Returns the number of coefficients sampled, stopping at `wanted`. Which fields it skips is
// public. `out` has room for wanted + SECRET_SLACK.
static size_t sample_secret(int32_t *restrict out, size_t wanted, const uint8_t *restrict state)
    GIVES_IN_DEBUG(result <= wanted)
    GIVES_TESTED(out, result, AT_MOST(1));

// ---- Packing, in PACKED(bits) bytes, for constant bits and top

#define FIELD_RANGE(bits, top) \
    ((top) ? FROM_TO((top) + 1 - (1 << (bits)), top) : FROM_TO(0, (1 << (bits)) - 1))

// Each field holds f[i] if top is 0, and otherwise top - f[i].
INLINE void pack(uint8_t *restrict out, const int32_t *restrict f, unsigned bits, int32_t top)
    TAKES(f, N, FIELD_RANGE(bits, top));
INLINE void unpack(int32_t *restrict f, const uint8_t *restrict in, unsigned bits, int32_t top)
    GIVES(f, N, FIELD_RANGE(bits, top));

// Each field holds the W1_BITS bits of a byte from bit `lowest` up, which is 0 or 1.
INLINE void pack_bytes(uint8_t *restrict out, const uint8_t *restrict bytes, unsigned lowest);

// clang-format on

#endif
