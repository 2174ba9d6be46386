// Keccak-f[1600], as each backend provides it.
#ifndef NCCSIGN_KECCAK_H
#define NCCSIGN_KECCAK_H

#include "common/compiler.h"
#include "config.h"

#ifdef BACKEND_AVX2
#define KECCAK_MAX_LANES 8
#else
#define KECCAK_MAX_LANES 4
#endif

// The 25 words are little-endian, so a block of output is a prefix of the bytes.
typedef struct {
    _Alignas(8) uint8_t bytes[200];
} keccak_state;

#define keccak_permute PREFIXED(keccak_permute)
void keccak_permute(keccak_state *state);

// Permutes from 1 to KECCAK_MAX_LANES distinct states, side by side where that is quicker.
#define keccak_permute_group PREFIXED(keccak_permute_group)
void keccak_permute_group(keccak_state *const states[], unsigned count);

// The size of the group in which a state costs least: 1, 2, 4 or 8.
#define keccak_lanes PREFIXED(keccak_lanes)
unsigned keccak_lanes(void);

// What further streams cost, as riders beside one that runs anyway.
#define keccak_riding PREFIXED(keccak_riding)
enum keccak_riding {
    KECCAK_NO_RIDERS,
    KECCAK_RIDERS_CHEAP, // They pay if they are sure to be needed.
    KECCAK_RIDERS_FREE
};

enum keccak_riding keccak_riding(void);

// Whether riders go by keccak_permute_carrying, and not as a group.
#define keccak_is_hybrid PREFIXED(keccak_is_hybrid)
bool keccak_is_hybrid(void);

// On a hybrid path: permutes `state`, beside half 0 or half 1 of a permutation of both riders,
// which may be one state. Between the halves their bytes mean nothing to the caller.
#define keccak_permute_carrying PREFIXED(keccak_permute_carrying)
void keccak_permute_carrying(keccak_state *state, keccak_state *const riders[2], unsigned half);

// The same, for a build that has no hybrid.
INLINE void carry_in_turn(keccak_state *state, keccak_state *const riders[2], unsigned half) {
    keccak_permute(state);
    if (half)
        keccak_permute_group(riders, riders[0] == riders[1] ? 1 : 2);
}

#endif
