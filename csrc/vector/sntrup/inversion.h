// The inverse modulo q, by jumps over division steps. See docs/sntrup.md.
//
// A jump of n steps has a matrix (u v; r s) of polynomials of n coefficients. It takes (F, G) to
// x^-n (x (u F + v G), r F + s G), times a constant. Steps after G has become 0 change nothing.
#ifndef NCCSIGN_VECTOR_SNTRUP_INVERSION_H
#define NCCSIGN_VECTOR_SNTRUP_INVERSION_H

#include "vector/sntrup/products.h"
#include "vector/sntrup/steps.h"

#define STEPS (2 * SPAN)

// What a jump keeps while its halves run, for each coset of its transform: a matrix, the windows
// of the first half's matrix, and F and G after that half. The outermost keeps only one column's
// windows, so that this memory fits a thread's stack beside a key.
#define COLUMN (2 * 6 * WINDOW)
#define KEPT (4 * UNIT + 2 * COLUMN + 2 * UNIT)

struct inversion_memory {
    int16_t images[3][2 * SPAN];
    int16_t f[STEPS], g[STEPS]; // In the end, f takes the matrix's entry v.
    int16_t kept[(8 + 4 + 2 + 1) * KEPT + MAX_COSETS * (KEPT - COLUMN)];
};

// images[2] = images[0] a + images[1] b
NOINLINE void combine(struct inversion_memory *memory, const int16_t *a, const int16_t *b,
                      size_t cosets) {
    multiply_images(memory->images[2], (const int16_t *[]){memory->images[0], memory->images[1]},
                    (const int16_t *[]){a, b}, 2, cosets);
}

struct jump {
    size_t units; // It has UNIT times as many steps.
    const int16_t *f, *g;
    int16_t *matrix; // Entry (i, j) starts at (2 i + j) stride.
    size_t stride;
    size_t rows, first_column; // Of the entries that are needed.
};

// Each half is a jump with a smaller transform, so at most six calls are open at once.
static void jump(const struct jump *whole, struct inversion_memory *memory, vec16 *delta) {
    if (whole->units == 1) {
        take_steps(whole->matrix, whole->stride, whole->f, whole->g, delta);
        return;
    }
    size_t level = 0;
    while (2 * transforms[level].cosets < whole->units)
        level++;
    const struct transform *t = &transforms[level];
    const size_t cosets = t->cosets, room = (size_t)1 << level;
    const size_t stride = UNIT * room, windows_stride = 6 * WINDOW * room;
    int16_t *const matrix = memory->kept + (room - 1) * KEPT, *const f = matrix + 4 * stride;
    int16_t *const g = f + stride, *const windows = g + stride;
    int16_t *const first = memory->images[0], *const second = memory->images[1];
    int16_t *const product = memory->images[2];

    jump(&(struct jump){cosets, whole->f, whole->g, matrix, stride, 2, 0}, memory, delta);
    const int16_t *entries[4]; // With the top row times x.
    // A column that is needed only until the second half starts borrows the halves' memory.
    int16_t *const columns[2] = {whole->first_column ? memory->kept : windows + COLUMN * room,
                                 windows};
    for (size_t i = 0; i < 4; i++) {
        int16_t *const entry = columns[i % 2] + i / 2 * windows_stride;
        evaluate(first, matrix + i * stride, t);
        prepare_image(entry, first, cosets);
        entries[i] = entry + i / 2;
    }

    // A jump that falls short of a power of two reads and writes whole halves all the same.
    static_assert(COSETS % 2 == 0, "what take_steps leaves is evaluated only over one coset");
    const size_t rest = whole->units - cosets;
    if (rest < room)
        memset(matrix, 0, 6 * stride * sizeof *matrix);
    decompose(first, whole->f, t);
    decompose(second, whole->g, t);
    for (size_t i = 0; i < 2; i++) {
        combine(memory, entries[2 * i], entries[2 * i + 1], cosets);
        upper_half(i ? g : f, product, t);
    }

    jump(&(struct jump){rest, f, g, matrix, stride, whole->rows, 0}, memory, delta);
    for (size_t i = 0; i < whole->rows; i++) {
        evaluate(first, matrix + 2 * i * stride, t);
        evaluate(second, matrix + (2 * i + 1) * stride, t);
        for (size_t j = whole->first_column; j < 2; j++) {
            combine(memory, entries[j], entries[2 + j], cosets);
            interpolate(whole->matrix + (2 * i + j) * whole->stride, product, t);
        }
    }
}

NOINLINE void invert_mod_q(poly *out, const poly *a, struct inversion_memory *memory) {
    memset(memory->f, 0, sizeof memory->f);
    memset(memory->g, 0, sizeof memory->g);
    memory->f[0] = 1;
    memory->f[P - 1] = memory->f[P] = -1;
    for (size_t i = 0; i < P; i++)
        memory->g[i] = a->c[P - 1 - i];
    vec16 delta = vec16_splat(1);
    jump(&(struct jump){2 * COSETS, memory->f, memory->g, memory->f, 0, 1, 1}, memory, &delta);
    finish_inverse(out, a, memory->f + STEPS - (2 * P - 1));
}

#endif
