// Sign and verify from C or C++. docs/c.md has the line that builds this.
#include "one_shot.h"

#include <stdio.h>

int main(void) {
    uint8_t pk[NCCSIGN_1_PUBLIC_KEY_SIZE], sk[NCCSIGN_1_PRIVATE_KEY_SIZE];
    uint8_t sig[NCCSIGN_1_SIGNATURE_SIZE], note[] = "Meet at noon";
    int status = nccsign_sign1_keypair(pk, sk, nccsign_system_random, NULL);
    if (status == 0)
        status = nccsign_sign1_sign(sig, note, sizeof note, sk, nccsign_system_random, NULL);
    nccsign_wipe(sk, sizeof sk);
    if (status == 0)
        status = nccsign_sign1_verify(sig, sizeof sig, note, sizeof note, pk, sizeof pk);
    puts(status == 0 ? "Signed and verified." : nccsign_status_text(status));
    return status != 0;
}
