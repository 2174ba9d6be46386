// Which of the permutations each path runs, for one state and for several.
#include "common/cpu.h"
#include "fips202x2/permutations.h"
#include "library.h"
#include "neon/keccak_path.h"

#include <stdatomic.h>

#ifdef NCCSIGN_KEEP_FRAME_POINTER
#include "hash/scalar.inc"

static void permute_scalar(keccak_state *state) {
    permute_in_c(state);
}

#define permute_hybrid carry_in_turn // No path calls it.
#else
#define permute_hybrid keccak_permute_hybrid
#endif

// A path that this build lacks has no name.
static const struct path {
    const char *name;
    void (*single)(keccak_state *);
    void (*pair)(keccak_state *, keccak_state *); // NULL where two single runs are quicker.
    unsigned lanes;                               // 4 on a hybrid path.
    enum keccak_riding riding;
} paths[KECCAK_PATHS] = {
#ifdef NCCSIGN_KEEP_FRAME_POINTER
    [PATH_SCALAR] = {"scalar", permute_scalar, keccak_permute_x2, 1, KECCAK_NO_RIDERS},
    [PATH_SHA3_PAIRS] = {"sha3-pairs", permute_scalar, keccak_permute_x2_sha3, 2,
                         KECCAK_RIDERS_CHEAP},
#else
    [PATH_DEFERRED] = {"deferred", keccak_permute_deferred, NULL, 1, KECCAK_NO_RIDERS},
    [PATH_SCALAR] = {"scalar", keccak_permute_explicit, keccak_permute_x2, 1, KECCAK_NO_RIDERS},
    [PATH_HYBRID] = {"hybrid", keccak_permute_deferred, NULL, 4, KECCAK_RIDERS_CHEAP},
    [PATH_HYBRID_WIDE] = {"hybrid-wide", keccak_permute_deferred, NULL, 4, KECCAK_RIDERS_FREE},
    [PATH_SHA3_PAIRS] = {"sha3-pairs", keccak_permute_deferred, keccak_permute_x2_sha3, 2,
                         KECCAK_RIDERS_CHEAP},
#endif
    [PATH_SHA3] = {"sha3", keccak_permute_sha3, keccak_permute_x2_sha3, 2, KECCAK_RIDERS_FREE},
};

// Every path gives the same bytes, so another thread may change this at any time. Before
// choose_path has run, it is the one that slows no core by much.
static const struct path *_Atomic in_use = &paths[PATH_SCALAR];

static const struct path *current(void) {
    return atomic_load_explicit(&in_use, memory_order_relaxed);
}

enum keccak_path keccak_path_in_use(void) {
    return (enum keccak_path)(current() - paths);
}

static bool can_run(unsigned path) {
    return paths[path].name && (path < PATH_SHA3_PAIRS || cpu_has(CPU_SHA3));
}

// The best path, and then the others that this CPU can run.
static const struct path *ranked(unsigned index) {
    const unsigned best = can_run(keccak_best_path()) ? keccak_best_path() : PATH_SCALAR;
    if (index == 0)
        return &paths[best];
    for (unsigned path = 0; path < KECCAK_PATHS; path++)
        if (path != best && can_run(path) && --index == 0)
            return &paths[path];
    return NULL;
}

// As the library loads, and not at its first hash: that would take the C library's file functions
// into a call that holds secrets, and spill them below the stack that it wipes. The priority puts
// it before a program's own constructors, which may choose otherwise.
__attribute__((constructor(101))) static void choose_path(void) {
    in_use = ranked(0);
}

const char *nccsign_keccak_path(unsigned index) {
    const struct path *path = ranked(index);
    return path ? path->name : NULL;
}

int nccsign_use_keccak_path(unsigned index) {
    const struct path *path = ranked(index);
    if (!path)
        return NCCSIGN_BAD_ARGUMENT;
    in_use = path;
    return NCCSIGN_OK;
}

void keccak_permute(keccak_state *state) {
    current()->single(state);
}

NOINLINE void permute_any_group(const struct path *path, keccak_state *const states[],
                                unsigned count) {
    if (path->lanes == 4 && count >= (path->riding == KECCAK_RIDERS_FREE ? 3 : 4)) {
        keccak_state *const riders[2] = {states[2], states[count - 1]};
        permute_hybrid(states[0], riders, 0);
        permute_hybrid(states[1], riders, 1);
        return;
    }
    for (; path->pair && count >= 2; count -= 2, states += 2)
        path->pair(states[0], states[1]);
    for (; count; count--, states++)
        path->single(states[0]);
}

// The usual group of a path with two lanes needs no frame here.
void keccak_permute_group(keccak_state *const states[], unsigned count) {
    const struct path *path = current();
    if (count == 2 && path->pair)
        path->pair(states[0], states[1]);
    else
        permute_any_group(path, states, count);
}

unsigned keccak_lanes(void) {
    return current()->lanes;
}

enum keccak_riding keccak_riding(void) {
    return current()->riding;
}

bool keccak_is_hybrid(void) {
    return current()->lanes == 4;
}

void keccak_permute_carrying(keccak_state *state, keccak_state *const riders[2], unsigned half) {
    permute_hybrid(state, riders, half);
}
