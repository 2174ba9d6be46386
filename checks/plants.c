// Faults that the checks must find. The linker's --wrap puts each __wrap_ function between the
// library's own files, and `plant` names the fault to act.
#include "../tools/driver/driver.h"
#include "common/cpu.h"
#include "common/guard.h"

#include "hash/keccak.h"
#include "kem.h"
#include "nccsign.h"

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

char plant[32];
static volatile uint8_t sink, table[256];

static bool planted(const char *name) {
    return *plant && strcmp(plant, name) == 0;
}

// ---- In hashing, which every scheme does to its secrets

NOINLINE void leak(uint8_t secret) {
    if (planted("branch") && secret & 1)
        sink = 0;
    if (planted("index"))
        sink = table[secret];
    if (planted("division"))
        sink = (uint8_t)(3329u / (secret + 1u));
    if (planted("declassification"))
        nccsign_declassify(&secret, 1);
    if (planted("overflow"))
        sink = (uint8_t)((INT32_MAX - sink + (secret | 1)) >> 8);
}

uint8_t last_digest[32]; // No fault: the fuzzer checks this where a verdict would hide it.

static void permuted(const keccak_state *state) {
    memcpy(last_digest, state->bytes, sizeof last_digest);
    leak(state->bytes[0]);
}

WRAP(void, nccsign_keccak_permute, keccak_state *state) {
    __real_nccsign_keccak_permute(state);
    permuted(state);
}

WRAP(void, nccsign_keccak_permute_group, keccak_state *const states[], unsigned count) {
    __real_nccsign_keccak_permute_group(states, count);
    permuted(states[0]);
}

WRAP(void, nccsign_keccak_permute_carrying, keccak_state *state, keccak_state *const riders[2],
     unsigned half) {
    __real_nccsign_keccak_permute_carrying(state, riders, half);
    permuted(state);
}

WRAP(void, nccsign_sha512_blocks, uint64_t *state, const uint8_t *in, size_t blocks) {
    __real_nccsign_sha512_blocks(state, in, blocks);
    leak((uint8_t)*state);
}

// No fault: the schemes then group their streams as on the SHA3 and AVX-512 paths, which Valgrind
// cannot run.
WRAP(enum keccak_riding, nccsign_keccak_riding, void) {
    const bool free = planted("free riders") || planted("eight lanes");
    return free ? KECCAK_RIDERS_FREE : __real_nccsign_keccak_riding();
}

WRAP(unsigned, nccsign_keccak_lanes, void) {
    return planted("eight lanes") ? KECCAK_MAX_LANES : __real_nccsign_keccak_lanes();
}

// ---- In wiping

// Of the stack's wipes so far, the size of the one that had least to spare, and how much that was.
int64_t tightest_wipe[2] = {0, INT64_MAX};

#define BELOW_WIPE 256 // These bound the frames of a wipe itself, around the memory that it zeroes.
#define ABOVE_WIPE 128

INLINE bool is_in_own_frames(const volatile uint8_t *at, const uint8_t *memory) {
    return at >= memory - BELOW_WIPE && at < memory + 16;
}

// Paints whichever of these bytes the present wipe, and its callers, are not using.
INLINE void repaint(volatile uint8_t *from, size_t count, const uint8_t *memory, size_t size) {
    for (volatile uint8_t *at = from; at < from + count && at < memory + size; at++)
        if (!is_in_own_frames(at, memory))
            *at = PAINT;
}

// It leaves paint behind, so that the next wipe of the same call can be measured too.
static void measure_wipe(uint8_t *memory, size_t size) {
    static uint8_t *last_start, *last_end;
    if (tightest_wipe[0]) {
        repaint(last_start - BELOW_WIPE, BELOW_WIPE + 16, memory, size);
        repaint(last_end, ABOVE_WIPE, memory, size);
    }
    last_start = memory, last_end = memory + size;
    const volatile uint8_t *used = painted_stack();
    while (used < memory + size && (*used == PAINT || is_in_own_frames(used, memory)))
        used++;
    if (used - memory < tightest_wipe[1])
        tightest_wipe[0] = (int64_t)size, tightest_wipe[1] = used - memory;
    memset(memory, PAINT, size);
}

NOINLINE void use_stack(size_t size) {
    volatile uint8_t frame[size];
    while (size--)
        frame[size] = 0;
    sink = frame[0];
}

WRAP(void, nccsign_wipe, void *memory, size_t size) {
    if (planted("count in 8 bits") && size == NCCSIGN_MAX_BATCH * NCCSIGN_MU_SIZE)
        size = 0;
    if (planted("measured wipe") && (uintptr_t)memory - (uintptr_t)painted_stack() < STACK)
        memset(memory, PAINT, size);
    else
        __real_nccsign_wipe(memory, planted("half wipe") ? size / 2 : size);
}

