#include "common/cpu.h"
#include "library.h"

#include <stdatomic.h>

#if defined(__aarch64__) && defined(__APPLE__)

#include <sys/sysctl.h>

static unsigned if_present(const char *name, unsigned feature) {
    int present = 0;
    size_t size = sizeof present;
    return sysctlbyname(name, &present, &size, NULL, 0) == 0 && present ? feature : 0;
}

static unsigned find_features(void) {
    return if_present("hw.optional.armv8_2_sha3", CPU_SHA3) |
           if_present("hw.optional.armv8_2_sha512", CPU_SHA512) |
           if_present("hw.optional.arm.FEAT_DIT", CPU_DIT);
}

#elif defined(__aarch64__) && defined(__linux__)

#include <sys/auxv.h>

// Bits of AT_HWCAP, which older C libraries do not name.
enum {
    CPUID_BIT = 11,
    SHA3_BIT = 17,
    SHA512_BIT = 21,
    DIT_BIT = 24
};

static unsigned if_present(unsigned bit, unsigned feature) {
    return getauxval(AT_HWCAP) >> bit & 1 ? feature : 0;
}

static unsigned find_features(void) {
    return if_present(SHA3_BIT, CPU_SHA3) | if_present(SHA512_BIT, CPU_SHA512) |
           if_present(DIT_BIT, CPU_DIT) | if_present(CPUID_BIT, CPU_MIDR);
}

#elif defined(__x86_64__)

#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

static unsigned find_features(void) {
    const unsigned ymm_saved = 0x06, zmm_saved = 0xe6;
    unsigned a, b, d, leaf1, leaf7, leaf7_ecx, saved;
    if (!__get_cpuid(1, &a, &b, &leaf1, &d) || !has_all(leaf1, bit_OSXSAVE | bit_AVX))
        return 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, ymm_saved))
        return 0;
    if (!__get_cpuid_count(7, 0, &a, &leaf7, &leaf7_ecx, &d))
        return CPU_AVX;
    const bool avx2 = leaf1 & bit_POPCNT && has_all(leaf7, bit_AVX2 | bit_BMI | bit_BMI2);
    const bool avx512 =
        has_all(saved, zmm_saved) && has_all(leaf7, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ);
    const bool fast_zmm = avx512 && leaf7_ecx & bit_AVX512VBMI2; // It came with Ice Lake and Zen 4.
    return CPU_AVX | (avx2 ? CPU_AVX2_AND_BMI : 0) | (avx512 ? CPU_AVX512 : 0) |
           (fast_zmm ? CPU_FAST_ZMM : 0);
}

#else

static unsigned find_features(void) {
    return 0;
}

#endif

bool cpu_has(unsigned features) {
    const unsigned asked = 1u << 31;
    static _Atomic unsigned known; // Threads that race here store the same value.
    unsigned present = atomic_load_explicit(&known, memory_order_relaxed);
    if (!present) {
        present = find_features() | asked;
        atomic_store_explicit(&known, present, memory_order_relaxed);
    }
    return (present & features) == features;
}

// A build that leaves a backend out says so with a macro.
const char *nccsign_vector_backend(void) {
#if defined(__aarch64__) && !defined(__AARCH64EB__) && !defined(NCCSIGN_WITHOUT_NEON)
    return "neon";
#elif defined(__x86_64__) && !defined(NCCSIGN_WITHOUT_AVX2)
    return cpu_has(CPU_AVX2_AND_BMI) ? "avx2" : NULL;
#else
    return NULL;
#endif
}

uint32_t nccsign_midr(void) {
    uint64_t midr = 0;
#if defined(__aarch64__) && defined(__linux__)
    if (cpu_has(CPU_MIDR))
        __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
#endif
    return (uint32_t)midr;
}

const char *nccsign_compiler(void) {
#ifdef __clang__
    return "clang " __clang_version__;
#else
    return "gcc " __VERSION__;
#endif
}
