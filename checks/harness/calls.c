// Each call by name: the functions of nccsign.h, then the kernels of probe.h.
#include "driver.h"
#include "nccsign.h"
#include "probe.h"

#include <string.h>

#define WHOLE(buffer) (buffer).at, (buffer).size

#define FUNCTION(label, expression)                                                                \
    if (strcmp(call->name, #label) == 0) {                                                         \
        call->result = (int32_t)(expression);                                                      \
        return;                                                                                    \
    }
#define PROCEDURE(label, statement) FUNCTION(label, (statement, 0))
#define KERNEL(label, ...) PROCEDURE(label, probe->label(__VA_ARGS__))
#define VALUED_KERNEL(label, ...) FUNCTION(label, probe->label(__VA_ARGS__))

char plant[32];
bool group_masks;

static int use_keccak_path(const char *name) {
    for (unsigned index = 0; nccsign_keccak_path(index); index++)
        if (strcmp(nccsign_keccak_path(index), name) == 0)
            return nccsign_use_keccak_path(index);
    return NCCSIGN_BAD_ARGUMENT;
}

void perform(struct call *call) {
    const unsigned set = call->set;
    const int32_t number = call->number;
    const struct buffer sk = call->private_key, pk = call->public_key;
    const struct buffer a = call->buffers[0], b = call->buffers[1], c = call->buffers[2],
                        d = call->buffers[3];
    const struct nccsign_probe *probe = nccsign_probe(set);

    FUNCTION(generate, nccsign_generate(WHOLE(sk), set, WHOLE(a), WHOLE(b)))
    FUNCTION(load_private, nccsign_load_private(WHOLE(sk), set, WHOLE(a), number))
    FUNCTION(load_public, nccsign_load_public(WHOLE(pk), set, WHOLE(a)))
    FUNCTION(derive_public, nccsign_derive_public(WHOLE(pk), sk.at))
    FUNCTION(export_private, nccsign_export(sk.at, WHOLE(a)))
    FUNCTION(export_public, nccsign_export(pk.at, WHOLE(a)))
    FUNCTION(sign, nccsign_sign(sk.at, WHOLE(a), WHOLE(b), WHOLE(c)))
    FUNCTION(sign_mu, nccsign_sign_mu(sk.at, WHOLE(a), WHOLE(b), WHOLE(c)))
    FUNCTION(verify, nccsign_verify(pk.at, WHOLE(a), WHOLE(b)))
    FUNCTION(key_memory, nccsign_key_memory(set, (unsigned)number))
    FUNCTION(use_keccak_path, use_keccak_path(a.at))
    PROCEDURE(plant, strncpy(plant, a.at, sizeof plant - 1))
    PROCEDURE(group_masks, group_masks = number)
    PROCEDURE(read_key, memcpy(a.at, number == NCCSIGN_PRIVATE ? sk.at : pk.at, a.size))
    PROCEDURE(write_key, memcpy(number == NCCSIGN_PRIVATE ? sk.at : pk.at, a.at, a.size))

    FUNCTION(max_streams, nccsign_probe_max_streams())
    PROCEDURE(shake256, nccsign_probe_shake(a.at, a.size / (size_t)number, b.at,
                                            b.size / (size_t)number, 136, (unsigned)number))
    FUNCTION(challenge_operand_size, probe->challenge_operand_size)
    FUNCTION(secret_operand_size, probe->secret_operand_size)
    FUNCTION(t_operand_size, probe->t_operand_size)

    KERNEL(order_slots, a.at, b.at)
    KERNEL(ntt, a.at, b.at)
    KERNEL(intt, a.at)
    KERNEL(pointwise, a.at, b.at)
    KERNEL(prepare_challenge, a.at, b.at, (uint32_t)number)
    KERNEL(prepare_secret, a.at, b.at)
    KERNEL(prepare_t, a.at, b.at)
    KERNEL(add_secret_product, a.at, b.at, c.at)
    KERNEL(add_t0_product, a.at, b.at, c.at)
    KERNEL(recover_w, a.at, b.at, c.at, d.at)
    KERNEL(power2round, a.at, b.at, c.at)
    KERNEL(decompose, a.at, b.at)
    VALUED_KERNEL(reaches, a.at, number)
    VALUED_KERNEL(make_hints, a.at, b.at, c.at)
    KERNEL(use_hints, a.at, b.at, c.at)
    VALUED_KERNEL(sample_uniform, a.at, b.at)
    VALUED_KERNEL(sample_secret, a.at, (size_t)number, b.at)
    VALUED_KERNEL(sample_challenge, a.at, b.at)
    KERNEL(pack_z, a.at, b.at)
    KERNEL(pack_w1, a.at, b.at)
    KERNEL(pack_t1, a.at, b.at)
    KERNEL(pack_t0, a.at, b.at)
    KERNEL(pack_s, a.at, b.at)
    KERNEL(unpack_z, a.at, b.at)
    KERNEL(unpack_t1, a.at, b.at)
    KERNEL(unpack_s, a.at, b.at)
    fail("no such call");
}
