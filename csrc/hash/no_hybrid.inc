// For a backend that has no hybrid Keccak path.
#include "hash/keccak.h"

bool keccak_is_hybrid(void) {
    return false;
}

// The sponge never calls this here, but links with it.
void keccak_permute_carrying(keccak_state *state, keccak_state *const riders[2], unsigned half) {
    carry_in_turn(state, riders, half);
}
