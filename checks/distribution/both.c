// Signs a ciphertext, with loaded keys and with one-shot calls. Prints the Keccak path.
#include <nccsign/kem.h>
#include <nccsign/nccsign.h>
#include <nccsign/one_shot.h>

#include <stdio.h>
#include <string.h>

int main(void) {
    static uint8_t signer[NCCSIGN_MAX_KEY_MEMORY], receiver[NCCSIGN_MAX_KEY_MEMORY];
    uint8_t signers_key[NCCSIGN_3_PUBLIC_KEY_SIZE], signature[NCCSIGN_3_SIGNATURE_SIZE];
    uint8_t pk[NCCSIGN_NTRUPLUS768_PUBLIC_KEY_SIZE], ct[NCCSIGN_NTRUPLUS768_CIPHERTEXT_SIZE];
    uint8_t sent[NCCSIGN_KEM_SECRET_SIZE], received[sizeof sent];
    nccsign_random *random = nccsign_system_random;
    if (nccsign_generate_from(signer, sizeof signer, NCCSIGN_3, random, NULL) ||
        nccsign_export_public(signer, signers_key, sizeof signers_key) ||
        nccsign_kem_generate_from(receiver, sizeof receiver, 0, random, NULL, NULL, 0) ||
        nccsign_kem_export_public(receiver, pk, sizeof pk) ||
        nccsign_ntruplus768_encapsulate(sent, ct, pk, sizeof pk, random, NULL) ||
        nccsign_sign(signer, signature, sizeof signature, ct, sizeof ct, NULL, 0) <= 0 ||
        nccsign_sign3_verify(signature, sizeof signature, ct, sizeof ct, signers_key,
                             sizeof signers_key) ||
        nccsign_kem_decapsulate(receiver, received, sizeof received, ct, sizeof ct) ||
        memcmp(sent, received, sizeof sent))
        return 1;
    return puts(nccsign_keccak_path(0)) < 0;
}
