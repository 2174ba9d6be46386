// Loaded keys: making, loading and checking them.
#ifndef NCCSIGN_SNTRUP_KEYS_H
#define NCCSIGN_SNTRUP_KEYS_H

#include "common/constant_time.h"
#include "schemes/kem/scheme.h"
#include "common/secrets.h"
#include "schemes/sntrup/encoding.h"
#include "schemes/sntrup/hashes.h"
#include "schemes/sort/sort.h"
#include "schemes/ternary/invert.h"

static_assert(CAN_SORT(P) && CAN_INVERT(P), "the shared kernels take this size");

// What encapsulation needs.
struct public_part {
    ALIGNED struct multiplier h;
    uint8_t key_hash[HASH_BYTES]; // H(4, pk)
    struct {
        uint8_t domain, bytes[PUBLIC_BYTES];
    } encoded;
};

struct public_key {
    struct key_header header;
    struct public_part public_part;
};

struct encoded_private_key {
    uint8_t f[SMALL_BYTES], v[SMALL_BYTES], pk[PUBLIC_BYTES], rho[SMALL_BYTES];
    uint8_t key_hash[HASH_BYTES];
};

struct private_key {
    struct key_header header;
    struct public_part public_part;
    ALIGNED struct multiplier three_f, v;
    uint8_t rho_hash[HASH_BYTES]; // H(3, rho)
    struct encoded_private_key encoded;
    enum {
        WANTS_G,
        WANTS_F,
        WANTS_RHO
    } progress; // of key generation
};

INLINE void hash_public_key(struct public_part *key) {
    key->encoded.domain = PUBLIC_KEY;
    hash(key->key_hash, &key->encoded, sizeof key->encoded);
}

// From the key's own copy of pk. It leaves h decoded.
INLINE void expand_public(struct public_part *key, poly *h) {
    hash_public_key(key);
    unpack_public(h, key->encoded.bytes);
    prepare(&key->h, h);
}

// Small
INLINE void sample_small(int8_t out[P], const uint8_t random[SAMPLE_BYTES]) {
    for (size_t i = 0; i < P; i++)
        out[i] = (int8_t)((int)((word_at(random, i) & 0x3fffffff) * 3 >> 30) - 1);
}

INLINE void widen(poly *out, const int8_t small[P]) {
    for (size_t i = 0; i < P; i++)
        out->c[i] = small[i];
    clear_padding(out);
}

// Key generation, step 1. Until step 2, g waits in the place of h.
NOINLINE bool generate_g(struct private_key *key, const uint8_t random[SAMPLE_BYTES]) {
    int8_t small[P];
    ALIGNED poly a;
    sample_small(small, random);
    widen(&a, small);
    // Public: a g with no inverse is thrown away, and says nothing of the next.
    if (!declassified(invert_mod3(small, small, P, TRINOMIAL)))
        return false;
    prepare(&key->public_part.h, &a);
    widen(&a, small);
    pack_small(key->encoded.v, &a);
    if (!key->header.only_encoded)
        prepare(&key->v, &a);
    return true;
}

// Key generation, step 2.
NOINLINE void generate_f(struct private_key *key, const uint8_t random[SAMPLE_BYTES],
                         struct inversion_memory *memory) {
    struct public_part *public_part = &key->public_part;
    ALIGNED poly f, h;
    sample_short(&f, random);
    pack_small(key->encoded.f, &f);
    scale_and_add(&f, &f, 3, 0);
    if (!key->header.only_encoded)
        prepare(&key->three_f, &f);
    invert_mod_q(&h, &f, memory);
    nccsign_wipe(memory, sizeof *memory);

    multiply(&h, &public_part->h, &h);
    if (!key->header.only_encoded)
        prepare(&public_part->h, &h);
    pack_public(public_part->encoded.bytes, &h);
    hash_public_key(public_part);
}

// The deepest call is the sort or a product, under two polynomials or one and two ciphertexts.
DEFINE_STACK_WIPE(wipe_stack, 10240)

// In a frame of its own, so that the deeper wipe of step 1 does not come on top of this memory.
NOINLINE void generate_f_on_stack(struct private_key *key, const uint8_t random[SAMPLE_BYTES]) {
    ALIGNED struct inversion_memory memory;
    generate_f(key, random, &memory);
    wipe_stack();
    KEEP_ORDER(); // Or the wipe becomes a jump, made once this frame is gone.
}

// Key generation, steps 3 and 4.
NOINLINE void generate_rho(struct private_key *key, const uint8_t random[SMALL_BYTES]) {
    memcpy(key->encoded.pk, key->public_part.encoded.bytes, PUBLIC_BYTES);
    memcpy(key->encoded.rho, random, SMALL_BYTES);
    memcpy(key->encoded.key_hash, key->public_part.key_hash, HASH_BYTES);
    hash_small(key->rho_hash, key->encoded.rho);
}

