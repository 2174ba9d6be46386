#include "scheme/sponge.h"

INLINE void add_bytes(uint8_t *restrict state, const uint8_t *restrict bytes, size_t size) {
    size_t i = 0;
    for (; i + 8 <= size; i += 8)
        store64(state + i, load64(state + i) ^ load64(bytes + i));
    for (; i < size; i++)
        state[i] ^= bytes[i];
}

INLINE void add_from(keccak_state *state, size_t rate, size_t start, const uint8_t *bytes,
                     size_t size) {
    add_bytes(state->bytes + start, bytes, size);
    if (start + size < rate) {
        state->bytes[start + size] ^= 0x1f;
        state->bytes[rate - 1] ^= 0x80;
    }
}

void shake_add_block(keccak_state *state, size_t rate, const uint8_t *block, size_t size) {
    if (size == SHAKE256_RATE && rate == SHAKE256_RATE) // A constant size makes straight code.
        add_bytes(state->bytes, block, SHAKE256_RATE);
    else
        add_from(state, rate, 0, block, size);
}

void shake_start(keccak_state *state, size_t rate, const uint8_t *head, size_t head_size,
                 const uint8_t *tail, size_t tail_size) {
    memset(state, 0, sizeof *state);
    memcpy(state->bytes, head, head_size);
    size_t room = rate - head_size;
    add_from(state, rate, head_size, tail, tail_size < room ? tail_size : room);
    for (; tail_size >= room; room = rate) {
        keccak_permute(state);
        tail += room;
        tail_size -= room;
        shake_add_block(state, rate, tail, tail_size < rate ? tail_size : rate);
    }
}

void shake_squeeze(uint8_t *out, size_t size, size_t rate, keccak_state *states, unsigned count) {
    for (size_t done = 0; done < size; done += rate) {
        if (count == 1)
            keccak_permute(states);
        else
            keccak_permute_group(states, count);
        const size_t block = size - done < rate ? size - done : rate;
        for (unsigned i = 0; i < count; i++) {
            if (block == SHAKE256_RATE) // A constant size makes straight code.
                memcpy(out + i * size + done, states[i].bytes, SHAKE256_RATE);
            else
                memcpy(out + i * size + done, states[i].bytes, block);
        }
    }
}

void shake256(uint8_t *out, size_t size, const uint8_t *head, size_t head_size, const uint8_t *tail,
              size_t tail_size) {
    keccak_state state;
    shake_start(&state, SHAKE256_RATE, head, head_size, tail, tail_size);
    shake_squeeze(out, size, SHAKE256_RATE, &state, 1);
}
