// What Python asks of a loaded private key, in either library.
#ifndef NCCSIGN_PYTHON_KEYS_H
#define NCCSIGN_PYTHON_KEYS_H

#include "library.h"

// Where it keeps its own encoding (NCCSIGN_PRIVATE) or its public key's, so that Python makes the
// only copy. NULL if it is no private key.
const char *nccsign_python_encoding(const void *key, unsigned kind);

// nccsign_wipe with the size first, where Python can bind it in advance. A key's destructor then
// has no Python in it that Ctrl-C could end.
void nccsign_python_wipe(size_t size, void *memory);

#endif
