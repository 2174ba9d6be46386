// The parameter set that the including file has chosen, and the sizes that follow from it.
#ifndef NCCSIGN_NTRU_PARAMS_H
#define NCCSIGN_NTRU_PARAMS_H

#include "common/compiler.h"

// POLY_ROOM is a multiple of 32 that holds a polynomial as the vector product pads it.
#if defined(SET_NTRUHPS2048509)
#define SET_NAME "ntruhps2048509"
#define HRSS 0
#define N 509
#define LOG_Q 11
#define POLY_ROOM 512
#elif defined(SET_NTRUHPS4096821)
#define SET_NAME "ntruhps4096821"
#define HRSS 0
#define N 821
#define LOG_Q 12
#define POLY_ROOM 864
#elif defined(SET_NTRUHRSS701)
#define SET_NAME "ntruhrss701"
#define HRSS 1
#define N 701
#define LOG_Q 13
#define POLY_ROOM 736
#elif defined(SET_NTRUHPS2048677) || defined(NCCSIGN_EDITOR)
#define SET_NAME "ntruhps2048677"
#define HRSS 0
#define N 677
#define LOG_Q 11
#define POLY_ROOM 736
#else
#error "The including file must choose a parameter set, as those in sets/ do."
#endif

#define Q (1 << LOG_Q)
#define WEIGHT (Q / 8 - 2) // of g and m in HPS
#define DEGREE (N - 1)     // of Phi, and so the number of coefficients that are stored or drawn

#define KEY_BITS 30 // of a word that is sorted
#define FIXED_BYTES (KEY_BITS * DEGREE / 8)
#define SAMPLE_BYTES (DEGREE + (HRSS ? DEGREE : FIXED_BYTES))
#define TERNARY_BYTES ((DEGREE + 4) / 5)
#define PACKED_BYTES ((LOG_Q * DEGREE + 7) / 8)
#define PADDING_MASK ((uint8_t)(0xff00 >> (8 * PACKED_BYTES - LOG_Q * DEGREE))) // in the last byte
#define REJECTION_BYTES 32

// What every KEM states of itself.
#define PUBLIC_KEY_BYTES PACKED_BYTES
#define PRIVATE_KEY_BYTES (2 * TERNARY_BYTES + PACKED_BYTES + REJECTION_BYTES)
#define CIPHERTEXT_BYTES PACKED_BYTES
#define COINS_BYTES SAMPLE_BYTES // The random bytes of an encapsulation.

// The product of two ternary polynomials has coefficients within N of 0.
#define TERNARY_PRODUCT_BITS 11
static_assert(N < 1 << (TERNARY_PRODUCT_BITS - 1), "they fit");

#endif
