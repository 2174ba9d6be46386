// Generating and loading keys.
#ifndef NCCSIGN_NTRU_KEYS_H
#define NCCSIGN_NTRU_KEYS_H

#include "common/secrets.h"
#include "schemes/kem/scheme.h"
#include "schemes/ntru/encoding.h"
#include "schemes/ntru/sampling.h"
#include "schemes/ternary/invert.h"

static_assert(CAN_INVERT(DEGREE), "the inversions take this degree");

// Until its last step, a private key lends the memory of f_p and h_q to other factors.
struct key_workspace {
    ALIGNED ternary f, g, f_p;
    poly wide_f, a, b;
    poly e, cube, sum; // for invert_mod_q
    uint8_t packed[PACKED_ROOM];
};

#define INVERSION_STACK 10240
#define KEY_STACK (PREPARE_STACK > INVERSION_STACK ? PREPARE_STACK : INVERSION_STACK)
static_assert(PRODUCT_STACK <= KEY_STACK, "the wipe covers a product");

DEFINE_STACK_WIPE(wipe_key_stack, sizeof(struct key_workspace) + KEY_STACK + 2048)

// 1 / a modulo 2^16, for an odd a.
INLINE uint16_t inverse_of(uint32_t a) {
    uint32_t inverse = a; // It is right in 3 bits, and each step doubles that.
    UNROLLED_FOR (int step = 0; step < 3; step++)
        inverse *= 2 - a * inverse;
    return (uint16_t)inverse;
}

// Replaces a by its inverse modulo (q, Phi), not reduced by Phi, and returns 1; or by 0, and
// returns 0. With v the inverse modulo 2, e = 1 - a v is even modulo Phi. So e^13 is 0, and 1 / a =
// v / (1 - e) = v + v (e + e^2 + e^3) (1 + e^3 + e^6 + e^9).
NOINLINE uint32_t invert_mod_q(poly *a, struct private_key *key, struct key_workspace *work) {
    static_assert(LOG_Q <= 13, "the series is long enough");
    struct multiplier *v = &key->f_p, *power = &key->h_q;
    poly *e = &work->e, *cube = &work->cube, *sum = &work->sum;
    ternary *bits = &work->g;
    const uint16_t last = a->c[DEGREE];
    for (size_t i = 0; i < POLY_ROOM; i++)
        bits->c[i] = (a->c[i] ^ last) & 1;
    CLEAR_FROM(bits, DEGREE);
    const uint32_t invertible = invert_mod2(bits->c, bits->c, DEGREE);
    widen(e, bits);
    prepare(v, e);

    multiply(e, v, a);
    add_multiple(e, e, -2, e);
    e->c[0]++;
    prepare(power, e);
    multiply(sum, power, e);
    multiply(cube, power, sum);
    add_multiple(sum, sum, 1, e);
    add_multiple(sum, sum, 1, cube);

    prepare(power, cube);
    for (int step = 0; step < 3; step++) {
        multiply(a, power, step ? a : sum);
        add_multiple(a, a, 1, sum);
    }
    a->c[0]++;
    multiply(a, v, a);
    return invertible;
}

// ---- Key generation

// Step 2.
INLINE void scale_g(poly *out, const ternary *g) {
    ternary times = *g;
    if (HRSS) {
        times.c[0] = (int8_t)-g->c[0];
        for (size_t i = 1; i < POLY_ROOM; i++)
            times.c[i] = (int8_t)(g->c[i - 1] - g->c[i]);
    }
    widen(out, &times);
    add_multiple(out, out, 2, out);
}

// Steps 1 to 4, and all of step 6 but s.
NOINLINE int make_key(struct private_key *key, const uint8_t random[SAMPLE_BYTES]) {
    struct key_workspace work;
    poly *big_g = &work.a, *v = &work.b, *product = &work.e;
    sample_key(&work.f, &work.g, random);
    scale_g(big_g, &work.g);

    invert_mod3(work.f_p.c, work.f.c, DEGREE, ALL_ONES);
    CLEAR_FROM(&work.f_p, DEGREE);
    widen(&work.wide_f, &work.f);
    prepare(&key->f, &work.wide_f);
    multiply(v, &key->f, big_g);
    // Public, as the caller is told. Only an f or g of 0 has no inverse.
    if (!declassified(invert_mod_q(v, key, &work)))
        return NCCSIGN_KEM_SOURCE_STUCK;

    struct multiplier *prepared_g = &key->h_q;
    prepare(prepared_g, big_g);
    multiply(product, prepared_g, v);
    multiply(product, prepared_g, product);
    write_packed(key->encoded_public, product);
    DECLASSIFY(key->encoded_public, PACKED_BYTES); // It is the public key.

    multiply(product, &key->f, v);
    multiply(product, &key->f, product);
    const uint16_t last = product->c[DEGREE];
    for (size_t i = 0; i < POLY_ROOM; i++)
        product->c[i] -= last;
    CLEAR_FROM(product, DEGREE);
    write_packed(key->encoded.h_q, product);
    pack_3(key->encoded.f, &work.f);
    pack_3(key->encoded.f_p, &work.f_p);
    if (!key->header.only_encoded) {
        prepare(&key->h_q, product);
        widen(product, &work.f_p);
        prepare_ternary(&key->f_p, product);
    }
    return REJECTION_BYTES;
}

