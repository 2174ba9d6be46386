// Every call of a KEM, and so of its kernels.

static void run_scheme(void) {
    struct private_key key = {0}, loaded;
    struct public_key public_key;
    uint8_t sk[PRIVATE_KEY_BYTES], pk[PUBLIC_KEY_BYTES], ciphertext[CIPHERTEXT_BYTES];
    uint8_t coins[COINS_BYTES], sent[NCCSIGN_KEM_SECRET_SIZE], received[sizeof sent];

    EXPECT(generate_from(&SCHEME, &key.header, draw_bytes, NULL, NULL) == NCCSIGN_OK);
    memcpy(sk, (uint8_t *)&key + SCHEME.private_encoding, sizeof sk);
    memcpy(pk, (uint8_t *)&key + SCHEME.public_encoding_in_private, sizeof pk);
    fill_tags(sk, ANY_BYTE, sizeof sk);
    fill_tags(pk, ANY_BYTE, sizeof pk);
    EXPECT(load_private(&loaded.header, sk, NULL) == NCCSIGN_OK);

    // A key that was generated or derived need not have the ranges of one that was loaded.
    for (int from_bytes = 0; from_bytes < 2; from_bytes++) {
        if (from_bytes)
            EXPECT(load_public(&public_key.header, pk) == NCCSIGN_OK);
        else
            derive_public(&public_key.header, &key.header);
        draw_bytes(NULL, coins, sizeof coins);
        encapsulate(&public_key.header, sent, ciphertext, coins);
        fill_tags(ciphertext, ANY_BYTE, sizeof ciphertext);
        EXPECT(decapsulate(from_bytes ? &loaded.header : &key.header, received, ciphertext) == 0);
        EXPECT(!memcmp(sent, received, sizeof sent));
    }
    EXPECT(decapsulate_once(received, ciphertext, sk) == 0);
    EXPECT(!memcmp(sent, received, sizeof sent));
}
