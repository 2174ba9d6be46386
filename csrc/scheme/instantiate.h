// The whole scheme for one parameter set on one backend. Each file in sets/ includes this once, so
// that every parameter is a constant to the compiler. The include path chooses the backend.
#include "scheme/instance.h"
#include "scheme/kernels.h"

#include "backend.h"
#include "scheme/transform.h"

#include "scheme/contracts.h"

#include "scheme/encoding.h"
#include "scheme/expand.h"
#include "scheme/keys.h"
#include "scheme/sign.h"
#include "scheme/verify.h"

const struct instance INSTANCE = {
    .public_memory = sizeof(struct public_key),
    .private_memory = sizeof(struct private_key),
    .generate = generate,
    .load_private = load_private,
    .load_public = load_public,
    .derive_public = derive_public,
    .export_key = export_key,
    .sign = sign,
    .verify = verify,
    .probe =
        {
            .n = N,
            .tau = TAU,
            .q = Q,
            .gamma1 = GAMMA1,
            .gamma2 = GAMMA2,
            .public_key_size = sizeof(struct encoded_public_key),
            .private_key_size = sizeof(struct encoded_private_key),
            .signature_size = sizeof(struct encoded_signature),
            .challenge_operand_size = sizeof(struct challenge_operand),
            .secret_operand_size = sizeof(struct secret_operand),
            .t_operand_size = sizeof(struct t_operand),
            .ntt_stages = NTT_STAGES,
            .ntt_stage_names = ntt_stage_names,
            .ntt_stage = ntt_stage,
            .intt_stage = intt_stage,
            .order_slots = order_slots,
            .ntt = CHECKED(ntt),
            .intt = CHECKED(intt),
            .pointwise = CHECKED(pointwise),
            .prepare_challenge = CHECKED(prepare_challenge),
            .prepare_secret = CHECKED(prepare_secret),
            .prepare_t = CHECKED(prepare_t),
            .add_secret_product = CHECKED(add_secret_product),
            .add_t0_product = CHECKED(add_t0_product),
            .recover_w = CHECKED(recover_w),
            .power2round = CHECKED(power2round),
            .decompose = CHECKED(decompose),
            .reaches = CHECKED(reaches),
            .make_hints = CHECKED(make_hints),
            .use_hints = use_hints,
            .sample_uniform = CHECKED(sample_uniform),
            .sample_secret = CHECKED(sample_secret),
            .sample_challenge = sample_challenge,
            .pack_z = pack_z,
            .pack_w1 = pack_w1,
            .pack_t1 = pack_t1,
            .pack_t0 = pack_t0,
            .pack_s = pack_s,
            .unpack_z = unpack_z,
            .unpack_t1 = unpack_t1,
            .unpack_s = unpack_s,
        },
};
