// Loading a public key. The fields are the key, and a signature to try it on.
#include "model.h"

enum option {
    CLAMP_T1 = 1,
    ANY_LENGTH = 8
};

static int expected_status(kernels ref, struct bytes public_key) {
    if (public_key.size != ref->public_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    return in_range(t1_fields(ref, public_key)) ? NCCSIGN_OK : NCCSIGN_T1_OUT_OF_RANGE;
}

static struct bytes tr_of(struct bytes key) {
    const size_t padding = -(uintptr_t)key.data % _Alignof(struct key_header);
    return (struct bytes){((struct key_header *)(key.data + padding))->tr, SEED_BYTES};
}

// Only a valid signature shows that a loaded key holds the right a_hat.
static void check_expansion(struct trial *trial, struct bytes public_key) {
    const struct bytes signature = take(trial, trial->ref->signature_size);
    const struct bytes message = take_rest(trial);
    clamp(z_fields(trial->ref, signature));
    thin_hints(trial->ref, signature, OMEGA);
    fit_signature(trial->ref, public_key, signature, message);
    for (size_t i = 0; i < LIBRARIES; i++) {
        const struct library *library = &trial->libraries[i];
        const struct bytes key = load_public_key(trial, library, public_key, NCCSIGN_OK);
        REQUIRE(verify(library, key, signature, message) == NCCSIGN_OK);
    }
}

void fuzz(struct trial *trial) {
    const kernels ref = trial->ref;
    const struct bytes public_key =
        trial->options & ANY_LENGTH ? take_rest(trial) : take(trial, ref->public_key_size);
    if (trial->options & CLAMP_T1 && public_key.size == ref->public_key_size)
        clamp(t1_fields(ref, public_key));

    const int expected = expected_status(ref, public_key);
    for (size_t i = 0; i < LIBRARIES; i++) {
        const struct library *library = &trial->libraries[i];
        const struct bytes key = load_public_key(trial, library, public_key, expected);
        if (expected == NCCSIGN_OK)
            REQUIRE(equal(tr_of(key), key_hash(public_key)));
    }
    if (expected == NCCSIGN_OK)
        check_expansion(trial, public_key);
}
