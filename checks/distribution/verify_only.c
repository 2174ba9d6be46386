// A program that only verifies, to be measured beside one that does nothing.
#include <nccsign/one_shot.h>

uint8_t public_key[NCCSIGN_1_PUBLIC_KEY_SIZE], signature[NCCSIGN_1_SIGNATURE_SIZE];

int main(void) {
#ifdef EMPTY
    return 0;
#else
    return nccsign_sign1_verify(signature, sizeof signature, NULL, 0, public_key,
                                sizeof public_key);
#endif
}
