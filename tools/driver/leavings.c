// What a call leaves on the stack and in registers.
#define _DEFAULT_SOURCE
#include "driver.h"

#include <err.h>
#include <pthread.h>
#include <stdbool.h>
#include <sys/mman.h>

#define GUARD (64 * 1024) // a whole number of pages on every machine
#define PAINTED_WORD (PAINT * UINT64_C(0x0101010101010101))

// All that a callee may change, but for the one that returns the result. In assembly, since C
// would use some of them on the way.
__attribute__((visibility("hidden"))) uint8_t saved_registers[8 * 8 + 32 * 64];
void zero_registers(void), save_registers(void);
#ifdef __aarch64__
#define GENERAL ".irp n,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18\n"
#define VECTORS_0_TO_7_AND_16_UP "0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
__asm__(".pushsection .text\n"
        "zero_registers:\n" GENERAL "mov x\\n, 0\n.endr\n"
        ".irp n," VECTORS_0_TO_7_AND_16_UP "\nmovi v\\n\\().2d, 0\n.endr\n"
        ".irp n,8,9,10,11,12,13,14,15\nfmov d\\n, d\\n\n.endr\nret\n"
        "save_registers:\nadrp x0, saved_registers\nadd x0, x0, :lo12:saved_registers\n" GENERAL
        "str x\\n, [x0], 8\n.endr\n"
        ".irp n,8,9,10,11,12,13,14,15," VECTORS_0_TO_7_AND_16_UP "\nstr q\\n, [x0], 16\n.endr\n"
        "ret\n.popsection");
#else
#define GENERAL ".irp r,rcx,rdx,rsi,rdi,r8,r9,r10,r11\n"
#define FROM_0_TO_15 "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"
#define FROM_16_TO_31 "16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31"
__attribute__((visibility("hidden"))) bool has_zmm;
__attribute__((constructor)) static void ask_for_zmm(void) {
    has_zmm = __builtin_cpu_supports("avx512f");
}
__asm__(".pushsection .text\n"
        "zero_registers:\n" GENERAL "xor %\\r, %\\r\n.endr\nvzeroall\n"
        "cmpb $0, has_zmm(%rip)\nje 1f\n"
        ".irp n," FROM_16_TO_31 "\nvmovdqa64 %zmm0, %zmm\\n\n.endr\n1: ret\n"
        "save_registers:\nlea saved_registers(%rip), %rax\n" GENERAL
        "mov %\\r, (%rax)\nadd $8, %rax\n.endr\n"
        "cmpb $0, has_zmm(%rip)\njne 1f\n"
        ".irp n," FROM_0_TO_15 "\nvmovdqu %ymm\\n, 32 * \\n(%rax)\n.endr\nret\n"
        "1: .irp n," FROM_0_TO_15 "," FROM_16_TO_31 "\nvmovdqu64 %zmm\\n, 64 * \\n(%rax)\n.endr\n"
        "ret\n.popsection");
#endif

static volatile uint64_t *stack;
static uint64_t stack_copy[STACK / 8];
static size_t free_words;
static int64_t result;

const volatile uint8_t *painted_stack(void) {
    return (const volatile uint8_t *)stack;
}

__attribute__((noinline)) static size_t words_below_caller(void) {
    return ((uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack) / 8;
}

// The loops are volatile so that they call nothing, which would itself write to the stack.
static void *paint_perform_and_copy(void *call) {
    const size_t words = free_words = words_below_caller();
    for (size_t i = 0; i < words; i++)
        stack[i] = PAINTED_WORD;
    zero_registers();
    result = perform(call);
    save_registers();
    for (size_t i = 0; i < words; i++)
        stack_copy[i] = stack[i];
    return NULL;
}

// In a thread of its own, whose stack overflows into a guard.
int64_t on_painted_stack(const struct call *call) {
    if (!stack) {
        uint8_t *start = mmap(NULL, GUARD + STACK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (start == MAP_FAILED || mprotect(start + GUARD, STACK, PROT_READ | PROT_WRITE))
            err(2, "cannot map a stack");
        stack = (uint64_t *)(start + GUARD);
    }
    pthread_attr_t options;
    pthread_t thread;
    if (pthread_attr_init(&options) || pthread_attr_setstack(&options, (void *)stack, STACK) ||
        pthread_create(&thread, &options, paint_perform_and_copy, (void *)call) ||
        pthread_join(thread, NULL) || pthread_attr_destroy(&options))
        errx(2, "cannot run a thread");
    return result;
}

// Of the last such call: the registers, and then the part of the stack that it used.
void send_leavings(void) {
    size_t untouched = 0;
    while (untouched < free_words && stack_copy[untouched] == PAINTED_WORD)
        untouched++;
    const size_t sizes[] = {sizeof saved_registers, 8 * (free_words - untouched)};
    send_bytes(&sizes[0], sizeof *sizes);
    send_bytes(saved_registers, sizes[0]);
    send_bytes(&sizes[1], sizeof *sizes);
    send_bytes(stack_copy + untouched, sizes[1]);
}
