// A set's calls in one_shot.h, over its scheme's keypair_once, encapsulate_once and
// decapsulate_once. Here are the sizes, the coins, the guard, and the zeros after a failure.
#include "common/guard.h"
#include "one_shot.h"

int OF_SET(keypair)(uint8_t public_key[PUBLIC_KEY_BYTES], uint8_t private_key[PRIVATE_KEY_BYTES],
                    nccsign_random *random, void *context) {
    const bool guard = enter_secret_call();
    const int status =
        random ? keypair_once(public_key, private_key, random, context) : NCCSIGN_BAD_ARGUMENT;
    if (status != NCCSIGN_OK) {
        nccsign_wipe(public_key, PUBLIC_KEY_BYTES);
        nccsign_wipe(private_key, PRIVATE_KEY_BYTES);
    }
    return leave_secret_call(guard, status);
}

int OF_SET(encapsulate)(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE],
                        uint8_t ciphertext[CIPHERTEXT_BYTES], const uint8_t *public_key,
                        size_t public_key_size, nccsign_random *random, void *context) {
    uint8_t coins[COINS_BYTES];
    int status = NCCSIGN_BAD_ARGUMENT;
    if (random && public_key_size == PUBLIC_KEY_BYTES)
        status = random(context, coins, sizeof coins) ? NCCSIGN_RANDOM_FAILED : NCCSIGN_OK;
    const bool guard = enter_secret_call();
    if (status == NCCSIGN_OK)
        status = encapsulate_once(secret, ciphertext, public_key, coins);
    if (status != NCCSIGN_OK) {
        nccsign_wipe(secret, NCCSIGN_KEM_SECRET_SIZE);
        nccsign_wipe(ciphertext, CIPHERTEXT_BYTES);
    }
    nccsign_wipe(coins, sizeof coins);
    return leave_secret_call(guard, status);
}

// A step that rejects the ciphertext zeroes the secret itself, with no branch.
int OF_SET(decapsulate)(uint8_t secret[NCCSIGN_KEM_SECRET_SIZE], const uint8_t *ciphertext,
                        size_t ciphertext_size, const uint8_t private_key[PRIVATE_KEY_BYTES]) {
    if (ciphertext_size != CIPHERTEXT_BYTES) {
        nccsign_wipe(secret, NCCSIGN_KEM_SECRET_SIZE);
        return NCCSIGN_BAD_ARGUMENT;
    }
    const bool guard = enter_secret_call();
    return leave_secret_call(guard, decapsulate_once(secret, ciphertext, private_key));
}
