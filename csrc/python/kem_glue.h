// Encapsulation as one call from Python. The extension modules have it, and libnccsign does not.
#ifndef NCCSIGN_PYTHON_KEM_GLUE_H
#define NCCSIGN_PYTHON_KEM_GLUE_H

#include "library.h"

// Asks its source once, and writes the shared secret with the ciphertext after it.
int nccsign_python_encapsulate(const void *key, uint8_t *result, size_t result_size,
                               nccsign_random *random, void *context);

#endif
