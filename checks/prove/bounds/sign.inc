// Every call of NCC-Sign, and so of its kernels.

static void run_scheme(void) {
    struct private_key key = {0}, loaded = {0};
    struct public_key public_key;
    uint8_t sk[sizeof key.encoded], pk[sizeof key.encoded_public];
    uint8_t seeds[2][SEED_BYTES], mu[MU_BYTES], signature[sizeof(struct encoded_signature)];

    draw_bytes(NULL, *seeds, sizeof seeds);
    draw_bytes(NULL, mu, sizeof mu);
    EXPECT(generate(&key.common, seeds[0], seeds[1]) == NCCSIGN_OK);
    memcpy(sk, &key.encoded, sizeof sk);
    memcpy(pk, &key.encoded_public, sizeof pk);
    EXPECT(load_private(&loaded.common, sk, true) == NCCSIGN_OK);

    // A weak key has wider ranges, and meets the same kernels.
    struct encoded_private_key weak = key.encoded;
    struct private_key refused = {0};
    weak.s1[0] = weak.s2[0] = 3;
    EXPECT(load_private(&refused.common, (uint8_t *)&weak, true) == NCCSIGN_KEY_INCONSISTENT);

    derive_public(&public_key.common, &key.common);
    EXPECT(sign(&loaded.common, signature, mu, NULL) > 0);
    EXPECT(verify(&public_key.common, signature, mu, NULL) == NCCSIGN_OK);
    EXPECT(sign(&key.common, signature, mu, NULL) > 0);
    EXPECT(load_public(&public_key.common, pk) == NCCSIGN_OK);
    EXPECT(sign_once(signature, sk, mu, NULL) == NCCSIGN_OK);
    EXPECT(verify_once(signature, pk, mu) == NCCSIGN_OK);
}
