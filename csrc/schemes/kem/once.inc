// Two steps of the one-shot calls, for any KEM where the stack has room for a loaded key. The
// third, decapsulate_once, is the scheme's own. The compiler resolves each use of SCHEME, so a
// program carries only the operations that it calls.

static_assert(sizeof(struct encoded_private_key) == PRIVATE_KEY_BYTES, "it has no padding");
static_assert(COINS_BYTES <= MAX_REQUEST, "no request of key generation is longer than this");

static int keypair_once(uint8_t *public_key, uint8_t *private_key, nccsign_random *random,
                        void *context) {
    struct private_key key;
    const uint8_t *bytes = (const uint8_t *)&key;
    key.header = (struct key_header){.only_encoded = true};
    const int status = generate_from(&SCHEME, &key.header, random, context, NULL);
    if (status == NCCSIGN_OK) {
        memcpy(public_key, bytes + SCHEME.public_encoding_in_private, PUBLIC_KEY_BYTES);
        memcpy(private_key, bytes + SCHEME.private_encoding, PRIVATE_KEY_BYTES);
    }
    nccsign_wipe(&key, sizeof key);
    return status;
}

static int encapsulate_once(uint8_t *secret, uint8_t *ciphertext, const uint8_t *public_key,
                            const uint8_t coins[COINS_BYTES]) {
    struct public_key key;
    const int status = load_public(&key.header, public_key);
    if (status == NCCSIGN_OK)
        encapsulate(&key.header, secret, ciphertext, coins);
    return status;
}
