#include "python/keys.h"

void nccsign_python_wipe(size_t size, void *memory) {
    nccsign_wipe(memory, size);
}
