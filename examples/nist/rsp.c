// Prints the known-answer file, the .rsp, of the set whose api.h is on the include path.
#include "api.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RECORDS 100

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fputs("failed: " #condition "\n", stderr), exit(EXIT_FAILURE)))

static uint8_t pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];

static void print(const char *name, const uint8_t *bytes, size_t size) {
    printf("%s = ", name);
    for (size_t i = 0; i < size; i++)
        printf("%02X", bytes[i]);
    putchar('\n');
}

#ifdef CRYPTO_CIPHERTEXTBYTES

#define MESSAGE_SIZE(count) 0

static void answer(const uint8_t *message, size_t size) {
    uint8_t ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES], received[CRYPTO_BYTES];
    (void)message, (void)size;
    REQUIRE(crypto_kem_keypair(pk, sk) == 0);
    REQUIRE(crypto_kem_enc(ct, ss, pk) == 0);
    REQUIRE(crypto_kem_dec(received, ct, sk) == 0 && memcmp(ss, received, sizeof ss) == 0);
    print("pk", pk, sizeof pk);
    print("sk", sk, sizeof sk);
    print("ct", ct, sizeof ct);
    print("ss", ss, sizeof ss);
}

#else

#define MESSAGE_SIZE(count) (33 * ((count) + 1))

static void answer(const uint8_t *message, size_t size) {
    static uint8_t sm[CRYPTO_BYTES + MESSAGE_SIZE(RECORDS)], opened[sizeof sm];
    unsigned long long smlen, mlen;
    REQUIRE(crypto_sign_keypair(pk, sk) == 0);
    REQUIRE(crypto_sign(sm, &smlen, message, size, sk) == 0);
    REQUIRE(crypto_sign_open(opened, &mlen, sm, smlen, pk) == 0);
    REQUIRE(mlen == size && memcmp(opened, message, size) == 0);
    printf("mlen = %llu\n", mlen);
    print("msg", message, size);
    print("pk", pk, sizeof pk);
    print("sk", sk, sizeof sk);
    printf("smlen = %llu\n", smlen);
    print("sm", sm, smlen);
}

#endif

int main(void) {
    static struct {
        uint8_t seed[RANDOMBYTES_SEED_SIZE], message[MESSAGE_SIZE(RECORDS) + 1];
    } requests[RECORDS];
    uint8_t first_seed[RANDOMBYTES_SEED_SIZE];
    for (size_t i = 0; i < sizeof first_seed; i++)
        first_seed[i] = (uint8_t)i;
    randombytes_init(first_seed);
    for (unsigned count = 0; count < RECORDS; count++) {
        randombytes(requests[count].seed, RANDOMBYTES_SEED_SIZE);
        if (MESSAGE_SIZE(count) != 0)
            randombytes(requests[count].message, MESSAGE_SIZE(count));
    }

    printf("# %s\n\n", CRYPTO_ALGNAME);
    for (unsigned count = 0; count < RECORDS; count++) {
        printf("count = %u\n", count);
        print("seed", requests[count].seed, RANDOMBYTES_SEED_SIZE);
        randombytes_init(requests[count].seed);
        answer(requests[count].message, MESSAGE_SIZE(count));
        putchar('\n');
    }
    REQUIRE(fflush(stdout) == 0 && !ferror(stdout));
    return EXIT_SUCCESS;
}
