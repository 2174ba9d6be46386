// The specification's samplers: ExpandA, ExpandS, ExpandMask and Challenge.

static void start_stream(keccak_state *state, size_t rate, const uint8_t *seed, size_t seed_size,
                         unsigned nonce) {
    const uint8_t le16[2] = {(uint8_t)nonce, (uint8_t)(nonce >> 8)};
    shake_start(state, rate, seed, seed_size, le16, sizeof le16);
}

// ExpandA under way. The stream comes first in a pair of states, so that another can run beside it.
struct a_sampler {
    int32_t kept[N + UNIFORM_CANDIDATES];
    size_t count;
    keccak_state states[2];
};

static void start_a(struct a_sampler *sampler, const uint8_t zeta[SEED_BYTES]) {
    start_stream(sampler->states, SHAKE128_RATE, zeta, SEED_BYTES, 0);
    sampler->count = 0;
}

static void take_a_block(struct a_sampler *sampler) {
    sampler->count += sample_uniform(sampler->kept + sampler->count, sampler->states[0].bytes);
}

// Computes tr = H(pk) in the second lane, while the first makes headway with ExpandA.
static void hash_beside_a(struct a_sampler *sampler, uint8_t tr[SEED_BYTES],
                          const struct encoded_public_key *pk) {
    static_assert((sizeof *pk / SHAKE256_RATE + 1) * UNIFORM_CANDIDATES <= N, "ExpandA is longer");
    keccak_state *hash = &sampler->states[1];
    memset(hash, 0, sizeof *hash);
    for (size_t done = 0; done <= sizeof *pk; done += SHAKE256_RATE) {
        size_t left = sizeof *pk - done;
        shake_add_block(hash, SHAKE256_RATE, (const uint8_t *)pk + done,
                        left < SHAKE256_RATE ? left : SHAKE256_RATE);
        keccak_permute_group(sampler->states, 2);
        take_a_block(sampler);
    }
    memcpy(tr, hash->bytes, SEED_BYTES);
}

INLINE int32_t min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

// Zeros turn up in about one key in 5,000, so they are sought afterwards and not while sampling.
static bool drop_zeros(struct a_sampler *sampler) {
    const int32_t *kept = sampler->kept;
    int32_t least = Q;
    for (size_t i = 0; i < N / 4; i++)
        least = min(least,
                    min(min(kept[i], kept[i + N / 4]), min(kept[i + N / 2], kept[i + 3 * N / 4])));
    if (least > 0)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < sampler->count; i++)
        if (sampler->kept[i] != 0)
            sampler->kept[count++] = sampler->kept[i];
    sampler->count = count;
    return true;
}

// Returns whether ExpandA met a zero.
NOINLINE bool finish_a(struct a_sampler *sampler, int32_t *a_hat) {
    for (bool met_zero = false;; met_zero = true) {
        while (sampler->count < N) {
            keccak_permute(sampler->states);
            take_a_block(sampler);
        }
        if (!drop_zeros(sampler)) {
            order_slots(a_hat, sampler->kept);
            return met_zero;
        }
    }
}

// ExpandS for s1 and s2 together, from the overlapping seeds in 96 bytes.
static void expand_secrets(int32_t s[2][N + SECRET_SLACK], const uint8_t *seeds) {
    keccak_state states[2];
    size_t count[2] = {0, 0};
    for (size_t i = 0; i < 2; i++)
        start_stream(&states[i], SHAKE256_RATE, seeds + i * SEED_BYTES, 2 * SEED_BYTES, 0);
    while (count[0] < N || count[1] < N) {
        keccak_permute_group(states, 2);
        for (size_t i = 0; i < 2; i++)
            count[i] += sample_secret(s[i] + count[i], N - count[i], states[i].bytes);
    }
}

// The packed masks of `count` attempts from kappa on, end to end.
static void expand_masks(uint8_t *masks, const uint8_t rho[MU_BYTES], unsigned kappa,
                         unsigned count) {
    keccak_state states[MAX_MASKS_AT_ONCE];
    for (unsigned i = 0; i < count; i++)
        start_stream(&states[i], SHAKE256_RATE, rho, MU_BYTES, kappa + i);
    shake_squeeze(masks, PACKED(Z_BITS), SHAKE256_RATE, states, count);
}

// Challenge, as the positions of its tau terms. Returns their signs.
NOINLINE uint32_t sample_challenge(uint16_t *positions, const uint8_t *c_tilde) {
    const unsigned low_bits = N > 2048 ? 4 : 3;
    keccak_state state;
    shake_start(&state, SHAKE256_RATE, c_tilde, SEED_BYTES, NO_BYTES, 0);
    keccak_permute(&state);
    const uint32_t signs = (uint32_t)load64(state.bytes);

    uint8_t term_at[N] = {0}; // 1 + the term's index, or 0 where c is 0
    size_t next = sizeof signs;
    for (unsigned term = 0; term < TAU; next += 2) {
        if (next == SHAKE256_RATE) {
            keccak_permute(&state);
            next = 0;
        }
        unsigned i = N - TAU + term;
        unsigned j = (unsigned)state.bytes[next] << low_bits |
                     (state.bytes[next + 1] & ((1u << low_bits) - 1));
        if (j > i)
            continue;
        const uint8_t displaced = term_at[j];
        term_at[i] = displaced;
        if (displaced)
            positions[displaced - 1] = (uint16_t)i;
        term_at[j] = (uint8_t)(term + 1);
        positions[term] = (uint16_t)j;
        term++;
    }
    return signs;
}

static void expand_challenge(struct challenge_operand *c, const uint8_t c_tilde[SEED_BYTES]) {
    uint16_t positions[TAU];
    uint32_t signs = sample_challenge(positions, c_tilde);
    prepare_challenge(c, positions, signs);
}

// c_tilde = H(mu || pack(w1))
static void hash_commitment(uint8_t c_tilde[SEED_BYTES], const uint8_t mu[MU_BYTES],
                            const int32_t *w1, uint8_t scratch[PACKED(W1_BITS)]) {
    pack_w1(scratch, w1);
    shake256(c_tilde, SEED_BYTES, mu, MU_BYTES, scratch, PACKED(W1_BITS));
}