static int generate(struct key_header *header, const uint8_t *random, void *scratch) {
    struct private_key *key = (struct private_key *)header;
    (void)scratch;
    if (header->draws) {
        memcpy(key->encoded.s, random, REJECTION_BYTES); // Step 5.
        return NCCSIGN_OK;
    }
    const int status = make_key(key, random);
    wipe_key_stack();
    return status;
}

// ---- Loading. Each verdict is public, as the caller is told.

// Check `f_p`, given f f_p.
KERNEL uint32_t differs_from_one(const poly *product) {
    ternary reduced;
    reduce_mod3(&reduced, product, TERNARY_PRODUCT_BITS);
    uint8_t difference = (uint8_t)(reduced.c[0] ^ 1);
    for (size_t i = 1; i < DEGREE; i++)
        difference |= (uint8_t)reduced.c[i];
    return is_nonzero(difference);
}

// Check `shape`, given h f, which is G in a sound key. It destroys that.
KERNEL uint32_t is_misshapen(poly *big_g, const ternary *f) {
    add_multiple(big_g, big_g, inverse_of(3) - 1, big_g);
    uint16_t sum = 0;
    for (size_t i = 0; HRSS && i < N; i++)
        big_g->c[i] = sum -= big_g->c[i];

    ternary g;
    const uint32_t wrong = reduce_to_ternary(&g, big_g) | is_nonzero(big_g->c[DEGREE] & (Q - 1));
    return wrong | (HRSS ? (anticorrelated(f) | anticorrelated(&g)) & 1 : weight_differs(&g));
}

NOINLINE int check_private(struct private_key *key) {
    struct key_workspace work;
    poly *h_q = &work.a, *h = &work.b, *product = &work.e;
    copy_packed(work.packed, key->encoded.h_q);
    unpack_q(h_q, work.packed);
    if (declassified(unpack_3(&work.f, key->encoded.f) | unpack_3(&work.f_p, key->encoded.f_p) |
                     has_padding(work.packed)))
        return NCCSIGN_KEM_KEY_ENCODING;

    widen(&work.wide_f, &work.f);
    prepare(&key->f, &work.wide_f);
    widen(product, &work.f_p);
    multiply(product, &key->f, product);
    if (declassified(differs_from_one(product)))
        return NCCSIGN_KEM_KEY_INVERSE;

    // Of the inverses of h_q, h is the one that sums to 0. Since f is not 0, g is 0 only if h is.
    *h = *h_q;
    const uint32_t invertible = invert_mod_q(h, key, &work);
    uint32_t sum = 0;
    for (size_t i = 0; i < POLY_ROOM; i++)
        sum += h->c[i];
    const uint16_t mean = (uint16_t)(sum * inverse_of(N));
    for (size_t i = 0; i < POLY_ROOM; i++)
        h->c[i] -= mean;
    CLEAR_FROM(h, N);
    multiply(product, &key->f, h);
    if (declassified((1 - invertible) | is_misshapen(product, &work.f)))
        return NCCSIGN_KEM_KEY_SHAPE;

    write_packed(key->encoded_public, h);
    DECLASSIFY(key->encoded_public, PACKED_BYTES); // It is the public key.
    prepare(&key->h_q, h_q);
    widen(product, &work.f_p);
    prepare_ternary(&key->f_p, product);
    return NCCSIGN_OK;
}

static int load_private(struct key_header *header, const uint8_t *bytes, void *scratch) {
    struct private_key *key = (struct private_key *)header;
    (void)scratch;
    memcpy(&key->encoded, bytes, sizeof key->encoded);
    const int status = check_private(key);
    wipe_key_stack();
    return status;
}

static int load_public(struct key_header *header, const uint8_t *bytes) {
    struct public_key *key = (struct public_key *)header;
    copy_packed(key->encoded, bytes);
    if (has_padding(key->encoded))
        return NCCSIGN_KEM_KEY_ENCODING;
    ALIGNED poly h;
    unpack_0(&h, key->encoded);
    prepare(&key->h, &h);
    return NCCSIGN_OK;
}

static void derive_public(struct key_header *key, const struct key_header *private_key) {
    load_public(key, ((const struct private_key *)private_key)->encoded_public);
}

#endif
