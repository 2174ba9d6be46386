// Faults that the checks must find. The linker's --wrap puts these between the library's own
// files, and `plant` names the one to act.
#include "driver.h"
#include "keccak/keccak.h"
#include "scheme/secrets.h"

void __real_keccak_permute(keccak_state *state);
unsigned __real_keccak_masks_at_once(void);
void __real_nccsign_wipe(void *memory, size_t size);
void __real_wipe_stack(void);

static volatile uint8_t sink, table[256];

static bool planted(const char *name) {
    return strcmp(plant, name) == 0;
}

NOINLINE void use_stack(size_t size) {
    volatile uint8_t frame[size];
    while (size--)
        frame[size] = 0;
    sink = frame[0];
}

void __wrap_keccak_permute(keccak_state *state) {
    __real_keccak_permute(state);
    const uint8_t secret = state->bytes[0];
    if (planted("branch") && secret & 1)
        sink = 0;
    if (planted("index"))
        sink = table[secret];
    if (planted("division"))
        sink = (uint8_t)(3329u / (secret + 1u));
    if (planted("overread"))
        sink = ((volatile uint8_t *)state)[sizeof *state];
    if (planted("overflow"))
        sink = (uint8_t)((INT32_MAX - sink + (secret | 1)) >> 8);
    if (planted("large frame"))
        use_stack(64 * 1024);
    if (planted("huge frame"))
        use_stack(128 * 1024);
}

void __wrap_nccsign_wipe(void *memory, size_t size) {
    __real_nccsign_wipe(memory, planted("half wipe") ? size / 2 : size);
}

void __wrap_wipe_stack(void) {
    if (!planted("no stack wipe"))
        __real_wipe_stack();
}

// No fault: it takes signing the way that the SHA3 path does, on a CPU without SHA3.
unsigned __wrap_keccak_masks_at_once(void) {
    return group_masks ? MAX_MASKS_AT_ONCE : __real_keccak_masks_at_once();
}
