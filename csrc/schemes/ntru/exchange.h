// Encapsulation and decapsulation.
#ifndef NCCSIGN_NTRU_EXCHANGE_H
#define NCCSIGN_NTRU_EXCHANGE_H

#include "common/secrets.h"
#include "hash/sponge.h"
#include "kem.h"
#include "schemes/ntru/encoding.h"
#include "schemes/ntru/sampling.h"

// The inputs of the two hashes, and their sizes with padding.
#define MESSAGE_BYTES (2 * TERNARY_BYTES)
#define REJECTED_BYTES (REJECTION_BYTES + PACKED_BYTES)
#define IN_BLOCKS(size) (((size) / SHA3_256_RATE + 1) * SHA3_256_RATE)

// pack_3(r) || pack_3(m).
INLINE void pack_message(uint8_t out[MESSAGE_BYTES], const ternary *r, const ternary *m) {
    pack_3(out, r);
    pack_3(out + TERNARY_BYTES, m);
}

// ---- Encapsulation

struct sender_workspace {
    ALIGNED poly c;
    ternary r, m;
    uint8_t message[MESSAGE_BYTES];
};

#define SORT_STACK (4 * SORT_ROOM(DEGREE) + 2048)
#define EXCHANGE_STACK ((PRODUCT_STACK > SORT_STACK ? PRODUCT_STACK : SORT_STACK) + 512)

DEFINE_STACK_WIPE(wipe_sender_stack, sizeof(struct sender_workspace) + EXCHANGE_STACK)

NOINLINE void make_ciphertext(const struct public_key *key, uint8_t *secret, uint8_t *ciphertext,
                              const uint8_t random[SAMPLE_BYTES]) {
    struct sender_workspace work;
    sample_pair(&work.r, &work.m, random); // Step 1.

    widen(&work.c, &work.r); // Step 2.
    multiply(&work.c, &key->h, &work.c);
    add_lift(&work.c, &work.m, 1);
    write_packed(ciphertext, &work.c);
    DECLASSIFY(ciphertext, PACKED_BYTES); // It is sent.

    pack_message(work.message, &work.r, &work.m); // Step 3.
    sponge_hash(SHA3_256, secret, NCCSIGN_KEM_SECRET_SIZE, NO_BYTES, 0, work.message,
                MESSAGE_BYTES);
}

static void encapsulate(const struct key_header *key, uint8_t *secret, uint8_t *ciphertext,
                        const uint8_t *random) {
    make_ciphertext((const struct public_key *)key, secret, ciphertext, random);
    wipe_sender_stack();
}

// ---- Decapsulation

#define REJECTED_ROOM                                                                              \
    (IN_BLOCKS(REJECTED_BYTES) > REJECTION_BYTES + PACKED_ROOM ? IN_BLOCKS(REJECTED_BYTES)         \
                                                               : REJECTION_BYTES + PACKED_ROOM)

struct receiver_workspace {
    ALIGNED poly c, product;
    ternary r, m;
    uint8_t rejected[REJECTED_ROOM], message[IN_BLOCKS(MESSAGE_BYTES)];
    keccak_state state;
};

DEFINE_STACK_WIPE(wipe_receiver_stack, sizeof(struct receiver_workspace) + EXCHANGE_STACK)

// Pads `size` bytes to whole blocks of SHA3-256, and zeroes the rest of their room.
INLINE void pad(uint8_t *bytes, size_t size, size_t room) {
    memset(bytes + size, 0, room - size);
    bytes[size] = SHA3_256.domain;
    bytes[IN_BLOCKS(size) - 1] |= 0x80;
}

