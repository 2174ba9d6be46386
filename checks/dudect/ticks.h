// The finest clock that user space may read, once all earlier work has finished.
//
// On Arm it ticks as slowly as 19.2 MHz, and at 24 MHz on Apple's M1, so a kernel may fall between
// two ticks. It starts at a random phase, though, so the mean count still follows its duration.
#ifndef DUDECT_TICKS_H
#define DUDECT_TICKS_H

#include <stdint.h>

static inline uint64_t ticks(void) {
#if defined(__x86_64__)
    uint32_t low, high;
    __asm__ volatile("mfence\n\tlfence\n\trdtsc\n\tlfence" : "=a"(low), "=d"(high) : : "memory");
    return (uint64_t)high << 32 | low;
#elif defined(__aarch64__)
    uint64_t count;
    __asm__ volatile("dsb nsh\n\tisb\n\tmrs %0, cntvct_el0\n\tisb" : "=r"(count) : : "memory");
    return count;
#else
#error "dudect needs x86-64 or ARM64"
#endif
}

#endif
