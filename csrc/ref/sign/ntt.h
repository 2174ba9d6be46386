// The NTT, one layer at a time, with the slots in the specification's order.
// A layer that splits `blocks` blocks finds its twiddles from index blocks - 1.
#ifndef NCCSIGN_REF_SIGN_NTT_H
#define NCCSIGN_REF_SIGN_NTT_H

#include "ref/sign/modular.h"
#include "schemes/sign/kernels.h"

NOINLINE void order_slots(int32_t *restrict out, const int32_t *restrict in) {
    memcpy(out, in, N * sizeof *in);
}

// X^n - X^(n/2) + 1 = (X^(n/2) - z)(X^(n/2) - (1 - z))
static void first_layer(int32_t *out, const int32_t *in) {
    for (size_t i = 0; i < N / 2; i++) {
        int32_t a = in[i], b = in[i + N / 2], t = montgomery_mul(b, forward_twiddles[0]);
        out[i] = a + t;
        out[i + N / 2] = a + b - t;
    }
}

static void first_layer_inverse(int32_t *f) {
    for (size_t i = 0; i < N / 2; i++) {
        int32_t a = f[i], b = f[i + N / 2], t = montgomery_mul(a - b, inverse_twiddles[0]);
        f[i] = montgomery_mul(a + b, inverse_scale[0]) - t;
        f[i + N / 2] = 2 * t;
    }
}

INLINE void radix2_layer(int32_t *f, size_t length, const int32_t *twiddle) {
    for (int32_t *x = f; x < f + N; x += 2 * length, twiddle++) {
        for (size_t i = 0; i < length; i++) {
            int32_t a = x[i], t = montgomery_mul(x[i + length], *twiddle);
            x[i] = a + t;
            x[i + length] = a - t;
        }
    }
}

INLINE void radix2_layer_inverse(int32_t *f, size_t length, const int32_t *twiddle) {
    for (int32_t *x = f; x < f + N; x += 2 * length, twiddle++) {
        for (size_t i = 0; i < length; i++) {
            int32_t a = x[i], b = x[i + length];
            x[i] = a + b;
            x[i + length] = montgomery_mul(a - b, *twiddle);
        }
    }
}

INLINE void radix3_layer(int32_t *f, size_t length, const int32_t *twiddle) {
    for (int32_t *x = f; x < f + N; x += 3 * length, twiddle += 2) {
        for (size_t i = 0; i < length; i++) {
            int32_t a = x[i], b = montgomery_mul(x[i + length], twiddle[0]);
            int32_t c = montgomery_mul(x[i + 2 * length], twiddle[1]);
            int32_t t = montgomery_mul(b - c, cube_root[0]);
            x[i] = a + b + c;
            x[i + length] = a - c + t;
            x[i + 2 * length] = a - b - t;
        }
    }
}

INLINE void radix3_layer_inverse(int32_t *f, size_t length, const int32_t *twiddle) {
    for (int32_t *x = f; x < f + N; x += 3 * length, twiddle += 2) {
        for (size_t i = 0; i < length; i++) {
            int32_t a = x[i], b = x[i + length], c = x[i + 2 * length];
            int32_t t = montgomery_mul(c - b, cube_root[0]);
            x[i] = a + b + c;
            x[i + length] = montgomery_mul(a - b + t, twiddle[0]);
            x[i + 2 * length] = montgomery_mul(a - c - t, twiddle[1]);
        }
    }
}

NOINLINE void ntt_stage(int32_t *out, const int32_t *in, unsigned stage) {
    const struct layer layer = layers[stage];
    if (stage == 0)
        first_layer(out, in);
    else if (layer.radix == 2)
        radix2_layer(out, layer.length, forward_twiddles + layer.blocks - 1);
    else
        radix3_layer(out, layer.length, forward_twiddles + layer.blocks - 1);
}

NOINLINE void intt_stage(int32_t *f, unsigned stage) {
    const struct layer layer = layers[stage];
    if (stage == 0)
        first_layer_inverse(f);
    else if (layer.radix == 2)
        radix2_layer_inverse(f, layer.length, inverse_twiddles + layer.blocks - 1);
    else
        radix3_layer_inverse(f, layer.length, inverse_twiddles + layer.blocks - 1);
    if (stage == REDUCING_STAGE)
        for (size_t i = 0; i < N; i++)
            f[i] = reduce32(f[i]);
}

// For `count` slots. If they hold cubics, the first is that of this factor.
INLINE void pointwise_from(int32_t *restrict f_hat, const int32_t *restrict a_hat,
                           __attribute__((unused)) size_t factor, size_t count) {
#if SLOT_DEGREE == 1
    for (size_t i = 0; i < count; i++)
        f_hat[i] = montgomery_mul(f_hat[i], a_hat[i]);
#else
    for (size_t i = factor; 3 * (i - factor) < count; i++, f_hat += 3, a_hat += 3) {
        const int64_t a0 = a_hat[0], a1 = a_hat[1], a2 = a_hat[2];
        const int32_t f0 = f_hat[0], f1 = f_hat[1], f2 = f_hat[2];
        const int32_t wrapped1 = montgomery_mul(f1, cubic_roots[i]);
        const int32_t wrapped2 = montgomery_mul(f2, cubic_roots[i]);
        f_hat[0] = montgomery_reduce(a0 * f0 + a1 * wrapped2 + a2 * wrapped1);
        f_hat[1] = montgomery_reduce(a0 * f1 + a1 * f0 + a2 * wrapped2);
        f_hat[2] = montgomery_reduce(a0 * f2 + a1 * f1 + a2 * f0);
    }
#endif
}

NOINLINE void pointwise(int32_t *restrict f_hat, const int32_t *restrict a_hat) {
    pointwise_from(f_hat, a_hat, 0, N);
}

#endif
