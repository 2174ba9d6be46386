// The Keccak paths of x86-64: which of the permutations each runs, for one state and for several.
#ifndef __clang__ // Left in the source's order, the scalar rounds take 5% less on a Zen 3.
#pragma GCC optimize("no-schedule-insns2", "no-tree-reassoc", "no-tree-ter")
#endif

#include "avx2/permutations.h"
#include "common/cpu.h"
#include "hash/no_hybrid.inc"
#include "hash/scalar.inc"
#include "library.h"

#include <stdatomic.h>

// This backend's flags compile the portable code to BMI's andn and rorx.
static void permute_scalar(keccak_state *state) {
    permute_in_c(state);
}

static void permute_two_of_four(keccak_state *s0, keccak_state *s1) {
    keccak_permute_x4(s0, s1, s0, s1);
}

// The best comes first, and each needs less of the CPU than the one before.
static const struct path {
    const char *name;
    void (*single)(keccak_state *);
    void (*pair)(keccak_state *, keccak_state *);
    void (*four)(keccak_state *, keccak_state *, keccak_state *, keccak_state *);
    unsigned lanes;
    enum keccak_riding riding;
} paths[] = {
    {"avx512-x8", keccak_permute_x1_avx512, keccak_permute_x2_avx512, keccak_permute_x4_avx512, 8,
     KECCAK_RIDERS_FREE},
    {"avx512", keccak_permute_x1_avx512, keccak_permute_x2_avx512, keccak_permute_x4_avx512, 4,
     KECCAK_RIDERS_FREE},
    {"bmi-x4", permute_scalar, permute_two_of_four, keccak_permute_x4, 4, KECCAK_RIDERS_CHEAP},
};

// Among those that this CPU can run.
static const struct path *ranked(unsigned index) {
    const unsigned best = cpu_has(CPU_FAST_ZMM) ? 0 : cpu_has(CPU_AVX512) ? 1 : 2;
    return index < sizeof paths / sizeof *paths - best ? &paths[best + index] : NULL;
}

// All give the same bytes, so another thread may change this at any time. No constructor sets it,
// since merely loading this code must be safe on a CPU without AVX2.
static const struct path *_Atomic chosen;

static const struct path *current(void) {
    const struct path *path = atomic_load_explicit(&chosen, memory_order_relaxed);
    return path ? path : ranked(0);
}

const char *nccsign_keccak_path(unsigned index) {
    const struct path *path = ranked(index);
    return path ? path->name : NULL;
}

int nccsign_use_keccak_path(unsigned index) {
    const struct path *path = ranked(index);
    if (!path)
        return NCCSIGN_BAD_ARGUMENT;
    chosen = path;
    return NCCSIGN_OK;
}

void keccak_permute(keccak_state *state) {
    current()->single(state);
}

// Spare lanes repeat a state.
INLINE void permute_up_to_four(const struct path *path, keccak_state *const states[],
                               unsigned count) {
    if (count == 1)
        path->single(states[0]);
    else if (count == 2)
        path->pair(states[0], states[1]);
    else
        path->four(states[0], states[1], states[2], states[count - 1]);
}

NOINLINE void permute_five_or_more(const struct path *path, keccak_state *const states[],
                                   unsigned count) {
    if (path->lanes == 8) {
        keccak_state *lanes[8];
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            lanes[i] = states[i < count ? i : 0];
        keccak_permute_x8_avx512(lanes);
    } else {
        permute_up_to_four(path, states, 4);
        permute_up_to_four(path, states + 4, count - 4);
    }
}

void keccak_permute_group(keccak_state *const states[], unsigned count) {
    if (count <= 4)
        permute_up_to_four(current(), states, count);
    else
        permute_five_or_more(current(), states, count);
}

unsigned keccak_lanes(void) {
    return current()->lanes;
}

enum keccak_riding keccak_riding(void) {
    return current()->riding;
}
