#include "butterflies.h"

#pragma GCC diagnostic ignored "-Wunused-function" // Only the backend's arithmetic is used.
#define SET_SIGN1
#include "vector/sign/modular.h"

#define LAYERS 3
#define WIDTH (1 << LAYERS)

static_assert(BUTTERFLY_COUNT == LAYERS * BUTTERFLY_COEFFICIENTS / 2, "one for each pair");

void butterfly_multipliers(int32_t *multipliers) {
    memcpy(multipliers, forward_twiddles, 2 * sizeof *multipliers);
    multipliers[2] = (int32_t)(multipliers[0] * ((int64_t)1 << 32) % Q);
}

// The layers are merged, as in the NTT, so that loads and stores do not hide the arithmetic.
// Montgomery gets the twiddle first: on NEON its product with 1/q then leaves the loop, which makes
// four instructions of the paper's five.
INLINE void butterflies(int32_t *out, const int32_t *in, const int32_t *multipliers, bool barrett) {
    const twiddle with_quotient = shared_twiddle(multipliers);
    const vec montgomery_form = vec_splat(multipliers[2]);
    ROLLED_FOR (size_t start = 0; start < BUTTERFLY_COEFFICIENTS; start += WIDTH * LANES) {
        vec x[WIDTH];
        UNROLLED_FOR (unsigned i = 0; i < WIDTH; i++)
            x[i] = vec_load(in + start + i * LANES);
        UNROLLED_FOR (unsigned half = 1; half < WIDTH; half *= 2) {
            UNROLLED_FOR (unsigned i = 0; i < WIDTH; i++) {
                if (i & half)
                    continue;
                const vec t = barrett ? barrett_mul(x[i + half], with_quotient, Q)
                                      : montgomery_mul(montgomery_form, x[i + half], Q, Q_INVERSE);
                x[i + half] = vec_sub(x[i], t);
                x[i] = vec_add(x[i], t);
            }
        }
        UNROLLED_FOR (unsigned i = 0; i < WIDTH; i++)
            vec_store(out + start + i * LANES, x[i]);
    }
}

void montgomery_butterflies(int32_t *out, const int32_t *in, const int32_t *multipliers) {
    butterflies(out, in, multipliers, false);
}

void barrett_butterflies(int32_t *out, const int32_t *in, const int32_t *multipliers) {
    butterflies(out, in, multipliers, true);
}
