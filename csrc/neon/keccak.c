// Which Keccak code runs for single streams and for pairs.
#include "fips202x2/keccak_x2.h"
#include "nccsign.h"
#include "neon/keccak_scalar.h"

#if defined(__APPLE__)
#include <sys/sysctl.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

// Without the SHA3 instructions, published timings put two lanes of NEON behind two scalar runs, so
// they serve only s1 and s2, as in the paper. With them a pair is faster. On Apple's cores it beats
// even one scalar run.
enum path {
    SHA3_ALWAYS,
    SHA3_FOR_PAIRS,
    SCALAR,
    PATHS
};

static const char *const path_names[PATHS] = {"sha3", "sha3-pairs", "scalar"};

static _Atomic enum path path = SCALAR;

static bool has_sha3(void) {
#if defined(__APPLE__)
    int present = 0;
    size_t size = sizeof present;
    return sysctlbyname("hw.optional.armv8_2_sha3", &present, &size, NULL, 0) == 0 && present;
#elif defined(__linux__)
    const unsigned long hwcap_sha3 = 1ul << 17;
    return getauxval(AT_HWCAP) & hwcap_sha3;
#else
    return false;
#endif
}

static bool is_apple_core(void) {
#if defined(__APPLE__)
    return true;
#elif defined(__linux__)
    // Linux emulates reading MIDR_EL1 where it sets HWCAP_CPUID.
    const unsigned long hwcap_cpuid = 1ul << 11, apple = 0x61;
    unsigned long midr = 0;
    if (getauxval(AT_HWCAP) & hwcap_cpuid)
        __asm__ volatile("mrs %0, midr_el1" : "=r"(midr));
    return (midr >> 24 & 0xff) == apple;
#else
    return false;
#endif
}

// The index-th best path for this CPU, or PATHS.
static enum path ranked_path(unsigned index) {
    static const enum path apple[PATHS] = {SHA3_ALWAYS, SHA3_FOR_PAIRS, SCALAR};
    static const enum path others[PATHS] = {SHA3_FOR_PAIRS, SHA3_ALWAYS, SCALAR};
    if (!has_sha3())
        return index == 0 ? SCALAR : PATHS;
    return index < PATHS ? (is_apple_core() ? apple : others)[index] : PATHS;
}

const char *nccsign_keccak_path(unsigned index) {
    const enum path ranked = ranked_path(index);
    return ranked == PATHS ? NULL : path_names[ranked];
}

int nccsign_use_keccak_path(unsigned index) {
    const enum path ranked = ranked_path(index);
    if (ranked == PATHS)
        return NCCSIGN_BAD_ARGUMENT;
    path = ranked;
    return NCCSIGN_OK;
}

void keccak_permute(keccak_state *state) {
    if (path == SHA3_ALWAYS)
        keccak_permute_x2_sha3(state, state);
    else
        keccak_permute_scalar(state);
}

void keccak_permute_group(keccak_state *states, unsigned count) {
    (void)count; // It is 2.
    if (path == SCALAR)
        keccak_permute_x2(&states[0], &states[1]);
    else
        keccak_permute_x2_sha3(&states[0], &states[1]);
}

bool keccak_pairs_pay(void) {
    return path != SCALAR;
}

unsigned keccak_masks_at_once(void) {
    return path == SHA3_ALWAYS ? 2 : 1;
}
