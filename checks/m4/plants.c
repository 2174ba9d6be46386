// Faults for the checks to find. The linker's --wrap puts them in the library's way.
#include "m4/keccak.h"

enum { // As in plants.py.
    NOTHING,
    WRONG_BYTE,
    NEEDS_ALIGNMENT,
    SECRET_BRANCH,
    SECRET_ADDRESS,
    SHALLOW_WIPE,
    LEFT_IN_FPU,
    LEFT_IN_CORE,
    BRANCH_ON_VERDICT,
    SECRET_CONDITION,
    READS_BEFORE,
    READS_PAST,
    WRITES_INPUT,
};

#define BRANCH() __asm__ volatile("b 1f\n1:") // No IT can take this in.

volatile uint32_t plant;
static volatile uint32_t secret, sink[4];

void __real_nccsign_keccak_rounds(uint32_t *state);
void __real_nccsign_keccak_add_lanes(uint64_t *lanes, size_t, const uint8_t *bytes, size_t);
void __real_nccsign_wipe_stack(size_t bytes);
int __real_nccsign_leave_secret_call(bool, int result);

void __wrap_nccsign_keccak_rounds(uint32_t *state) {
    secret += state[2];
    if (plant == WRONG_BYTE)
        state[49] ^= 1;
    if (plant == SECRET_BRANCH && secret % 2)
        BRANCH();
    if (plant == SECRET_ADDRESS)
        sink[secret % 4] = 0;
    if (plant == SECRET_CONDITION)
        __asm__ volatile("tst %0, #1\nit ne\nldrne r12, %1"
                         :
                         : "r"(secret), "m"(sink)
                         : "r12", "cc");
    __real_nccsign_keccak_rounds(state);
}

void __wrap_nccsign_keccak_add_lanes(uint64_t *lanes, size_t first, const uint8_t *bytes,
                                     size_t count) {
    if (plant == NEEDS_ALIGNMENT) {
        uint64_t lane;
        __asm__ volatile("ldrd %Q0, %R0, [%1]" : "=r"(lane) : "r"(bytes));
    }
    volatile uint8_t *const input = (uint8_t *)bytes;
    if (plant == READS_BEFORE)
        (void)input[-1];
    if (plant == READS_PAST)
        (void)input[8 * count];
    if (plant == WRITES_INPUT && (uintptr_t)bytes >> 24 == 0x08) // Not the library's own constants.
        input[0] = input[0];
    __real_nccsign_keccak_add_lanes(lanes, first, bytes, count);
}

void __wrap_nccsign_wipe_stack(size_t bytes) {
    __real_nccsign_wipe_stack(plant == SHALLOW_WIPE ? bytes / 2 : bytes + 128);
}

int __wrap_nccsign_leave_secret_call(bool timing_changed, int result) {
    result = __real_nccsign_leave_secret_call(timing_changed, result);
    if (plant == LEFT_IN_FPU)
        __asm__ volatile("vmov s7, %0" : : "r"(secret) : "s7");
    if (plant == LEFT_IN_CORE)
        __asm__ volatile("ldr r12, %0" : : "m"(secret) : "r12");
    if (plant == BRANCH_ON_VERDICT && result)
        BRANCH();
    return result;
}

uint64_t planted_division(uint64_t a, uint32_t b) {
    return a / b + (uint32_t)a / b;
}
