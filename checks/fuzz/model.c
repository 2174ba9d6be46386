#include "model.h"

#include "scheme/sponge.h"

#define SECRET_BITS 3
#define TR_OFFSET (2 * SEED_BYTES)
#define SECRETS_OFFSET (3 * SEED_BYTES)

static const struct bytes nothing = {(uint8_t[1]){0}, 0};

static size_t packed_size(kernels set, unsigned bits) {
    return set->n / 8 * bits;
}

static int32_t *new_polynomial(kernels set) {
    return allocate(set->n * sizeof(int32_t));
}

static uint8_t *hints_of(kernels set, struct bytes signature) {
    return signature.data + signature.size - packed_size(set, 1);
}

struct fields t1_fields(kernels set, struct bytes public_key) {
    const size_t t0_size =
        set->private_key_size - SECRETS_OFFSET - packed_size(set, 2 * SECRET_BITS);
    const unsigned d = t0_size * 8 / set->n, bits = (public_key.size - SEED_BYTES) * 8 / set->n;
    const uint32_t most = (set->q + (1 << (d - 1)) - 1) >> d;
    return (struct fields){public_key.data + SEED_BYTES, set->n, bits, 0, most};
}

struct fields secret_fields(kernels set, struct bytes private_key, bool allow_weak) {
    return (struct fields){private_key.data + SECRETS_OFFSET, 2 * set->n, SECRET_BITS, 0,
                           allow_weak ? 3 : 2};
}

struct fields z_fields(kernels set, struct bytes signature) {
    const unsigned bits = __builtin_ctz(2 * set->gamma1);
    const uint32_t beta = 2 * set->tau;
    return (struct fields){signature.data + SEED_BYTES, set->n, bits, beta + 1,
                           2 * set->gamma1 - beta - 1};
}

static uint32_t field_at(struct fields fields, size_t index) {
    const size_t first = index * fields.bits, last = first + fields.bits - 1;
    uint32_t window = 0;
    for (size_t i = last / 8 + 1; i > first / 8; i--)
        window = window << 8 | fields.bytes[i - 1];
    return window >> first % 8 & ((1u << fields.bits) - 1);
}

static uint32_t nearest_valid(struct fields fields, uint32_t value) {
    return value < fields.least ? fields.least : value > fields.most ? fields.most : value;
}

bool in_range(struct fields fields) {
    for (size_t i = 0; i < fields.count; i++) {
        const uint32_t value = field_at(fields, i);
        if (value != nearest_valid(fields, value))
            return false;
    }
    return true;
}

void clamp(struct fields fields) {
    for (size_t i = 0; i < fields.count; i++) {
        const uint32_t value = field_at(fields, i);
        const size_t first = i * fields.bits;
        uint32_t flips = (value ^ nearest_valid(fields, value)) << first % 8;
        for (uint8_t *byte = fields.bytes + first / 8; flips; flips >>= 8)
            *byte++ ^= (uint8_t)flips;
    }
}

static unsigned count_hints(kernels set, struct bytes signature) {
    unsigned count = 0;
    for (size_t i = 0; i < packed_size(set, 1); i++)
        count += __builtin_popcount(hints_of(set, signature)[i]);
    return count;
}

void thin_hints(kernels set, struct bytes signature, unsigned most) {
    uint8_t *byte = signature.data + signature.size - 1;
    for (unsigned count = count_hints(set, signature); count > most; count--) {
        while (*byte == 0)
            byte--;
        *byte &= *byte - 1;
    }
}

static struct bytes shake(size_t rate, struct bytes head, struct bytes tail, size_t size) {
    const struct bytes joined = new_bytes(head.size + tail.size), digest = new_bytes(size);
    memcpy(joined.data, head.data, head.size);
    memcpy(joined.data + head.size, tail.data, tail.size);
    nccsign_probe_shake(digest.data, size, joined.data, joined.size, rate, 1);
    return digest;
}

static struct bytes hash(struct bytes head, struct bytes tail, size_t size) {
    return shake(SHAKE256_RATE, head, tail, size);
}

struct bytes key_hash(struct bytes public_key) {
    return hash(public_key, nothing, SEED_BYTES);
}