INLINE uint32_t polys_differ(const poly *a, const poly *b) {
    return differ((const uint8_t *)a, (const uint8_t *)b, sizeof *a);
}

// `out` is small, whatever the bytes.
NOINLINE void unpack_trusted(poly *out, const uint8_t bytes[SMALL_BYTES]) {
    unpack_small(out, bytes);
    reduce_mod3(out, out);
}

// Loading, check 2: 1 if packing would not have written these bytes.
NOINLINE uint32_t unpack_checked(poly *out, const uint8_t bytes[SMALL_BYTES]) {
    uint8_t again[SMALL_BYTES];
    unpack_trusted(out, bytes);
    pack_small(again, out);
    return differ(again, bytes, SMALL_BYTES);
}

// Loading, checks 2 to 6, from the key's own copy of sk: 1 if it is damaged.
NOINLINE uint32_t check_private(struct private_key *key) {
    const struct encoded_private_key *sk = &key->encoded;
    ALIGNED poly a, b;
    uint32_t damaged = unpack_checked(&a, sk->v);
    prepare(&key->v, &a);

    damaged |= unpack_checked(&a, sk->f);
    scale_and_add(&b, &a, 3, 0);
    prepare(&key->three_f, &b);
    b = a;
    force_short(&b);
    damaged |= polys_differ(&a, &b);

    DECLASSIFY(sk->pk, PUBLIC_BYTES); // It is the public key.
    memcpy(key->public_part.encoded.bytes, sk->pk, PUBLIC_BYTES);
    expand_public(&key->public_part, &a);
    damaged |= differ(sk->key_hash, key->public_part.key_hash, HASH_BYTES);
    hash_small(key->rho_hash, sk->rho);

    multiply(&a, &key->three_f, &a); // g
    reduce_mod3(&b, &a);
    damaged |= polys_differ(&a, &b);

    multiply(&a, &key->v, &b);
    reduce_mod3(&a, &a);
    b = (poly){{1}};
    return damaged | polys_differ(&a, &b);
}

// Fills in what decapsulation reads, with no check.
NOINLINE void trust_private(struct private_key *key, const struct encoded_private_key *sk) {
    ALIGNED poly a;
    unpack_trusted(&a, sk->v);
    prepare(&key->v, &a);
    unpack_trusted(&a, sk->f);
    scale_and_add(&a, &a, 3, 0);
    prepare(&key->three_f, &a);
    unpack_public(&a, sk->pk);
    prepare(&key->public_part.h, &a);
    memcpy(key->public_part.key_hash, sk->key_hash, HASH_BYTES);
    hash_small(key->rho_hash, sk->rho);
}

// The deepest call is the inversion modulo 3.
DEFINE_STACK_WIPE(wipe_key_stack, 16384)

#define MAX_DRAWS_OF_G 64 // A sound source needs another with a chance of at most 1 in 27.

static int generate(struct key_header *header, const uint8_t *random, void *scratch) {
    struct private_key *key = (struct private_key *)header;
    int request = SAMPLE_BYTES;
    if (header->draws == 0 || key->progress == WANTS_G) {
        key->progress = generate_g(key, random) ? WANTS_F : WANTS_G;
        if (key->progress == WANTS_G && header->draws + 1 >= MAX_DRAWS_OF_G)
            request = NCCSIGN_KEM_SOURCE_STUCK;
    } else if (key->progress == WANTS_F) {
        if (scratch)
            generate_f(key, random, scratch);
        else
            generate_f_on_stack(key, random);
        key->progress = WANTS_RHO;
        request = SMALL_BYTES;
    } else {
        generate_rho(key, random);
        request = NCCSIGN_OK;
    }
    wipe_key_stack();
    return request;
}

static int load_private(struct key_header *header, const uint8_t *bytes, void *scratch) {
    struct private_key *key = (struct private_key *)header;
    (void)scratch;
    memcpy(&key->encoded, bytes, sizeof key->encoded);
    const uint32_t damaged = declassified(check_private(key)); // The verdict as a whole is public.
    wipe_key_stack();
    return damaged ? NCCSIGN_KEM_KEY_DAMAGED : NCCSIGN_OK;
}

static int load_public(struct key_header *header, const uint8_t *bytes) {
    struct public_part *key = &((struct public_key *)header)->public_part;
    ALIGNED poly h;
    memcpy(key->encoded.bytes, bytes, PUBLIC_BYTES);
    expand_public(key, &h);
    return NCCSIGN_OK;
}

static void derive_public(struct key_header *key, const struct key_header *private_key) {
    memcpy(&((struct public_key *)key)->public_part,
           &((const struct private_key *)private_key)->public_part, sizeof(struct public_part));
}

#endif
