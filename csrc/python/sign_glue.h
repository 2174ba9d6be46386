// Signing as one call from Python: nccsign.h's calls, with rnd drawn here and wiped afterwards.
// Each asks its source once. The extension modules have these, and libnccsign does not.
#ifndef NCCSIGN_PYTHON_SIGN_GLUE_H
#define NCCSIGN_PYTHON_SIGN_GLUE_H

#include "nccsign.h"

int nccsign_python_sign(const void *key, uint8_t *signature, size_t signature_size,
                        const uint8_t *message, size_t message_size, nccsign_random *random,
                        void *context);
int nccsign_python_sign_mu(const void *key, uint8_t *signature, size_t signature_size,
                           const uint8_t *mu, size_t mu_size, nccsign_random *random,
                           void *context);
int nccsign_python_sign_many(const void *key, uint8_t *signatures, size_t signatures_size,
                             size_t count, const void *const *messages, const size_t *message_sizes,
                             nccsign_random *random, void *context, void *scratch,
                             size_t scratch_size);

#endif
