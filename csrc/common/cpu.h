// What this CPU and operating system can run.
#ifndef NCCSIGN_CPU_H
#define NCCSIGN_CPU_H

#include "common/compiler.h"

enum cpu_feature {
    CPU_SHA3 = 1,
    CPU_SHA512 = 2,
    CPU_DIT = 4,
    CPU_MIDR = 8, // A program may read MIDR_EL1: Linux emulates it.

    CPU_AVX = 16,
    CPU_AVX2_AND_BMI = 32,
    // F and VL, with their registers saved by the system; and DQ, which gcc 12 uses unasked.
    CPU_AVX512 = 64,
    // Those, on a CPU whose clock 512-bit logic slows little or not at all.
    CPU_FAST_ZMM = 128,
};

// Whether it has all of these. The system is asked only once.
#define cpu_has PREFIXED(cpu_has)
bool cpu_has(unsigned features);

#endif
