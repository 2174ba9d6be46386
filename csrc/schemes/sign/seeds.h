// Key generation's seeds, and its retry:
//
//     struct seeds seeds = {.status = NCCSIGN_ZETA_MEETS_ZERO};
//     while (next_seeds(&seeds, random, context))
//         seeds.status = one try with seeds.zeta and seeds.xi;
#ifndef NCCSIGN_SIGN_SEEDS_H
#define NCCSIGN_SIGN_SEEDS_H

#include "common/guard.h"
#include "schemes/sign/scheme.h"

#define MAX_TRIES 32 // A sound source needs another with a chance under 2^-11 each time.

struct seeds {
    uint8_t zeta[SEED_BYTES], xi[SEED_BYTES];
    unsigned tries;
    int status;
};

// Returns whether to try with them. If not they are wiped, and seeds->status is the outcome.
INLINE bool next_seeds(struct seeds *seeds, nccsign_random *random, void *context) {
    if (seeds->status == NCCSIGN_ZETA_MEETS_ZERO && seeds->tries < MAX_TRIES) {
        memcpy(seeds->zeta, seeds->xi, SEED_BYTES); // That xi made no key.
        const bool has_zeta = seeds->tries++ || random(context, seeds->zeta, SEED_BYTES) == 0;
        if (has_zeta && random(context, seeds->xi, SEED_BYTES) == 0)
            return true;
        seeds->status = NCCSIGN_RANDOM_FAILED;
    }
    nccsign_wipe(seeds, offsetof(struct seeds, tries));
    leave_secret_call(false, 0); // For the registers: copying may have left a seed there.
    return false;
}

#endif
