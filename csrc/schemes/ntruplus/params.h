// The parameter set that the including file has chosen, and the sizes that follow from it.
#ifndef NCCSIGN_NTRUPLUS_PARAMS_H
#define NCCSIGN_NTRUPLUS_PARAMS_H

#include "common/compiler.h"

// A polynomial has N coefficients. Its NTT has slots of D values.
#if defined(SET_NTRUPLUS864)
#define SET_NAME "NTRU+864"
#define N 864
#define D 3
#elif defined(SET_NTRUPLUS1152)
#define SET_NAME "NTRU+1152"
#define N 1152
#define D 4
#elif defined(SET_NTRUPLUS768) || defined(NCCSIGN_EDITOR)
#define SET_NAME "NTRU+768"
#define N 768
#define D 4
#else
#error "The including file must choose a parameter set, as those in sets/ do."
#endif

#define Q 3457
#define SLOTS (N / D)

#define PACKED_BYTES (3 * N / 2)
#define MESSAGE_BYTES (N / 8)
#define SEED_BYTES 32
#define TAG_BYTES 32
#define MAX_CANDIDATES 256

// What every KEM states of itself.
#define PUBLIC_KEY_BYTES PACKED_BYTES
#define PRIVATE_KEY_BYTES (2 * PACKED_BYTES + TAG_BYTES)
#define CIPHERTEXT_BYTES PACKED_BYTES
#define COINS_BYTES MESSAGE_BYTES // The random bytes of an encapsulation.

#endif
