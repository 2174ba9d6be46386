#include "hash/shake.h"
#include "hash/keccak.h"

INLINE uint8_t *state_of(struct shake *shake) {
    return (uint8_t *)shake->lanes;
}

INLINE void permute_if_full(struct shake *shake) {
    if (shake->position == shake->rate) {
        keccak_permute((keccak_state *)shake->lanes);
        shake->position = 0;
    }
}

// How much of `size` the block has room for.
INLINE size_t part_of(const struct shake *shake, size_t size) {
    const size_t room = shake->rate - shake->position;
    return size < room ? size : room;
}

void shake_start(struct shake *shake, unsigned rate) {
    *shake = (struct shake){.rate = rate};
}

void shake_absorb(struct shake *shake, const uint8_t *restrict bytes, size_t size) {
    for (size_t part; size; bytes += part, size -= part) {
        uint8_t *state = state_of(shake) + shake->position;
        part = part_of(shake, size);
        for (size_t i = 0; i < part; i++)
            state[i] ^= bytes[i];
        shake->position += (uint32_t)part;
        permute_if_full(shake);
    }
}

void shake_finish(struct shake *shake) {
    state_of(shake)[shake->position] ^= 0x1f;
    state_of(shake)[shake->rate - 1] ^= 0x80;
    shake->position = shake->rate;
}

void shake_squeeze(struct shake *shake, uint8_t *bytes, size_t size) {
    for (size_t part; size; bytes += part, size -= part) {
        permute_if_full(shake);
        part = part_of(shake, size);
        memcpy(bytes, state_of(shake) + shake->position, part);
        shake->position += (uint32_t)part;
    }
}
