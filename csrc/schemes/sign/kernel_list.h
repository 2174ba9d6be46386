// The kernels that probe.h offers, each with the sizes of its buffers.
#ifndef NCCSIGN_SIGN_KERNEL_LIST_H
#define NCCSIGN_SIGN_KERNEL_LIST_H

#include "common/kernel_table.h"
#include "schemes/sign/verify.h"

#define POLY (N * sizeof(int32_t))
#define SLACK_POLY (POLY + SLOT_SLACK * sizeof(int32_t))
#define A (A_WORDS * sizeof(int32_t))
#define SLACK_Z (PACKED(Z_BITS) + Z_SLACK)
#define STATE sizeof(keccak_state)
#define POSITIONS (TAU * sizeof(uint16_t))
#define CHALLENGE sizeof(struct challenge_operand)
#define SECRET sizeof(struct secret_operand)
#define T sizeof(struct t_operand)
#define NAME_BYTES 64

// Returns the number of stages.
static int name_stage(char name[NAME_BYTES], int64_t stage) {
    strncpy(name, ntt_stage_names[stage], NAME_BYTES - 1);
    return NTT_STAGES;
}

static uint32_t sample_challenge(uint16_t positions[TAU], const uint8_t *c_tilde) {
    struct challenge_sampler sampler;
    start_challenge(&sampler, c_tilde);
    sponge_finish(&sampler.stream);
    memcpy(positions, sampler.positions, POSITIONS);
    return sampler.signs;
}

// ExpandA beside a rider, as if it had already kept `count` candidates: no seed can be found for
// most of the ways to meet a zero.
static bool resume_a(int32_t *a_hat, const int32_t *kept, const uint8_t *zeta, size_t count) {
    struct a_sampler sampler;
    start_a(&sampler, zeta);
    memcpy(sampler.kept, kept, sizeof sampler.kept);
    sampler.count = count;
    sampler.stream.finished = count >= N;
    struct mask rider;
    start_mask(&rider, (const uint8_t[MU_BYTES]){0}, 0);
    sponge_finish_carrying(&sampler.stream, (struct sponge *[]){&rider.stream}, 1);
    return finish_a(&sampler, a_hat);
}

// clang-format off
#define KERNELS(KERNEL) \
    KERNEL(order_slots, order_slots(a, b), POLY, SLACK_POLY) \
    KERNEL(name_stage, result = name_stage(a, number), NAME_BYTES) \
    KERNEL(ntt_stage, ntt_stage(a, b, (unsigned)number), POLY, POLY) \
    KERNEL(intt_stage, intt_stage(a, (unsigned)number), POLY) \
    KERNEL(ntt, ntt(a, b), POLY, POLY) \
    KERNEL(intt, intt(a), POLY) \
    KERNEL(pointwise, pointwise(a, b), POLY, POLY) \
    KERNEL(prepare_a, prepare_a(a), A) \
    KERNEL(times_a, times_a(a, b, c), POLY, SLACK_Z, A) \
    KERNEL(prepare_challenge, prepare_challenge(a, b, (uint32_t)number), CHALLENGE, POSITIONS) \
    KERNEL(prepare_secret, prepare_secret(a, b), SECRET, POLY) \
    KERNEL(prepare_t, prepare_t(a, b), T, POLY) \
    KERNEL(add_secret_product, result = add_secret_product(a, b, c, (int32_t)number), POLY, CHALLENGE, SECRET) \
    KERNEL(add_t0_product, add_t0_product(a, b, c), POLY, CHALLENGE, T) \
    KERNEL(recover_w1, result = recover_w1(a, b, c, d, e), N, SLACK_Z, A, CHALLENGE, T) \
    KERNEL(power2round, power2round(a, b, c), POLY, POLY, POLY) \
    KERNEL(decompose, decompose(a, b), N, POLY) \
    KERNEL(reaches, result = reaches(a, (int32_t)number), POLY) \
    KERNEL(make_hints, result = make_hints(a, b, c), PACKED(1), POLY, N) \
    KERNEL(use_hints, use_hints(a, b), N, PACKED(1)) \
    KERNEL(sample_uniform, result = (int64_t)sample_uniform(a, b), UNIFORM_CANDIDATES * sizeof(int32_t), STATE) \
    KERNEL(resume_a, result = resume_a(a, b, c, (size_t)number), POLY, POLY + UNIFORM_CANDIDATES * sizeof(int32_t), SEED_BYTES) \
    KERNEL(sample_secret, result = (int64_t)sample_secret(a, (size_t)number, b), POLY + SECRET_SLACK * sizeof(int32_t), STATE) \
    KERNEL(sample_challenge, result = sample_challenge(a, b), POSITIONS, SEED_BYTES) \
    KERNEL(pack_z, pack_z(a, b), PACKED(Z_BITS), POLY) \
    KERNEL(pack_w1, pack_w1(a, b), PACKED(W1_BITS), N) \
    KERNEL(pack_halves, pack_halves(a, b), PACKED(W1_BITS), N) \
    KERNEL(pack_t1, pack_t1(a, b), PACKED(T1_BITS), POLY) \
    KERNEL(pack_t0, pack_t0(a, b), PACKED(D), POLY) \
    KERNEL(pack_s, pack_s(a, b), PACKED(S_BITS), POLY) \
    KERNEL(unpack_z, unpack_z(a, b), POLY, PACKED(Z_BITS)) \
    KERNEL(unpack_t1, unpack_t1(a, b), POLY, PACKED(T1_BITS)) \
    KERNEL(unpack_s, unpack_s(a, b), POLY, PACKED(S_BITS))
// clang-format on

DEFINE_KERNEL_TABLE(kernels, KERNELS);

#endif
