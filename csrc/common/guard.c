#include "common/guard.h"
#include "common/cpu.h"

#define EIGHT(prefix, a, b, c, d, e, f, g, h)                                                      \
    prefix #a, prefix #b, prefix #c, prefix #d, prefix #e, prefix #f, prefix #g, prefix #h
#define FIRST_16(prefix)                                                                           \
    EIGHT(prefix, 0, 1, 2, 3, 4, 5, 6, 7), EIGHT(prefix, 8, 9, 10, 11, 12, 13, 14, 15)
#define LAST_16(prefix)                                                                            \
    EIGHT(prefix, 16, 17, 18, 19, 20, 21, 22, 23), EIGHT(prefix, 24, 25, 26, 27, 28, 29, 30, 31)

// Repeats an instruction for each of the numbers, which it names as \n.
#define FOR_EACH(numbers, instruction) ".irp n, " numbers "\n" instruction "\n.endr\n"
#define FROM_0_TO_15 "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define FROM_16_TO_31 "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"

#if defined(__aarch64__)

// By its number, since an assembler for ARMv8.0 refuses the name.
#define DIT "s3_3_c4_c2_5"
#define DIT_ON (UINT64_C(1) << 24)

static void write_dit(uint64_t value) {
    __asm__ volatile("msr " DIT ", %0" : : "r"(value) : "memory");
}

bool enter_secret_call(void) {
    if (!cpu_has(CPU_DIT))
        return false;
    uint64_t before;
    __asm__ volatile("mrs %0, " DIT : "=r"(before));
    if (before & DIT_ON)
        return false;
    write_dit(DIT_ON);
    // Apple's cores need a speculation barrier here, under any system. A guest cannot always tell
    // that it runs on one.
    __asm__ volatile("dsb nsh\nisb" : : : "memory");
    return true;
}

// The compiler restores the low halves of v8 to v15, which zeroes their high halves.
INLINE void clear_registers(void) {
    __asm__ volatile(FOR_EACH(FROM_0_TO_15 "," FROM_16_TO_31, "movi v\\n\\().16b, #0")
                         FOR_EACH(FROM_0_TO_15 ",16,17", "mov x\\n, #0") "cmp x0, x0"
                     :
                     :
                     : FIRST_16("v"), LAST_16("v"), FIRST_16("x"), "x16", "x17", "cc", "memory");
#if defined(__linux__) && !defined(__ANDROID__)
    // Only here do compilers use it as a temporary.
    __asm__ volatile("mov x18, #0" : : : "x18", "memory");
#endif
}

int leave_secret_call(bool timing_changed, int result) {
    clear_registers();
    if (timing_changed)
        write_dit(0);
    return result;
}

#else

bool enter_secret_call(void) {
    return false;
}

#if defined(__x86_64__)
// gcc lets only a function that may use these registers name them.
__attribute__((target("avx512f,avx512vl"))) static void clear_avx512_registers(void) {
    __asm__ volatile(FOR_EACH(FROM_16_TO_31, "vpxord %%xmm\\n, %%xmm\\n, %%xmm\\n")
                     :
                     :
                     : LAST_16("xmm"), "memory");
}
#endif

// The C library's memcpy uses the widest registers that the CPU has, whatever this code is built
// for.
INLINE void clear_registers(void) {
#if defined(__x86_64__)
    if (cpu_has(CPU_AVX512))
        clear_avx512_registers();
    if (cpu_has(CPU_AVX))
        __asm__ volatile("vzeroupper" : : : FIRST_16("xmm"), "memory");
    __asm__ volatile(FOR_EACH(FROM_0_TO_15, "pxor %%xmm\\n, %%xmm\\n")
                         FOR_EACH("eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d", "xorl %%\\n, %%\\n")
                     :
                     :
                     : FIRST_16("xmm"), "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11",
                       "cc", "memory");
#endif
}

int leave_secret_call(bool timing_changed, int result) {
    (void)timing_changed;
    clear_registers();
    return result;
}

#endif
