#include "library.h"

#include <errno.h>
#include <sys/random.h>
#include <sys/types.h>

// Returns how many bytes it got, or -1.
static ssize_t ask_system(uint8_t *bytes, size_t size) {
#ifdef __linux__
    return getrandom(bytes, size, 0); // It waits until the kernel's generator is seeded.
#else
    const size_t most = 256, asked = size < most ? size : most;
    return getentropy(bytes, asked) ? -1 : (ssize_t)asked;
#endif
}

int nccsign_system_random(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    for (size_t filled = 0; filled < size;) {
        const ssize_t got = ask_system(bytes + filled, size - filled);
        if (got > 0)
            filled += (size_t)got;
        else if (got == 0 || errno != EINTR)
            return NCCSIGN_RANDOM_FAILED;
    }
    return NCCSIGN_OK;
}
