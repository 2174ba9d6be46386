// A single state takes the portable code, which this backend's flags compile to BMI's andn and
// rorx.
#include "hash/scalar.inc"

void keccak_permute(keccak_state *state) {
    permute_in_c(state);
}

unsigned keccak_lanes(void) {
    return 4;
}

enum keccak_riding keccak_riding(void) {
    return KECCAK_RIDERS_CHEAP;
}

#define ONLY_KECCAK_PATH "bmi-x4"
#include "hash/only_path.inc"
