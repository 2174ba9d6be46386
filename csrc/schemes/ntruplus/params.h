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
#else // The default set, which is also what an editor sees.
#define SET_NAME "NTRU+768"
#define N 768
#define D 4
#endif

#define Q 3457
#define SLOTS (N / D)

#define PACKED_BYTES (3 * N / 2)
#define MESSAGE_BYTES (N / 8)
#define SEED_BYTES 32
#define TAG_BYTES 32
#define MAX_CANDIDATES 256

#endif
