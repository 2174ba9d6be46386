// Verification. The fields are a public key, a signature and the message.
#include "model.h"

enum option {
    CLAMP_Z = 1,
    THIN_HINTS = 2,
    ONE_HINT_TOO_MANY = 4,
    FIT_SIGNATURE = 8
};

void fuzz(struct trial *trial) {
    const kernels ref = trial->ref, vector = trial->libraries[VECTOR].probe(trial->set);
    const struct bytes public_key = take(trial, ref->public_key_size);
    const struct bytes signature = take(trial, ref->signature_size);
    const struct bytes message = take_rest(trial);
    clamp(t1_fields(ref, public_key));
    if (trial->options & CLAMP_Z)
        clamp(z_fields(ref, signature));
    if (trial->options & THIN_HINTS)
        thin_hints(ref, signature, trial->options & ONE_HINT_TOO_MANY ? OMEGA + 1 : OMEGA);
    if (trial->options & FIT_SIGNATURE)
        fit_signature(ref, public_key, signature, message);

    const int expected = verdict(ref, public_key, signature, message);
    for (size_t i = 0; i < LIBRARIES; i++) {
        const struct library *library = &trial->libraries[i];
        const struct bytes key = load_public_key(trial, library, public_key, NCCSIGN_OK);
        REQUIRE(verify(library, key, signature, message) == expected);
        const struct bytes truncated = take(trial, trial->input_size % signature.size);
        REQUIRE(verify(library, key, truncated, message) == NCCSIGN_BAD_ARGUMENT);
    }
    // Wrong arithmetic would reach the same verdict, so compare what was hashed.
    if (expected == NCCSIGN_HASH_DIFFERS)
        REQUIRE(equal(commitment(ref, public_key, signature),
                      commitment(vector, public_key, signature)));
}