// Both kinds of key begin with zeta.
static int32_t *expand_a(kernels set, struct bytes key) {
    const struct bytes zeta = {key.data, SEED_BYTES}, nonce = {(uint8_t[2]){0, 0}, 2};
    const unsigned q_bits = 32 - __builtin_clz(set->q);
    const size_t count = 3 * set->n; // Half or more pass: n is 19 standard deviations below that.
    const struct fields candidates = {shake(SHAKE128_RATE, zeta, nonce, 3 * count).data, count, 24,
                                      1, set->q - 1};
    int32_t *kept = new_polynomial(set), *a_hat = new_polynomial(set);
    for (size_t i = 0, filled = 0; filled < set->n; i++) {
        const uint32_t candidate = field_at(candidates, i) & ((1u << q_bits) - 1);
        if (candidate == nearest_valid(candidates, candidate))
            kept[filled++] = candidate;
    }
    set->order_slots(a_hat, kept);
    return a_hat;
}

struct bytes commitment(kernels set, struct bytes public_key, struct bytes signature) {
    uint16_t *positions = allocate(set->tau * sizeof *positions);
    struct challenge_operand *c = allocate(set->challenge_operand_size);
    const uint32_t signs = set->sample_challenge(positions, signature.data);
    set->prepare_challenge(c, positions, signs);

    int32_t *t1 = new_polynomial(set), *w = new_polynomial(set), *w1 = new_polynomial(set);
    struct t_operand *t1_operand = allocate(set->t_operand_size);
    set->unpack_t1(t1, public_key.data + SEED_BYTES);
    set->prepare_t(t1_operand, t1);
    set->unpack_z(w, signature.data + SEED_BYTES);
    set->recover_w(w, expand_a(set, public_key), c, t1_operand);
    set->decompose(w1, w);
    set->use_hints(w1, w, hints_of(set, signature));

    const unsigned w1_bits = __builtin_ctz((set->q - 1) / (2 * set->gamma2));
    const struct bytes packed = new_bytes(packed_size(set, w1_bits));
    set->pack_w1(packed.data, w1);
    return packed;
}

static struct bytes fitting_c_tilde(kernels set, struct bytes public_key, struct bytes signature,
                                    struct bytes message) {
    const struct bytes mu = hash(key_hash(public_key), message, MU_BYTES);
    return hash(mu, commitment(set, public_key, signature), SEED_BYTES);
}

int verdict(kernels set, struct bytes public_key, struct bytes signature, struct bytes message) {
    if (!in_range(z_fields(set, signature)))
        return NCCSIGN_Z_OUT_OF_RANGE;
    if (count_hints(set, signature) > OMEGA)
        return NCCSIGN_TOO_MANY_HINTS;
    const struct bytes c_tilde = fitting_c_tilde(set, public_key, signature, message);
    return memcmp(signature.data, c_tilde.data, SEED_BYTES) ? NCCSIGN_HASH_DIFFERS : NCCSIGN_OK;
}

void fit_signature(kernels set, struct bytes public_key, struct bytes signature,
                   struct bytes message) {
    memset(public_key.data + SEED_BYTES, 0, public_key.size - SEED_BYTES);
    memcpy(signature.data, fitting_c_tilde(set, public_key, signature, message).data, SEED_BYTES);
}

struct bytes repair_private_key(kernels set, struct bytes private_key) {
    uint8_t *secrets = private_key.data + SECRETS_OFFSET;
    const size_t secret_size = packed_size(set, SECRET_BITS);
    int32_t *t0 = new_polynomial(set), *t1 = new_polynomial(set), *s2 = new_polynomial(set);
    set->unpack_s(t0, secrets);
    set->unpack_s(s2, secrets + secret_size);
    set->ntt(t0, t0);
    set->pointwise(t0, expand_a(set, private_key));
    set->intt(t0);
    set->power2round(t1, t0, s2);

    const struct bytes public_key = new_bytes(set->public_key_size);
    memcpy(public_key.data, private_key.data, SEED_BYTES);
    set->pack_t1(public_key.data + SEED_BYTES, t1);
    memcpy(private_key.data + TR_OFFSET, key_hash(public_key).data, SEED_BYTES);
    set->pack_t0(secrets + 2 * secret_size, t0);
    return public_key;
}
