// Which vector backend this machine can run. A build that leaves one out says so with a macro.
#include "nccsign.h"

#if defined(__aarch64__) && !defined(__AARCH64EB__) && !defined(NCCSIGN_WITHOUT_NEON)

const char *nccsign_vector_backend(void) {
    return "neon";
}

#elif defined(__x86_64__) && !defined(NCCSIGN_WITHOUT_AVX2)

#include <cpuid.h>

const char *nccsign_vector_backend(void) {
    const unsigned leaf1 = bit_OSXSAVE | bit_AVX | bit_POPCNT;
    const unsigned leaf7 = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned xmm_and_ymm_saved = 6;
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & leaf1) != leaf1)
        return NULL;
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & leaf7) != leaf7)
        return NULL;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & xmm_and_ymm_saved) == xmm_and_ymm_saved ? "avx2" : NULL;
}

#else

const char *nccsign_vector_backend(void) {
    return NULL;
}

#endif
