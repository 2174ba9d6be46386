// Twins of csrc/m4/sign/, in portable C.
#ifndef NCCSIGN_M4_PORTABLE_SIGN_KERNELS_H
#define NCCSIGN_M4_PORTABLE_SIGN_KERNELS_H

#include "ref/sign/ntt.h"
#include "ref/sign/packing.h"
#include "ref/sign/rounding.h"
#include "schemes/sign/small/kernels.h"
#include "schemes/sign/small/turns.h"

void to_slots(int32_t f[N]) {
    for (unsigned stage = 0; stage < NTT_STAGES; stage++)
        ntt_stage(f, f, stage);
}

void from_slots(int32_t f[N]) {
    for (unsigned stage = NTT_STAGES; stage--;)
        intt_stage(f, stage);
}

void multiply_slots(int32_t f_hat[N], const int32_t *a_hat, size_t first, size_t count) {
    pointwise_from(f_hat + first, a_hat, third_of(first), count);
}

size_t keep_uniform(int32_t *out, const uint8_t *block) {
    size_t count = 0;
    for (size_t i = 0; i < SHAKE128_RATE; i += 3) {
        const int32_t t = (block[i] | block[i + 1] << 8 | block[i + 2] << 16) & ((1 << Q_BITS) - 1);
        if (0 < t && t < Q)
            out[count++] = t;
    }
    return count;
}

#if SLOT_DEGREE == 1
size_t multiply_by_block(int32_t *f_hat, const uint8_t *block) {
    int32_t a_hat[UNIFORM_CANDIDATES];
    const size_t count = keep_uniform(a_hat, block);
    pointwise_from(f_hat, a_hat, 0, count);
    return count;
}
#endif

// A reader is its own index. The sums wrap as the assembly's lanes do.
INLINE void add_windows(int32_t f[N], const uint8_t *fields, const struct term *terms, size_t count,
                        size_t first, size_t end, int bits, int32_t multiple) {
    for (int at = (int)first * WINDOW; at < (int)end * WINDOW; at++) {
        uint32_t sum = 0;
        for (const struct term *term = terms; term < terms + count; term++) {
            const int start = at * bits + 8 * term->offset + (int)(term->reader >> 1);
            uint32_t field = 0;
            for (int byte = (start + bits - 1) >> 3; byte >= start >> 3; byte--)
                field = field << 8 | fields[byte];
            field = field >> (start & 7) & ((1u << bits) - 1);
            sum += term->reader & 1 ? -field : field;
        }
        const int32_t value = (int16_t)sum * multiple;
        if (at < N + N / 2)
            f[at < N ? at : at - N / 2] += value;
        if (at >= N)
            f[at < N + N / 2 ? at - N : at - N - N / 2] -= value;
    }
}

const uint32_t t1_readers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
const uint32_t secret_readers[16] = {0, 1};

void t1_windows(int32_t f[N], const uint8_t *fields, struct term *terms, size_t count, size_t first,
                size_t end) {
    add_windows(f, fields, terms, count, first, end, T1_BITS, -(1 << D));
}

void secret_windows(int32_t f[N], const uint8_t *fields, struct term *terms, size_t count,
                    size_t first, size_t end) {
    add_windows(f, fields, terms, count, first, end, 16, 1);
}

bool unpack_short_z(int32_t z[N], const uint8_t packed[PACKED(Z_BITS)]) {
    unpack(z, packed, Z_BITS, GAMMA1);
    return !reaches(z, GAMMA1 - BETA);
}

void pack_high_bits(int32_t w[N]) {
    uint8_t *out = (uint8_t *)w;
    for (const int32_t *end = w + N; w != end; w += 8, out += W1_BITS) {
        uint64_t group = 0;
        UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            group |= (uint64_t)(turn_of(w[i]) >> (32 - W1_BITS)) << W1_BITS * i;
        memcpy(out, &group, W1_BITS);
    }
}

#endif
