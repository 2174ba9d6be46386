// The whole scheme for one parameter set on one backend. Each file in sets/ includes this once.
#include "schemes/sntrup/exchange.h"
#ifdef NCCSIGN_PROBES
#include "schemes/sntrup/kernel_list.h"
#endif

const struct kem_scheme SCHEME = {
    .set =
        {
            .name = SET_NAME,
            .public_key_size = PUBLIC_KEY_BYTES,
            .private_key_size = PRIVATE_KEY_BYTES,
            .ciphertext_size = CIPHERTEXT_BYTES,
            .shared_secret_size = HASH_BYTES,
            .public_memory = MEMORY_FOR(struct public_key),
            .private_memory = MEMORY_FOR(struct private_key),
            .scratch_size = MEMORY_FOR(struct inversion_memory),
            .encapsulation_random_size = COINS_BYTES,
        },
    .first_request = SAMPLE_BYTES,
    .generate = generate,
    .load_private = load_private,
    .load_public = load_public,
    .derive_public = derive_public,
    .public_encoding = offsetof(struct public_key, public_part.encoded.bytes),
    .private_encoding = offsetof(struct private_key, encoded),
    .public_encoding_in_private = offsetof(struct private_key, encoded.pk),
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
#ifdef NCCSIGN_PROBES
    .kernels = kernels,
#endif
};

#include "schemes/kem/once.inc"
#include "schemes/kem/one_shot.inc"
