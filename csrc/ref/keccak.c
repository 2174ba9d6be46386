// The baseline permutes one state at a time.
#include "hash/no_hybrid.inc"
#include "hash/scalar.inc"
#include "library.h"

void keccak_permute(keccak_state *state) {
    permute_in_c(state);
}

void keccak_permute_group(keccak_state *const states[], unsigned count) {
    for (unsigned i = 0; i < count; i++)
        keccak_permute(states[i]);
}

unsigned keccak_lanes(void) {
    return 1;
}

enum keccak_riding keccak_riding(void) {
    return KECCAK_NO_RIDERS;
}

const char *nccsign_keccak_path(unsigned index) {
    return index == 0 ? "scalar" : NULL;
}

int nccsign_use_keccak_path(unsigned index) {
    return index == 0 ? NCCSIGN_OK : NCCSIGN_BAD_ARGUMENT;
}
