// Loading a private key, and signing with it. The fields are the key, rnd and the message.
#include "model.h"

enum option {
    CLAMP_SECRETS = 1,
    CLAMP_TO_WEAK = 2,
    REPAIR = 4,
    ALLOW_WEAK = 8,
    HEDGE = 16,
    ANY_LENGTH = 32
};

// Applies the options to the key. Returns what loading must, and the public key if there is one.
static int prepare(const struct trial *trial, struct bytes private_key, struct bytes *public_key) {
    const kernels ref = trial->ref;
    if (private_key.size != ref->private_key_size)
        return NCCSIGN_BAD_ARGUMENT;
    if (trial->options & CLAMP_SECRETS)
        clamp(secret_fields(ref, private_key, trial->options & CLAMP_TO_WEAK));
    if (!in_range(secret_fields(ref, private_key, true)))
        return NCCSIGN_SECRET_OUT_OF_RANGE;

    const struct bytes repaired = trial->options & REPAIR ? private_key : copy(private_key);
    *public_key = repair_private_key(ref, repaired);
    if (!equal(repaired, private_key))
        return NCCSIGN_KEY_INCONSISTENT;
    const bool allowed = in_range(secret_fields(ref, private_key, trial->options & ALLOW_WEAK));
    return allowed ? NCCSIGN_OK : NCCSIGN_KEY_WEAK;
}

void fuzz(struct trial *trial) {
    const kernels ref = trial->ref;
    const struct bytes private_key =
        trial->options & ANY_LENGTH ? take_rest(trial) : take(trial, ref->private_key_size);
    const struct bytes rnd = take(trial, trial->options & HEDGE ? SEED_BYTES : 0);
    const struct bytes message = take_rest(trial);
    struct bytes public_key = {0}, signatures[LIBRARIES];
    int attempts[LIBRARIES];

    const int expected = prepare(trial, private_key, &public_key);
    for (size_t i = 0; i < LIBRARIES; i++) {
        const struct library *library = &trial->libraries[i];
        const struct bytes key = new_key(trial, library, NCCSIGN_PRIVATE);
        const int status = library->load_private(key.data, key.size, trial->set, private_key.data,
                                                 private_key.size, trial->options & ALLOW_WEAK);
        REQUIRE(status == expected);
        REQUIRE(status == NCCSIGN_OK ? exports_as(library, key, private_key) : is_wiped(key));
        if (status != NCCSIGN_OK)
            continue;

        const struct bytes derived = new_key(trial, library, NCCSIGN_PUBLIC);
        REQUIRE(library->derive_public(derived.data, derived.size, key.data) == NCCSIGN_OK);
        REQUIRE(exports_as(library, derived, public_key));

        const struct bytes signature = signatures[i] = new_bytes(ref->signature_size);
        attempts[i] = library->sign(key.data, signature.data, signature.size, message.data,
                                    message.size, rnd.data, rnd.size);
        REQUIRE(attempts[i] == attempts[REF] && equal(signature, signatures[REF]));
        // Beta does not bound a weak key's c s2, so its signatures need not verify.
        if (in_range(secret_fields(ref, private_key, false)))
            REQUIRE(verify(library, derived, signature, message) == NCCSIGN_OK);
    }
}
