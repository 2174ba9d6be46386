// The scheme's rules restated over a backend's kernels. The backends share their scheme code, so
// comparing them would miss a fault in it. The model also repairs inputs, to get them past checks.
#ifndef FUZZ_MODEL_H
#define FUZZ_MODEL_H

#include "trial.h"

#define OMEGA 80

typedef const struct nccsign_probe *kernels;

// A packed polynomial inside a key or signature.
struct fields {
    uint8_t *bytes;
    size_t count;
    unsigned bits;
    uint32_t least, most; // The valid values.
};

struct fields t1_fields(kernels set, struct bytes public_key);
struct fields secret_fields(kernels set, struct bytes private_key, bool allow_weak); // s1 and s2
struct fields z_fields(kernels set, struct bytes signature);
bool in_range(struct fields fields);
void clamp(struct fields fields);

// Clears all hints after the first `most`.
void thin_hints(kernels set, struct bytes signature, unsigned most);

// tr
struct bytes key_hash(struct bytes public_key);

// Packed w1, as verification recovers it. t1 must be in range.
struct bytes commitment(kernels set, struct bytes public_key, struct bytes signature);

// What verification must return. t1 must be in range.
int verdict(kernels set, struct bytes public_key, struct bytes signature, struct bytes message);

// Zeroes t1, so that the commitment no longer depends on the challenge, and then sets c_tilde to
// fit. That makes a valid signature of any z and hints within their limits.
void fit_signature(kernels set, struct bytes public_key, struct bytes signature,
                   struct bytes message);

// Sets tr and t0 from zeta, s1 and s2, which must be in range. Returns the public key.
struct bytes repair_private_key(kernels set, struct bytes private_key);

#endif
