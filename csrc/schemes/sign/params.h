// The parameter set that the including file has chosen, and the sizes that follow from it.
#ifndef NCCSIGN_SIGN_PARAMS_H
#define NCCSIGN_SIGN_PARAMS_H

#include "common/compiler.h"

#if defined(SET_SIGN1)
#define SET_NAME "NCC-Sign-1"
#define LEVEL 1
#define N 1152
#define Q 8401537
#define D 12
#define TAU 25
#define GAMMA1_BITS 18
#define W1_BITS 5
#define T1_BITS 12
#elif defined(SET_SIGN5P)
#define SET_NAME "NCC-Sign-5p"
#define LEVEL 5
#define N 2048
#define Q 8380417
#define D 11
#define TAU 32
#define GAMMA1_BITS 18
#define W1_BITS 5
#define T1_BITS 12
#elif defined(SET_SIGN5)
#define SET_NAME "NCC-Sign-5"
#define LEVEL 5
#define N 2304
#define Q 8404993
#define D 13
#define TAU 32
#define GAMMA1_BITS 19
#define W1_BITS 4
#define T1_BITS 11
#elif defined(SET_SIGN3) || defined(NCCSIGN_EDITOR)
#define SET_SIGN3
#define SET_NAME "NCC-Sign-3"
#define LEVEL 3
#define N 1536
#define Q 8397313
#define D 12
#define TAU 29
#define GAMMA1_BITS 18
#define W1_BITS 5
#define T1_BITS 12
#else
#error "The including file must choose a parameter set, as those in sets/ do."
#endif

#define OMEGA 80
#define BETA (2 * TAU)
#define GAMMA1 (1 << GAMMA1_BITS)
#define W1_VALUES (1 << W1_BITS)
#define GAMMA2 ((Q - 1) / (2 * W1_VALUES))
#define T0_MAX (1 << (D - 1))
#define T1_MAX ((Q + T0_MAX - 1) >> D)
#define MAX_ATTEMPTS 1000

#define Q_BITS (Q >> 23 ? 24 : 23)
#define Z_BITS (GAMMA1_BITS + 1)
#define S_BITS 3
#define PACKED(bits) (N / 8 * (bits))

// With u = (r + gamma2) mod q, Decompose's r1 is (u - 1) / 2 gamma2 truncated toward zero, and its
// r0 is u - gamma2 - 2 gamma2 r1: no special case is left. And r0 > 0 where (u - 1) / gamma2 is
// odd. This factor is just under the reciprocal, by less than 1 part in q, so u * DECOMPOSE_FACTOR
// shifted by DECOMPOSE_SHIFT is the first quotient, and shifted by one less the second.
#define DECOMPOSE_SHIFT 48
#define DECOMPOSE_FACTOR ((int32_t)((((int64_t)1 << DECOMPOSE_SHIFT) - 1) / (2 * GAMMA2)))

static_assert(DECOMPOSE_FACTOR > Q, "the reciprocal is precise enough");
static_assert(N % 128 == 0, "loops over a polynomial or its halves go in steps of up to 64");
static_assert(2 * GAMMA2 * W1_VALUES == Q - 1, "2 gamma2 divides q - 1");
static_assert(2 * TAU * T0_MAX < GAMMA2, "c t0 never reaches gamma2, so signing does not check it");
static_assert(T1_MAX >> T1_BITS == 0, "t1 fits its field");

#endif
