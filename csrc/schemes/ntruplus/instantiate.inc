// NTRU+ for one parameter set on one backend: each file in sets/ includes this once.
#include "config.h"

#ifdef SMALL_STACK

#include "schemes/ntruplus/small/once.h"

#else

#include "schemes/ntruplus/exchange.h"
#ifdef NCCSIGN_PROBES
#include "schemes/ntruplus/kernel_list.h"
#endif

const struct kem_scheme SCHEME = {
    .set =
        {
            .name = SET_NAME,
            .public_key_size = PUBLIC_KEY_BYTES,
            .private_key_size = PRIVATE_KEY_BYTES,
            .ciphertext_size = CIPHERTEXT_BYTES,
            .shared_secret_size = NCCSIGN_KEM_SECRET_SIZE,
            .public_memory = MEMORY_FOR(struct public_key),
            .private_memory = MEMORY_FOR(struct private_key),
            .encapsulation_random_size = COINS_BYTES,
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
#ifdef NCCSIGN_PROBES
    .kernels = kernels,
#endif
};

#include "schemes/kem/once.inc"

#endif

#include "schemes/kem/one_shot.inc"
