// A single state takes the portable code, which this backend's flags compile to BMI's andn and
// rorx.
#include "keccak/scalar.h"

bool keccak_pairs_pay(void) {
    return true;
}

unsigned keccak_masks_at_once(void) {
    return MAX_MASKS_AT_ONCE;
}

#define ONLY_KECCAK_PATH "bmi-x4"
#include "keccak/only_path.h"
