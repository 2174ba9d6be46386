// The parameter set that the including file has chosen, and the sizes that follow from it.
#ifndef NCCSIGN_SNTRUP_PARAMS_H
#define NCCSIGN_SNTRUP_PARAMS_H

#include "schemes/sntrup/table_types.h"

#if defined(SET_SNTRUP653)
#define SET_NAME "sntrup653"
#define P 653
#define Q 4621
#define WEIGHT 288
#define SCALAR_TABLES "schemes/sntrup/tables/scalar_653.h"
#define VECTOR_TABLES "schemes/sntrup/tables/vector_653.h"
#elif defined(SET_SNTRUP761) || defined(NCCSIGN_EDITOR)
#define SET_NAME "sntrup761"
#define P 761
#define Q 4591
#define WEIGHT 286
#define SCALAR_TABLES "schemes/sntrup/tables/scalar_761.h"
#define VECTOR_TABLES "schemes/sntrup/tables/vector_761.h"
#else
#error "The including file must choose a parameter set, as those in sets/ do."
#endif

#define HALF ((Q - 1) / 2)
#define PADDED ((P + 63) / 64 * 64)
#define SMALL_BYTES ((P + 3) / 4)
#define SAMPLE_BYTES (4 * P)
#define HASH_BYTES 32

// What every KEM states of itself.
#define PUBLIC_KEY_BYTES PUBLIC_BYTES
#define PRIVATE_KEY_BYTES (3 * SMALL_BYTES + PUBLIC_BYTES + HASH_BYTES)
#define CIPHERTEXT_BYTES (ROUNDED_BYTES + HASH_BYTES)
#define COINS_BYTES SAMPLE_BYTES // The random bytes of an encapsulation.

static_assert(HALF % 3 == 0, "rounding commutes with adding half");
static_assert(P % 4 == 1, "a small polynomial's last byte has one field");
static_assert((P - 1) >> (LEVELS - 1) == 1, "the levels end in one value");

#include SCALAR_TABLES

#endif
