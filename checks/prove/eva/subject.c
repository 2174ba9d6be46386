// What Frama-C's Eva analyses: one set's one-shot calls on `ref`, given any bytes by a peer.
// SET_FILE names the set's file. Each buffer is an object of its own, of exactly its size.
#define _Alignas(bytes) // Frama-C knows neither. It does not check alignment.
#define _Alignof(type) 1

#include "common/guard.h"
#include "hash/keccak.h"
#include "hash/sha512_blocks.h"

#include "__fc_builtin.h"

#undef OPAQUE // It changes no value, but Eva would assume that it might.
#define OPAQUE(variable) ((void)0)
#undef UNROLLED_FOR
#undef ROLLED_FOR
#define UNROLLED_FOR for
#define ROLLED_FOR for

#define ANY(buffer) Frama_C_make_unknown((char *)(buffer), sizeof(buffer))

#include SET_FILE
#include "common/secrets.c"
#include "hash/sha512.c"
#include "hash/shake.c"
#include "hash/sponge.c"

// ---- Stand-ins, which may give any result

void keccak_permute(keccak_state *state) {
    ANY(state->bytes);
}

void sha512_blocks(uint64_t *state, const uint8_t *in, size_t blocks) {
    //@ assert \valid_read(in + (0 .. blocks * 128 - 1));
    Frama_C_make_unknown((char *)state, 8 * sizeof *state);
}

//@ assigns \result \from word;
uint64_t __builtin_bswap64(uint64_t word);

unsigned keccak_lanes(void) {
    return 1;
}

enum keccak_riding keccak_riding(void) {
    return KECCAK_NO_RIDERS;
}

bool enter_secret_call(void) {
    return false;
}

int leave_secret_call(bool timing_changed, int result) {
    (void)timing_changed;
    return result;
}

// ---- The calls

static uint8_t public_key[PUBLIC_KEY_BYTES];

// Its access is in the report only if Eva found a path through every call.
static void reach_the_end(void) {
    ANY(public_key);
}

#ifdef CIPHERTEXT_BYTES

#include "ref/sort/sort.c"

static uint8_t private_key[PRIVATE_KEY_BYTES], ciphertext[CIPHERTEXT_BYTES];
static uint8_t secret[NCCSIGN_KEM_SECRET_SIZE];

static int any_bytes(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    Frama_C_make_unknown((char *)bytes, size);
    return 0;
}

int main(void) {
    ANY(public_key);
    OF_SET(encapsulate)(secret, ciphertext, public_key, sizeof public_key, any_bytes, NULL);
    ANY(private_key);
    ANY(ciphertext);
    OF_SET(decapsulate)(secret, ciphertext, sizeof ciphertext, private_key);
    reach_the_end();
}

#else

#include "schemes/sign/message.c"

static uint8_t signature[SIGNATURE_BYTES], message[300];

int main(void) {
    ANY(public_key);
    ANY(signature);
    ANY(message);
    OF_SET(verify)(signature, sizeof signature, message, sizeof message, public_key,
                   sizeof public_key);

    struct nccsign_message pieces;
    OF_SET(verify_begin)(&pieces, public_key, sizeof public_key);
    nccsign_message_add(&pieces, message, sizeof message);
    OF_SET(verify_end)(&pieces, signature, sizeof signature);
    reach_the_end();
}

#endif
