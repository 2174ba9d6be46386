// Whole lanes go straight between the caller's bytes and the state; part of one, through a copy.
#include "hash/shake.h"
#include "m4/keccak.h"

INLINE size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Fewer than 8, for which a call of memcpy would cost more time and stack than it saves.
INLINE void copy_few(uint8_t *to, const uint8_t *from, size_t size) {
    do {
        uint8_t byte = *from++;
        OPAQUE(byte);
        *to++ = byte;
    } while (--size);
}

void shake_start(struct shake *shake, unsigned rate) {
    shake->rate = rate;
    shake->position = 0;
    uint32_t zero = 0;
    OPAQUE(zero); // Or it is a call of memset, which is slower and which a verifier does not need.
    for (uint64_t *row = shake->lanes; row != shake->lanes + 25; row += 5)
        UNROLLED_FOR (size_t x = 0; x < 5; x++)
            row[x] = zero;
}

void shake_absorb(struct shake *shake, const uint8_t *bytes, size_t size) {
    while (size) {
        const size_t at = shake->position;
        size_t step = least(size, shake->rate - at) & ~(size_t)7;
        if (step && at % 8 == 0) {
            nccsign_keccak_add_lanes(shake->lanes, at / 8, bytes, step / 8);
        } else {
            uint8_t lane[8] = {0};
            step = least(size, 8 - at % 8);
            copy_few(lane + at % 8, bytes, step);
            nccsign_keccak_add_lanes(shake->lanes, at / 8, lane, 1);
        }
        bytes += step, size -= step, shake->position += step;
        if (shake->position == shake->rate) {
            shake->position = 0;
            nccsign_keccak_rounds(shake->lanes);
        }
    }
}

void shake_finish(struct shake *shake) {
    static const uint8_t domain[15] = {[7] = 0x1f}, last_bit[8] = {[7] = 0x80};
    const size_t at = shake->position;
    nccsign_keccak_add_lanes(shake->lanes, at / 8, domain + 7 - at % 8, 1);
    shake->position = shake->rate;
    nccsign_keccak_add_lanes(shake->lanes, shake->rate / 8 - 1, last_bit, 1);
}

void shake_squeeze(struct shake *shake, uint8_t *bytes, size_t size) {
    while (size) {
        if (shake->position == shake->rate) {
            shake->position = 0;
            nccsign_keccak_rounds(shake->lanes);
        }
        const size_t at = shake->position;
        size_t step = least(size, shake->rate - at) & ~(size_t)7;
        if (step && at % 8 == 0) {
            nccsign_keccak_take_lanes(shake->lanes, at / 8, bytes, step / 8);
        } else {
            uint8_t lane[8];
            nccsign_keccak_take_lanes(shake->lanes, at / 8, lane, 1);
            step = least(size, 8 - at % 8);
            copy_few(bytes, lane + at % 8, step);
        }
        bytes += step, size -= step, shake->position += step;
    }
}
