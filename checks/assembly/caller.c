// Calls each kernel as a wary caller would, and prints whatever it finds wrong.
#define _DEFAULT_SOURCE
#include "fips202x2/permutations.h"
#include "hash/scalar.inc"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unwind.h>

#define MARK                                                                                       \
    UINT64_C(0x5a5a000000000000) // Register n holds MARK + n; d8 is number 72, as in DWARF.
#define KEPT_X "18,19,20,21,22,23,24,25,26,27,28,29"
#define KEPT_D "8,9,10,11,12,13,14,15"
#define EACH(numbers, code) ".irp n," numbers "\n" code "\n.endr\n"
#define LOAD_MARK(register, number)                                                                \
    "mov " register ", #" number "\nmovk " register ", #0x5a5a, lsl 48"

typedef void kernel(void);

// Calls function(a, b, c) with marked registers. Returns 0 if it kept them all.
uint64_t call_marked(void *a, const void *b, uint64_t c, kernel *function);
extern const char after_the_call[];
// clang-format off
__asm__(".text\n.globl call_marked, after_the_call\ncall_marked:\n.cfi_startproc\n"
        ".cfi_undefined x30\nsub sp, sp, #256\n"
        EACH(KEPT_X ",30", "str x\\n, [sp, #8 * \\n]")
        EACH(KEPT_D, "str d\\n, [sp, #8 * \\n]")
        EACH(KEPT_X, LOAD_MARK("x\\n", "\\n"))
        EACH(KEPT_D, LOAD_MARK("x9", "64 + \\n") "\nfmov d\\n, x9")
        "blr x3\nafter_the_call:\nmov x0, #0\n"
        EACH(KEPT_X, LOAD_MARK("x9", "\\n") "\neor x9, x9, x\\n\norr x0, x0, x9")
        EACH(KEPT_D, LOAD_MARK("x9", "64 + \\n") "\nfmov x8, d\\n\neor x9, x9, x8\norr x0, x0, x9")
        EACH(KEPT_X ",30", "ldr x\\n, [sp, #8 * \\n]")
        EACH(KEPT_D, "ldr d\\n, [sp, #8 * \\n]")
        "add sp, sp, #256\nret\n.cfi_endproc");
// clang-format on

static const struct subject {
    const char *name;
    kernel *function;
    unsigned states;
} subjects[] = {
    {"explicit", (kernel *)keccak_permute_explicit, 1},
    {"deferred", (kernel *)keccak_permute_deferred, 1},
    {"hybrid", (kernel *)keccak_permute_hybrid, 4},
    {"neon_x2", (kernel *)keccak_permute_x2, 2},
    {"sha3", (kernel *)keccak_permute_sha3, 1},
    {"sha3_x2", (kernel *)keccak_permute_x2_sha3, 2},
};

static bool keeps_registers(const struct subject *subject, keccak_state *const states[4]) {
    if (subject->states < 4)
        return !call_marked(states[0], states[1], 0, subject->function);
    const uint64_t junk = UINT64_C(0xdeadbeef) << 32; // The top of a 32-bit argument is undefined.
    return !call_marked(states[0], states + 2, junk, subject->function) &&
           !call_marked(states[1], states + 2, junk | 1, subject->function);
}

// With `twins`, both vector lanes have the same state.
static void check_answers(const struct subject *subject, uint8_t fill, bool twins) {
    keccak_state actual[5], expected[5], *states[4];
    uint8_t *bytes = (uint8_t *)actual;
    for (size_t i = 0; i < sizeof actual; i++)
        bytes[i] = fill == 1 ? (uint8_t)(i * i / 7) : fill;
    memcpy(expected, actual, sizeof actual);
    const unsigned distinct = subject->states - (twins && subject->states > 1);
    for (unsigned i = 0; i < 4; i++)
        states[i] = &actual[i < distinct ? i : distinct - 1];
    for (unsigned i = 0; i < distinct; i++)
        permute_in_c(&expected[i]);
    if (!keeps_registers(subject, states))
        printf("%s: registers\n", subject->name);
    else if (memcmp(actual, expected, sizeof actual))
        printf("%s: answer\n", subject->name);
}

static sigjmp_buf recovery;
static bool unwound;

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *frame, void *unused) {
    (void)unused;
    if (_Unwind_GetIP(frame) != (uintptr_t)after_the_call)
        return _URC_NO_REASON;
    unwound = true;
    for (int n = 19; n < 80; n = n == 29 ? 72 : n + 1)
        unwound &= _Unwind_GetGR(frame, n) == MARK + (uint64_t)n;
    return _URC_END_OF_STACK;
}

static void on_fault(int signal) {
    (void)signal;
    static bool unwinding; // A wrong table may fault the unwinder too.
    if ((unwinding = !unwinding))
        _Unwind_Backtrace(visit_frame, NULL);
    unwinding = false;
    siglongjmp(recovery, 1);
}

// The kernel faults at its first load or its first store. An unwinder must then find its caller,
// with that caller's registers.
static void check_unwinding(const struct subject *subject, int protection) {
    keccak_state *page = mmap(NULL, 1, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    unwound = false;
    if (!sigsetjmp(recovery, 1))
        keeps_registers(subject, (keccak_state *[]){page, page, page, page});
    if (!unwound)
        printf("%s: unwinding\n", subject->name);
}

int main(void) {
    sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault, .sa_flags = SA_NODEFER}, NULL);
    const size_t count = sizeof subjects / sizeof *subjects;
    for (const struct subject *subject = subjects; subject < subjects + count; subject++) {
        for (unsigned twins = 0; twins < 2; twins++)
            for (int fill = -1; fill <= 1; fill++)
                check_answers(subject, (uint8_t)fill, twins);
        check_unwinding(subject, PROT_NONE);
        check_unwinding(subject, PROT_READ);
    }
    printf("%zu kernels\n", count);
}