// Step 5, in one sponge. It starts on the longer input. If the ciphertext is valid, it forgets that
// just in time to take the message instead.
INLINE void hash_either(uint8_t *secret, struct receiver_workspace *work, uint32_t invalid) {
    const size_t fork = IN_BLOCKS(REJECTED_BYTES) - sizeof work->message;
    const uint32_t reject = mask_if_nonzero(invalid);
    uint8_t *state = work->state.bytes, *last_blocks = work->rejected + fork;
    select_bytes(last_blocks, reject, last_blocks, work->message, sizeof work->message);
    memset(state, 0, sizeof work->state);
    ROLLED_FOR (size_t at = 0; at < IN_BLOCKS(REJECTED_BYTES); at += SHA3_256_RATE) {
        for (size_t i = 0; at == fork && i < sizeof work->state; i++)
            state[i] &= (uint8_t)reject;
        sponge_add_block(&work->state, SHA3_256, work->rejected + at, SHA3_256_RATE);
        keccak_permute(&work->state);
    }
    memcpy(secret, state, NCCSIGN_KEM_SECRET_SIZE);
}

// What decapsulation reads of a private key. If `spare` is set, all three multipliers are that one,
// and each is made from the key's bytes when its turn comes.
struct opener {
    const struct encoded_private_key *encoded;
    const struct multiplier *f, *f_p, *h_q;
    struct multiplier *spare;
};

// These two use work->r and work->product.
INLINE const poly *ternary_factor(struct receiver_workspace *work, const uint8_t *packed) {
    unpack_trusted(&work->r, packed);
    widen(&work->product, &work->r);
    return &work->product;
}

NOINLINE const poly *packed_factor(struct receiver_workspace *work, const uint8_t *packed) {
    uint8_t padded[PACKED_ROOM];
    copy_packed(padded, packed);
    unpack_q(&work->product, padded);
    return &work->product;
}

NOINLINE void open_ciphertext(const struct opener *key, uint8_t *secret,
                              const uint8_t *ciphertext) {
    struct receiver_workspace work;
    poly *c = &work.c, *product = &work.product;
    uint8_t *received = work.rejected + REJECTION_BYTES;
    memcpy(work.rejected, key->encoded->s, REJECTION_BYTES);
    memcpy(received, ciphertext, PACKED_BYTES);
    pad(work.rejected, REJECTED_BYTES, sizeof work.rejected);
    unpack_0(c, received); // Step 1.

    if (key->spare) // Step 2.
        prepare(key->spare, ternary_factor(&work, key->encoded->f));
    multiply(product, key->f, c);
    reduce_mod3(&work.m, product, LOG_Q);
    if (key->spare)
        prepare_ternary(key->spare, ternary_factor(&work, key->encoded->f_p));
    widen(product, &work.m);
    multiply_ternary(product, key->f_p, product);
    reduce_mod3(&work.m, product, TERNARY_PRODUCT_BITS);

    add_lift(c, &work.m, -1); // Step 3.
    if (key->spare)
        prepare(key->spare, packed_factor(&work, key->encoded->h_q));
    multiply(product, key->h_q, c);

    uint32_t invalid = has_padding(received); // Step 4.
    invalid |= HRSS ? 0 : weight_differs(&work.m);
    invalid |= reduce_to_ternary(&work.r, product);

    pack_message(work.message, &work.r, &work.m);
    pad(work.message, MESSAGE_BYTES, sizeof work.message);
    hash_either(secret, &work, invalid);
}

static int decapsulate(const struct key_header *header, uint8_t *secret,
                       const uint8_t *ciphertext) {
    const struct private_key *key = (const struct private_key *)header;
    const struct opener opener = {&key->encoded, &key->f, &key->f_p, &key->h_q, NULL};
    open_ciphertext(&opener, secret, ciphertext);
    wipe_receiver_stack();
    return NCCSIGN_OK;
}

#define ONCE_STACK (PREPARE_STACK > EXCHANGE_STACK ? PREPARE_STACK + 512 : EXCHANGE_STACK + 512)

DEFINE_STACK_WIPE(wipe_once_stack, sizeof(struct receiver_workspace) + ONCE_STACK)

static int decapsulate_once(uint8_t *secret, const uint8_t *ciphertext,
                            const uint8_t *private_key) {
    ALIGNED struct multiplier spare;
    const struct opener opener = {(const struct encoded_private_key *)private_key, &spare, &spare,
                                  &spare, &spare};
    open_ciphertext(&opener, secret, ciphertext);
    wipe_once_stack();
    nccsign_wipe(&spare, sizeof spare);
    return NCCSIGN_OK;
}

#endif
