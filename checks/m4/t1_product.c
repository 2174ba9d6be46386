// Verification's product with t1, for a challenge that the caller chooses.
#include "schemes/sign/small/verify.h"

void t1_product(int32_t w[N], const struct challenge *c, const uint8_t *t1) {
    subtract_t1_product(w, c, t1);
}
