// The baseline permutes one state at a time.
#include "keccak/scalar.h"

void keccak_permute_group(keccak_state *states, unsigned count) {
    for (unsigned i = 0; i < count; i++)
        keccak_permute(&states[i]);
}

bool keccak_pairs_pay(void) {
    return false;
}

unsigned keccak_masks_at_once(void) {
    return 1;
}

#define ONLY_KECCAK_PATH "scalar"
#include "keccak/only_path.h"
