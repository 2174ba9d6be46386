// Makes a key pair through NIST's interface, with the randombytes.h that is on the include path.
#include "nist/sign1/api.h"

#include <stdio.h>

int main(void) {
    uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
    puts(nccsign_status_text(crypto_sign_keypair(pk, sk)));
    return 0;
}
