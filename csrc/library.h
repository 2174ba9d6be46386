// What every library offers, whichever schemes it holds. nccsign.h and kem.h include this.
#ifndef NCCSIGN_LIBRARY_H
#define NCCSIGN_LIBRARY_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum nccsign_kind {
    NCCSIGN_PUBLIC = 1,
    NCCSIGN_PRIVATE = 2
};

enum nccsign_status {
    NCCSIGN_OK = 0,
    NCCSIGN_BAD_ARGUMENT = -1,
    NCCSIGN_RANDOM_FAILED = -40,

    // NCC-Sign
    NCCSIGN_ZETA_MEETS_ZERO = -2,
    NCCSIGN_T1_OUT_OF_RANGE = -3,
    NCCSIGN_SECRET_OUT_OF_RANGE = -4,
    NCCSIGN_KEY_INCONSISTENT = -5,
    NCCSIGN_KEY_WEAK = -6,
    NCCSIGN_TOO_MANY_ATTEMPTS = -7,
    NCCSIGN_Z_OUT_OF_RANGE = -8,
    NCCSIGN_TOO_MANY_HINTS = -9,
    NCCSIGN_HASH_DIFFERS = -10,

    // The KEMs
    NCCSIGN_KEM_SOURCE_STUCK = -20,        // The random bytes give no usable key.
    NCCSIGN_KEM_KEY_OUT_OF_RANGE = -21,    // NTRU+: a value is q or more.
    NCCSIGN_KEM_KEY_DAMAGED = -22,         // NTRU+ and Streamlined NTRU Prime: any other check.
    NCCSIGN_KEM_KEY_ENCODING = -23,        // NTRU: not as packing writes it.
    NCCSIGN_KEM_KEY_INVERSE = -24,         // NTRU: f_p is not the inverse of f.
    NCCSIGN_KEM_KEY_SHAPE = -25,           // NTRU: f and g are not as key generation makes them.
    NCCSIGN_KEM_CIPHERTEXT_REJECTED = -26, // NTRU+: for any reason.
};

// A short description of any status. A positive number, such as a count of attempts, is a success.
const char *nccsign_status_text(int status);

// A source of random bytes, fit for keys. It fills `bytes` and returns 0, or returns anything else
// to end the call with NCCSIGN_RANDOM_FAILED. `context` is what the caller passed beside it.
typedef int nccsign_random(void *context, uint8_t *bytes, size_t size);

// The operating system's source, asked afresh each time. It ignores `context`, and sets errno if it
// fails. A build for firmware does not have it.
int nccsign_system_random(void *context, uint8_t *bytes, size_t size);

// Zeroes memory in a way that the compiler cannot remove.
void nccsign_wipe(void *memory, size_t size);

// The vector backend that this CPU and operating system can run, or NULL. Ask a `ref` library.
const char *nccsign_vector_backend(void);

// The name of a Keccak path that this CPU can run, best first; NULL past the last.
const char *nccsign_keccak_path(unsigned index);
// Picks one of them. The library starts on the first.
int nccsign_use_keccak_path(unsigned index);

// MIDR_EL1 of the core that runs this call; 0 except on Arm under Linux.
uint32_t nccsign_midr(void);

// The name and version of the compiler that built the library.
const char *nccsign_compiler(void);

#ifdef __cplusplus
}
#endif

#endif
