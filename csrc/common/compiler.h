// What the code asks of the compiler beyond C11. gcc and clang provide it.
#ifndef NCCSIGN_COMPILER_H
#define NCCSIGN_COMPILER_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline, unused))
#define NOINLINE static __attribute__((noinline))
#define ALIGNED _Alignas(64)

// Every global symbol has the library's prefix. A private one gets it beside its prototype.
#define PREFIXED(name) nccsign_##name

// A set's own global, such as nccsign_sign1_verify. Its file in sets/ defines SCHEME.
#define OF_SET(name) JOIN_EXPANDED(SCHEME, name)
#define JOIN_EXPANDED(a, b) JOIN(a, b)
#define JOIN(a, b) a##_##b

// A loop with a constant trip count, unrolled so that its arrays live in registers; and one
// whose body already fills them.
#ifdef __clang__
#define UNROLLED_FOR _Pragma("clang loop unroll(full)") for
#define ROLLED_FOR _Pragma("clang loop unroll(disable)") for
// A loop that stays rolled, as under a sanitizer, is only slower.
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define UNROLLED_FOR _Pragma("GCC unroll 32") for
#define ROLLED_FOR _Pragma("GCC unroll 1") for
#endif

// Hides from the optimiser how an integer or a pointer was computed. It emits no instruction.
#define OPAQUE(variable) __asm__("" : "+r"(variable))

// No load or store is moved across this, nor with gcc any other instruction. It emits none.
#define KEEP_ORDER() __asm__ volatile("" : : : "memory")

// To the left, by n modulo 64.
INLINE uint64_t rotate64(uint64_t a, unsigned n) {
    return a << (n & 63) | a >> (-n & 63);
}

INLINE uint64_t little_endian(uint64_t word) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return __builtin_bswap64(word);
#else
    return word;
#endif
}

INLINE uint64_t load64(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

INLINE void store64(uint8_t *bytes, uint64_t word) {
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

#endif
