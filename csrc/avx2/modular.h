// Multiplication and reduction modulo q.

// Eight 64-bit sums of products.
typedef struct {
    vec even, odd;
} wide;

INLINE wide wide_mul(vec a, vec b) {
    return (wide){_mm256_mul_epi32(a, b), _mm256_mul_epi32(odd_lanes(a), odd_lanes(b))};
}

INLINE wide wide_mul_add(wide sum, vec a, vec b) {
    const wide product = wide_mul(a, b);
    return (wide){_mm256_add_epi64(sum.even, product.even), _mm256_add_epi64(sum.odd, product.odd)};
}

INLINE vec cancel_low_words(vec a) {
    const vec multiple = _mm256_mul_epi32(a, vec_splat(Q_INVERSE));
    return _mm256_sub_epi64(a, _mm256_mul_epi32(multiple, vec_splat(Q)));
}

// 2^-32 a, of magnitude at most |a| / 2^32 + q / 2.
INLINE vec montgomery_reduce(wide a) {
    return high_words(cancel_low_words(a.even), cancel_low_words(a.odd));
}

INLINE vec montgomery_mul(vec a, vec b) {
    return montgomery_reduce(wide_mul(a, b));
}

// q is near 2^23, so a rounding shift nearly divides by it.
// The magnitude is at most 2^22 + |q - 2^23| (|a| / 2^23 + 1/2), which is below q for |a| < 2^30.
INLINE vec reduce32_vec(vec a) {
    return vec_mul_sub(a, vec_shift_right(vec_add(a, vec_splat(1 << 22)), 23), Q);
}

// A fixed multiplier w, with round(w 2^32 / q) for the even and for the odd lanes.
typedef struct {
    vec value, even_quotient, odd_quotient;
} twiddle;

INLINE twiddle shared_twiddle(const int32_t *table) {
    return (twiddle){vec_splat(table[0]), vec_splat(table[1]), vec_splat(table[1])};
}

INLINE twiddle lane_twiddles(const int32_t *table) {
    const vec quotients = vec_load(table + LANES);
    return (twiddle){vec_load(table), quotients, odd_lanes(quotients)};
}

// a w, of magnitude at most q + q |a| / 2^33: the quotient is rounded down.
INLINE vec barrett_mul(vec a, twiddle w) {
    const vec quotient = high_words(_mm256_mul_epi32(a, w.even_quotient),
                                    _mm256_mul_epi32(odd_lanes(a), w.odd_quotient));
    return vec_mul_sub(_mm256_mullo_epi32(a, w.value), quotient, Q);
}
