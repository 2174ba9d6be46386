// The harness's randombytes, as an nccsign_random. Some return an int, which is 0 on success, and
// some return nothing.
#include "../one_shot.h"

#ifdef __cplusplus

extern "C" {
#include "randombytes.h"
}

template <class Size>
inline int nccsign_nist_call(int (*f)(uint8_t *, Size), uint8_t *bytes, size_t size) {
    return f(bytes, size);
}

template <class Size>
inline int nccsign_nist_call(void (*f)(uint8_t *, Size), uint8_t *bytes, size_t size) {
    return f(bytes, size), 0;
}

#define NCCSIGN_NIST_DRAW(bytes, size) nccsign_nist_call(randombytes, bytes, size)

#else

#include "randombytes.h"

static inline int nccsign_nist_cannot_fail(uint8_t *bytes, size_t size) {
    randombytes(bytes, size);
    return 0;
}

// clang-format off
#define NCCSIGN_NIST_DRAW(bytes, size) \
    __extension__ _Generic(&randombytes, \
        int (*)(uint8_t *, unsigned): randombytes, \
        int (*)(uint8_t *, unsigned long): randombytes, \
        int (*)(uint8_t *, unsigned long long): randombytes, \
        default: nccsign_nist_cannot_fail)(bytes, size)
// clang-format on

#endif

static inline int nccsign_nist_random(void *context, uint8_t *bytes, size_t size) {
    (void)context;
#if defined(NCCSIGN_NIST_DRAWS_WORDS) && !defined(NCCSIGN_NIST_WHOLE_REQUESTS)
    // The official records ask for a list a word at a time. Only rho is shorter than this.
    if (size > CRYPTO_PUBLICKEYBYTES) {
        int failed = 0;
        for (size_t at = 0; at < size && !failed; at += 4)
            failed = NCCSIGN_NIST_DRAW(bytes + at, 4);
        return failed;
    }
#endif
    return NCCSIGN_NIST_DRAW(bytes, size);
}
