// The very kernels that a library runs on, by name, for tests and measurements.
// Only a build with NCCSIGN_PROBES has them, and it holds either signing or the KEMs.
// Nothing here checks its arguments: each scheme's kernels.h states the bounds.
#ifndef NCCSIGN_PROBE_H
#define NCCSIGN_PROBE_H

#include <stddef.h>
#include <stdint.h>

enum {
    NCCSIGN_PROBE_BUFFERS = 6
};

struct nccsign_kernel {
    const char *name;
    size_t sizes[NCCSIGN_PROBE_BUFFERS]; // The bytes of each buffer; 0 past the last.
    // A kernel takes at most one argument that is not a buffer. Its result is 0 if it has none.
    int64_t (*call)(void *const *buffers, int64_t number);
};

// NULL for an unknown set, and past its last kernel.
const struct nccsign_kernel *nccsign_probe_kernel(unsigned set, unsigned index);

// How nccsign_probe_hash has its streams share lanes.
enum nccsign_probe_sharing {
    NCCSIGN_PROBE_ONE_BY_ONE,
    NCCSIGN_PROBE_ALL_TOGETHER,
    NCCSIGN_PROBE_CARRIED_BY_THE_FIRST
};

enum {
    NCCSIGN_PROBE_STREAMS = 12
};

// SHAKE128 (0), SHAKE256 (1) or SHA3-256 (2) of up to NCCSIGN_PROBE_STREAMS inputs that lie end to
// end, as do the outputs. Stream i has in_size + i * growth bytes.
void nccsign_probe_hash(uint8_t *out, size_t out_size, const uint8_t *in, size_t in_size,
                        size_t growth, unsigned function, unsigned streams, unsigned sharing);

#endif
