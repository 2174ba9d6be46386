// The Keccak paths of x86-64. They differ in how they permute several states.
#include "avx2/keccak_x4.h"
#include "common/cpu.h"
#include "hash/no_hybrid.inc"
#include "hash/scalar.inc"
#include "library.h"

#include <stdatomic.h>

// The second has not been run on a CPU that has its instructions, so it is used only on request.
static const struct path {
    const char *name;
    void (*four)(keccak_state *, keccak_state *, keccak_state *, keccak_state *);
    enum keccak_riding riding;
} paths[] = {
    {"bmi-x4", keccak_permute_x4, KECCAK_RIDERS_CHEAP},
    {"avx512", keccak_permute_x4_avx512, KECCAK_RIDERS_FREE},
};

// Both give the same bytes, so another thread may change this at any time.
static const struct path *_Atomic in_use = &paths[0];

static const struct path *current(void) {
    return atomic_load_explicit(&in_use, memory_order_relaxed);
}

static bool can_run(unsigned index) {
    return index == 0 || (index == 1 && cpu_has(CPU_FOR_AVX512_PATH));
}

const char *nccsign_keccak_path(unsigned index) {
    return can_run(index) ? paths[index].name : NULL;
}

int nccsign_use_keccak_path(unsigned index) {
    if (!can_run(index))
        return NCCSIGN_BAD_ARGUMENT;
    in_use = &paths[index];
    return NCCSIGN_OK;
}

// This backend's flags compile the portable code to BMI's andn and rorx.
__attribute__((noinline)) void keccak_permute(keccak_state *state) {
    permute_in_c(state);
}

// Spare lanes repeat a state.
void keccak_permute_group(keccak_state *const states[], unsigned count) {
    if (count == 1)
        keccak_permute(states[0]);
    else
        current()->four(states[0], states[1], states[count - 2], states[count - 1]);
}

unsigned keccak_lanes(void) {
    return 4;
}

enum keccak_riding keccak_riding(void) {
    return current()->riding;
}
