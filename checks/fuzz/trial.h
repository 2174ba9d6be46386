// One run of a target on one input.
//
// An input is a byte that picks the set and the Keccak path, a byte of options, and the target's
// fields end to end. A short input is repeated to fill them, which makes extreme polynomials.
// The low three options repair the fields, and leave valid ones as they are.
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include "library.h"
#include "scheme/instance.h"

enum {
    REF,
    VECTOR,
    LIBRARIES
};

struct bytes {
    uint8_t *data;
    size_t size;
};

struct trial {
    unsigned set, options;
    struct library libraries[LIBRARIES];
    const struct nccsign_probe *ref;
    const uint8_t *input;
    size_t input_size, taken;
};

// Each target defines this.
void fuzz(struct trial *trial);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// These last until the trial ends, and have exactly the size asked for, so that ASan sees overruns.
void *allocate(size_t size);
struct bytes new_bytes(size_t size);
struct bytes copy(struct bytes original);
struct bytes new_key(const struct trial *trial, const struct library *library, unsigned kind);
struct bytes take(struct trial *trial, size_t size);
struct bytes take_rest(struct trial *trial);

// Aborts, and so has libFuzzer save the input, unless the condition holds.
#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(bool holds, const char *condition, const char *file, int line);

bool equal(struct bytes a, struct bytes b);
bool is_wiped(struct bytes memory);
bool exports_as(const struct library *library, struct bytes key, struct bytes encoded);

// Requires the status, and that the key then holds the same bytes, or nothing.
struct bytes load_public_key(const struct trial *trial, const struct library *library,
                             struct bytes encoded, int expected);
int verify(const struct library *library, struct bytes key, struct bytes signature,
           struct bytes message);

#endif
