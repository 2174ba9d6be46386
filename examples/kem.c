// Agree on a secret from C or C++. docs/c.md has the line that builds this.
#include "one_shot.h"

#include <stdio.h>
#include <string.h>

int main(void) {
    uint8_t pk[NCCSIGN_NTRUPLUS768_PUBLIC_KEY_SIZE], sk[NCCSIGN_NTRUPLUS768_PRIVATE_KEY_SIZE];
    uint8_t ct[NCCSIGN_NTRUPLUS768_CIPHERTEXT_SIZE], sent[NCCSIGN_KEM_SECRET_SIZE],
        got[sizeof sent];
    nccsign_random *source = nccsign_system_random;
    int status = nccsign_ntruplus768_keypair(pk, sk, source, NULL);
    if (status == 0)
        status = nccsign_ntruplus768_encapsulate(sent, ct, pk, sizeof pk, source, NULL);
    if (status == 0)
        status = nccsign_ntruplus768_decapsulate(got, ct, sizeof ct, sk);
    nccsign_wipe(sk, sizeof sk);
    const int agreed = status == 0 && memcmp(sent, got, sizeof sent) == 0;
    printf("%s\n", agreed ? "Both sides have the secret." : nccsign_status_text(status));
    return !agreed;
}
