// Multiplication and reduction modulo q.

// a b modulo 2^32
INLINE vec low_product(vec a, vec b) {
    return vreinterpretq_s32_u32(vmulq_u32(vreinterpretq_u32_s32(a), vreinterpretq_u32_s32(b)));
}

// 2^-32 a b, of magnitude at most |a b| / 2^32 + q / 2. The two doubled high products differ by an
// even number, since their low halves are equal; sqdmulh saturates only for -2^31 times -2^31.
INLINE vec montgomery_mul4(vec a, vec b) {
    const vec multiple = low_product(low_product(a, vec_splat(Q_INVERSE)), b);
    return vhsubq_s32(vqdmulhq_s32(a, b), vqdmulhq_n_s32(multiple, Q));
}

#define montgomery_mul montgomery_mul4 // The shared kernels' name, for any number of lanes.

// q is near 2^23, so a rounding shift nearly divides by it.
// The magnitude is at most 2^22 + |q - 2^23| (|a| / 2^23 + 1/2), which is below q for |a| < 2^30.
INLINE vec reduce32_vec(vec a) {
    return vec_mul_sub(a, vrshrq_n_s32(a, 23), Q);
}

// A fixed multiplier w, with round(w 2^31 / q). One that all lanes share takes a single register.
typedef struct {
    bool shared;
    int32x2_t both;
    vec value, quotient;
} twiddle;

INLINE twiddle shared_twiddle(const int32_t *table) {
    int32x2_t both = vld1_s32(table);
    __asm__("" : "+w"(both)); // Or gcc spreads a known multiplier over a second register.
    return (twiddle){.shared = true, .both = both};
}

INLINE twiddle lane_twiddles(const int32_t *table) {
    return (twiddle){.value = vec_load(table), .quotient = vec_load(table + LANES)};
}

// a w in three instructions, of magnitude at most q / 2 + q |a| / 2^32.
INLINE vec barrett_mul(vec a, twiddle w) {
    if (w.shared)
        return vec_mul_sub(vreinterpretq_s32_u32(vmulq_lane_u32(vreinterpretq_u32_s32(a),
                                                                vreinterpret_u32_s32(w.both), 0)),
                           vqrdmulhq_lane_s32(a, w.both, 1), Q);
    return vec_mul_sub(low_product(a, w.value), vqrdmulhq_s32(a, w.quotient), Q);
}

// Four 64-bit sums of products.
typedef struct {
    int64x2_t low, high;
} wide;

INLINE wide wide_mul(vec a, vec b) {
    return (wide){vmull_s32(vget_low_s32(a), vget_low_s32(b)), vmull_high_s32(a, b)};
}

INLINE wide wide_mul_add(wide sum, vec a, vec b) {
    return (wide){vmlal_s32(sum.low, vget_low_s32(a), vget_low_s32(b)),
                  vmlal_high_s32(sum.high, a, b)};
}

// 2^-32 a, of magnitude at most |a| / 2^32 + q / 2.
INLINE vec montgomery_reduce(wide a) {
    const vec low_words = vuzp1q_s32(vreinterpretq_s32_s64(a.low), vreinterpretq_s32_s64(a.high));
    a = wide_mul_add(a, low_product(low_words, vec_splat(Q_INVERSE)), vec_splat(-Q));
    return vuzp2q_s32(vreinterpretq_s32_s64(a.low), vreinterpretq_s32_s64(a.high));
}
