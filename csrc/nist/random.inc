// The harness's randombytes, as an nccsign_random. Some return an int, which is 0 on success, and
// some return nothing.
#include "../one_shot.h"

#ifdef __cplusplus

extern "C" {
#include "randombytes.h"
}

template <class Byte, class Size>
inline int nccsign_nist_call(int (*f)(Byte *, Size), uint8_t *bytes, size_t size) {
    return f(bytes, size);
}

template <class Byte, class Size>
inline int nccsign_nist_call(void (*f)(Byte *, Size), uint8_t *bytes, size_t size) {
    return f(bytes, size), 0;
}

#define NCCSIGN_NIST_DRAW(bytes, size) nccsign_nist_call(randombytes, bytes, size)

#else

#include "randombytes.h"

// By the result's type alone, so that no choice of parameters can hide a failure.
// clang-format off
#define NCCSIGN_NIST_DRAW(bytes, size) \
    __extension__ _Generic((__typeof__(randombytes(bytes, size)) *)0, \
        void *: ((void)randombytes(bytes, size), 0), \
        default: randombytes(bytes, size))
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
