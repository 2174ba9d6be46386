// The whole scheme for one parameter set on one backend. Each file in sets/ includes this once, so
// that every parameter is a constant to the compiler. The include path chooses the backend.
#include "config.h"

#ifdef SMALL_STACK

#include "schemes/sign/small/once.h"

#else

#include "schemes/sign/once.h"
#include "schemes/sign/sign_many.h"
#ifdef NCCSIGN_PROBES
#include "schemes/sign/kernel_list.h"
#endif

const struct sign_scheme SCHEME = {
    .set =
        {
            .name = SET_NAME,
            .level = LEVEL,
            .public_key_size = sizeof(struct encoded_public_key),
            .private_key_size = sizeof(struct encoded_private_key),
            .signature_size = sizeof(struct encoded_signature),
            .public_memory = MEMORY_FOR(struct public_key),
            .private_memory = MEMORY_FOR(struct private_key),
        },
    .generate = generate,
    .load_private = load_private,
    .load_public = load_public,
    .derive_public = derive_public,
    .encoding = encoding,
    .sign = sign,
    .sign_many = sign_many,
    .verify = verify,
    .begin_item = begin_item,
    .continue_item = continue_item,
    .end_item = end_item,
#ifdef NCCSIGN_PROBES
    .kernels = kernels,
#endif
};

#endif

#include "schemes/sign/one_shot.inc"
