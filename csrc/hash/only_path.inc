// For a backend whose only Keccak path is named ONLY_KECCAK_PATH, and is no hybrid.
#include "hash/keccak.h"
#include "library.h"

const char *nccsign_keccak_path(unsigned index) {
    return index == 0 ? ONLY_KECCAK_PATH : NULL;
}

int nccsign_use_keccak_path(unsigned index) {
    return index == 0 ? NCCSIGN_OK : NCCSIGN_BAD_ARGUMENT;
}

bool keccak_is_hybrid(void) {
    return false;
}

// The sponge never calls this here, but links with it.
void keccak_permute_carrying(keccak_state *state, keccak_state *const riders[2], unsigned half) {
    carry_in_turn(state, riders, half);
}
