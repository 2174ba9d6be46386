// Inverses, by one division step at a time.
#ifndef NCCSIGN_REF_SNTRUP_INVERSION_H
#define NCCSIGN_REF_SNTRUP_INVERSION_H

#include "common/constant_time.h"
#include "schemes/sntrup/scalars.h"

// To multiply W by x, or to divide G by it, a step only moves where the polynomial starts.
struct inversion_memory {
    int16_t f[P + 1], g[3 * P], w[3 * P], r[P + 1];
};

// Swaps by mask, then bottom = alpha bottom - beta top.
INLINE void eliminate(int16_t *restrict top, int16_t *restrict bottom, size_t count, int16_t swap,
                      int16_t alpha, int16_t beta) {
    for (size_t i = 0; i < count; i++) {
        const int16_t change = swap & (top[i] ^ bottom[i]);
        top[i] ^= change;
        bottom[i] = centred(alpha * (int16_t)(bottom[i] ^ change) - beta * top[i]);
    }
}

INLINE size_t at_most_all(size_t count) {
    return count < P + 1 ? count : P + 1;
}

static void invert_mod_q(poly *out, const poly *a, struct inversion_memory *memory) {
    memset(memory, 0, sizeof *memory);
    int16_t *f = memory->f, *g = memory->g, *w = memory->w + 2 * P - 1, *r = memory->r;
    f[0] = r[0] = 1;
    f[P - 1] = f[P] = -1;
    for (size_t i = 0; i < P; i++)
        g[i] = a->c[P - 1 - i];

    uint32_t delta = 1;
    for (size_t step = 0; step < 2 * P - 1; step++, g++, w--) {
        const uint32_t mask = mask_if_nonzero(-delta >> 31) & mask_if_nonzero((uint32_t)g[0]);
        delta = select32(mask, -delta, delta) + 1;
        const int16_t swap = (int16_t)value_barrier(mask), change = swap & (f[0] ^ g[0]);
        const int16_t alpha = f[0] ^ change, beta = g[0] ^ change;
        eliminate(f, g, at_most_all(2 * P - 1 - step), swap, alpha, beta);
        eliminate(w, r, at_most_all(step + 1), swap, alpha, beta);
    }
    finish_inverse(out, a, w + 1);
}

#endif
