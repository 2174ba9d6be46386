// The baseline permutes one state at a time.
#include "hash/scalar.inc"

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

#define ONLY_KECCAK_PATH "scalar"
#include "hash/only_path.inc"
