// NTRU+ for one parameter set on one backend: each file in sets/ includes this once.
#include "schemes/ntruplus/kernel_list.h"

const struct kem_scheme SCHEME = {
    .set =
        {
            .name = SET_NAME,
            .public_key_size = PACKED_BYTES,
            .private_key_size = sizeof(struct encoded_private_key),
            .ciphertext_size = PACKED_BYTES,
            .shared_secret_size = NCCSIGN_KEM_SECRET_SIZE,
            .public_memory = MEMORY_FOR(struct public_key),
            .private_memory = MEMORY_FOR(struct private_key),
            .encapsulation_random_size = MESSAGE_BYTES,
        },
    .first_request = SEED_BYTES,
    .generate = generate,
    .load_private = load_private,
    .load_public = load_public,
    .derive_public = derive_public,
    .public_encoding = offsetof(struct public_key, encoded),
    .private_encoding = offsetof(struct private_key, encoded),
    .public_encoding_in_private = offsetof(struct private_key, public_key),
    .encapsulate = encapsulate,
    .decapsulate = decapsulate,
    .kernels = kernels,
};