WRAP(void, nccsign_wipe_dead_frames, uint8_t *memory, size_t size) {
    if (planted("measured wipe"))
        measure_wipe(memory, size);
    else if (!planted("no stack wipe"))
        __real_nccsign_wipe_dead_frames(memory, planted("half wipe") ? size / 2 : size);
    if (planted("overread"))
        sink = memory[size];
    if (planted("large frame"))
        use_stack(64 * 1024);
    if (planted("huge frame"))
        use_stack(128 * 1024);
}

// ---- Around a call that handles a secret

// No fault: QEMU's "max" CPU has the DIT register, but before version 8.2 does not say so.
bool has_dit;

WRAP(bool, nccsign_cpu_has, unsigned features) {
    return __real_nccsign_cpu_has(features) || (features == CPU_DIT && has_dit);
}

WRAP(bool, nccsign_enter_secret_call, void) {
    return !planted("no DIT") && __real_nccsign_enter_secret_call();
}

WRAP(int, nccsign_leave_secret_call, bool timing_changed, int result) {
    if (planted("registers kept"))
        return result;
    return __real_nccsign_leave_secret_call(timing_changed && !planted("DIT left on"), result);
}

// ---- For the fuzzer. Valid inputs set off none of these, so it has to find each.

WRAP(int, nccsign_verify, const void *key, const uint8_t *signature, size_t size,
     const uint8_t *message, size_t message_size) {
    const int status = __real_nccsign_verify(key, signature, size, message, message_size);
    if (planted("uncounted hints") && status == NCCSIGN_TOO_MANY_HINTS)
        return NCCSIGN_HASH_DIFFERS;
    if (planted("read past signature") && status == NCCSIGN_HASH_DIFFERS)
        sink = signature[size];
    if (planted("wrong commitment") && status == NCCSIGN_HASH_DIFFERS)
        return __real_nccsign_verify(key, signature, size, signature, size);
    return status;
}

WRAP(int, nccsign_load_public, void *key, size_t key_size, unsigned set, const uint8_t *bytes,
     size_t size) {
    const int status = __real_nccsign_load_public(key, key_size, set, bytes, size);
    return planted("unchecked t1") && status == NCCSIGN_T1_OUT_OF_RANGE ? NCCSIGN_OK : status;
}

WRAP(int, nccsign_load_private, void *key, size_t key_size, unsigned set, const uint8_t *bytes,
     size_t size, int allow_weak) {
    allow_weak |= planted("weak key accepted");
    const int status = __real_nccsign_load_private(key, key_size, set, bytes, size, allow_weak);
    return planted("signed overflow") && status == NCCSIGN_KEY_INCONSISTENT ? INT32_MIN + status
                                                                            : status;
}

WRAP(int, nccsign_kem_load_private, void *key, size_t key_size, unsigned set, const uint8_t *bytes,
     size_t size, void *scratch, size_t scratch_size) {
    const int status =
        __real_nccsign_kem_load_private(key, key_size, set, bytes, size, scratch, scratch_size);
    if (planted("read past key") && status < NCCSIGN_BAD_ARGUMENT)
        sink = bytes[size];
    return status;
}

// As if it compared only the first half of a ciphertext: the rest is taken from the first call's.
WRAP(int, nccsign_kem_decapsulate, const void *key, uint8_t *secret, size_t secret_size,
     const uint8_t *ciphertext, size_t size) {
    static uint8_t first[2048];
    static size_t kept;
    if (planted("half a comparison") && (!kept || kept == size)) {
        ciphertext = memcpy(first, ciphertext, kept ? size / 2 : size);
        kept = size;
    }
    return __real_nccsign_kem_decapsulate(key, secret, secret_size, ciphertext, size);
}

// Two one-shot calls that let a failure pass.
WRAP(int, nccsign_sign1_verify, const uint8_t *signature, size_t size, const uint8_t *message,
     size_t message_size, const uint8_t *key, size_t key_size) {
    const int status =
        __real_nccsign_sign1_verify(signature, size, message, message_size, key, key_size);
    return planted("lax one-shot") && status == NCCSIGN_Z_OUT_OF_RANGE ? NCCSIGN_OK : status;
}

WRAP(int, nccsign_ntruplus768_decapsulate, uint8_t *secret, const uint8_t *ciphertext, size_t size,
     const uint8_t *key) {
    const int status = __real_nccsign_ntruplus768_decapsulate(secret, ciphertext, size, key);
    return planted("lax one-shot") ? NCCSIGN_OK : status;
}
