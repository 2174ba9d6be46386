// SP 800-90A's CTR_DRBG on AES-256, with no derivation function.
#include "randombytes.h"

#include <string.h>

enum {
    BLOCK = 16,
    KEY = 32,
    ROUNDS = 14
};

static uint8_t sbox[256], round_keys[BLOCK * (ROUNDS + 1)], counter[BLOCK];

static uint8_t doubled(uint8_t a) {
    return (uint8_t)(a << 1 ^ (a >> 7) * 0x1b);
}

// The inverse of 3^i is 3^(255 - i). The affine map adds four of its rotations, and 0x63.
static void make_sbox(void) {
    uint8_t powers[256] = {1};
    for (size_t i = 1; i < 256; i++)
        powers[i] = powers[i - 1] ^ doubled(powers[i - 1]);
    sbox[0] = 0x63;
    for (size_t i = 0; i < 255; i++) {
        const unsigned a = powers[255 - i], shifts = a ^ a << 1 ^ a << 2 ^ a << 3 ^ a << 4;
        sbox[powers[i]] = (uint8_t)(shifts ^ shifts >> 8 ^ 0x63);
    }
}

static void expand_key(const uint8_t key[KEY]) {
    memcpy(round_keys, key, KEY);
    for (size_t i = KEY; i < sizeof round_keys; i++) {
        const size_t word = i & ~(size_t)3, turn = word % KEY == 0;
        uint8_t earlier = round_keys[word - 4 + (i + turn) % 4];
        if (word % BLOCK == 0)
            earlier = sbox[earlier];
        if (i % KEY == 0)
            earlier ^= (uint8_t)(1 << (i / KEY - 1));
        round_keys[i] = round_keys[i - KEY] ^ earlier;
    }
}

static void next_block(uint8_t out[BLOCK]) {
    for (size_t i = BLOCK; i-- && ++counter[i] == 0;)
        continue;
    for (size_t i = 0; i < BLOCK; i++)
        out[i] = counter[i] ^ round_keys[i];
    for (size_t round = 1; round <= ROUNDS; round++) {
        uint8_t shifted[BLOCK];
        for (size_t i = 0; i < BLOCK; i++)
            shifted[i] = sbox[out[5 * i % BLOCK]];
        for (size_t i = 0; i < BLOCK; i++) {
            const uint8_t *column = shifted + i / 4 * 4, a = shifted[i], b = column[(i + 1) % 4];
            const uint8_t mixed = doubled(a ^ b) ^ b ^ column[(i + 2) % 4] ^ column[(i + 3) % 4];
            out[i] = (round < ROUNDS ? mixed : a) ^ round_keys[BLOCK * round + i];
        }
    }
}

static void update(const uint8_t *seed) {
    uint8_t state[KEY + BLOCK];
    for (size_t i = 0; i < sizeof state; i += BLOCK)
        next_block(state + i);
    for (size_t i = 0; seed && i < sizeof state; i++)
        state[i] ^= seed[i];
    expand_key(state);
    memcpy(counter, state + KEY, BLOCK);
}

void randombytes_init(const uint8_t seed[RANDOMBYTES_SEED_SIZE]) {
    static const uint8_t zeros[KEY];
    make_sbox();
    expand_key(zeros);
    memset(counter, 0, BLOCK);
    update(seed);
}

int randombytes(uint8_t *bytes, size_t size) {
    for (size_t at = 0; at < size; at += BLOCK) {
        uint8_t block[BLOCK];
        next_block(block);
        memcpy(bytes + at, block, size - at < BLOCK ? size - at : BLOCK);
    }
    update(NULL);
    return 0;
}
