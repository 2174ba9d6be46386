// The very kernels that signatures run on, by pointer, for tests and measurements.
// Nothing here checks its arguments: scheme/kernels.h states the sizes and bounds.
#ifndef NCCSIGN_PROBE_H
#define NCCSIGN_PROBE_H

#include <stddef.h>
#include <stdint.h>

struct challenge_operand;
struct secret_operand;
struct t_operand;

struct nccsign_probe {
    size_t n, tau;
    int32_t q, gamma1, gamma2;
    size_t public_key_size, private_key_size, signature_size;
    size_t challenge_operand_size, secret_operand_size, t_operand_size;

    // ntt runs stages 0, 1, ... in turn, and intt runs them backwards.
    unsigned ntt_stages;
    const char *const *ntt_stage_names;
    void (*ntt_stage)(int32_t *out, const int32_t *in, unsigned stage);
    void (*intt_stage)(int32_t *f, unsigned stage);

    void (*order_slots)(int32_t *out, const int32_t *in);
    void (*ntt)(int32_t *out, const int32_t *in);
    void (*intt)(int32_t *f);
    void (*pointwise)(int32_t *f_hat, const int32_t *a_hat);

    void (*prepare_challenge)(struct challenge_operand *c, const uint16_t *positions,
                              uint32_t signs);
    void (*prepare_secret)(struct secret_operand *out, const int32_t *s);
    void (*prepare_t)(struct t_operand *out, const int32_t *t);
    void (*add_secret_product)(int32_t *f, const struct challenge_operand *c,
                               const struct secret_operand *s);
    void (*add_t0_product)(int32_t *f, const struct challenge_operand *c,
                           const struct t_operand *t0);
    void (*recover_w)(int32_t *z, const int32_t *a_hat, const struct challenge_operand *c,
                      const struct t_operand *t1);

    void (*power2round)(int32_t *t1, int32_t *t0, const int32_t *s2);
    void (*decompose)(int32_t *w1, int32_t *w);
    uint32_t (*reaches)(const int32_t *f, int32_t bound);
    uint32_t (*make_hints)(uint8_t *hints, const int32_t *v, const int32_t *w1);
    void (*use_hints)(int32_t *w1, const int32_t *w0, const uint8_t *hints);

    size_t (*sample_uniform)(int32_t *out, const uint8_t *state);
    size_t (*sample_secret)(int32_t *out, size_t wanted, const uint8_t *state);
    uint32_t (*sample_challenge)(uint16_t *positions, const uint8_t *c_tilde);

    void (*pack_z)(uint8_t *out, const int32_t *f);
    void (*pack_w1)(uint8_t *out, const int32_t *f);
    void (*pack_t1)(uint8_t *out, const int32_t *f);
    void (*pack_t0)(uint8_t *out, const int32_t *f);
    void (*pack_s)(uint8_t *out, const int32_t *f);
    void (*unpack_z)(int32_t *f, const uint8_t *in);
    void (*unpack_t1)(int32_t *f, const uint8_t *in);
    void (*unpack_s)(int32_t *f, const uint8_t *in);
};

// NULL for an unknown set.
const struct nccsign_probe *nccsign_probe(unsigned set);

// SHAKE128 (rate 168) or SHAKE256 (rate 136) of `streams` inputs that lie end to end, as do the
// outputs. Two or more streams are squeezed together; the most is nccsign_probe_max_streams().
void nccsign_probe_shake(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size,
                         size_t rate, unsigned streams);
unsigned nccsign_probe_max_streams(void);

#endif
